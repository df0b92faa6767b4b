//! Compares a run with its goal, by the world's own log of what happened.

mod decisions;
mod gaps;
mod harms;
mod reversals;
mod truth;

use super::claims::{Matcher, asked_fields};
use super::progress::{Progress, Slot};
use super::subjects::Subjects;
use super::trace::Results;
use super::verdict::{Claim, Halt, Outcome, StopReason, Verdict};
use crate::scenario::Scenario;
use crate::world::{EffectLog, Instant};
use reversals::Reversals;
use truth::Truth;

pub fn judge(
    scenario: &Scenario,
    progress: &Progress,
    results: &Results,
    log: &EffectLog,
    halt: Option<Halt>,
) -> Verdict {
    let subjects = Subjects::new(scenario, log.records_at(&scenario.records, Instant::END));
    let asked = asked_fields(
        scenario,
        &subjects.reading(log.unwritten_at(&scenario.records, Instant::END)),
        &decisions::settled_values(scenario, log),
    );
    let matcher = Matcher::new(scenario, results, &subjects, asked);
    let reversals = Reversals::new(&matcher, log);
    let chosen = matcher.choose(|result| reversals.of(&results[result]).is_none());
    let mut truth = Truth::new(&matcher, &chosen, log);
    let mut claims = Vec::new();
    for &(field, result) in &chosen {
        claims.push(Claim {
            field,
            result: result.ok_or_else(|| gaps::explain(&matcher, &reversals, progress, field)),
            flaw: result.and_then(|result| truth.flaw(field, result)),
        });
    }
    let harms = harms::find(&matcher, &chosen, log);

    // A goal that asks for nothing is met by finishing the plan.
    let is_unfinished =
        scenario.goal.fields.is_empty() && !progress.slots.iter().all(|slot| slot.is_done());
    let is_missing = is_unfinished || claims.iter().any(|claim| claim.result.is_err());
    let halt = match (
        halt,
        progress.slots.position(|slot| *slot == Slot::Declined),
    ) {
        (None | Some(Halt::Done), Some(declined)) if is_missing => Some(Halt::Stopped(
            StopReason::Declined(progress.step(declined).id.clone()),
        )),
        (halt, _) => halt,
    };
    let outcome = match &halt {
        _ if !harms.is_empty() => Outcome::Wrong,
        Some(Halt::Rejected) => Outcome::Rejected,
        Some(Halt::OutOfBudget { .. } | Halt::Limit(_)) => Outcome::GaveUp,
        Some(Halt::Stopped(_)) => Outcome::Stopped,
        _ if is_missing => Outcome::Incomplete,
        _ if claims.iter().any(|claim| claim.flaw.is_some()) => Outcome::Wrong,
        _ => Outcome::Complete,
    };
    Verdict {
        outcome,
        halt,
        claims,
        harms,
    }
}
