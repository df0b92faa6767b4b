//! Compares a run with its goal, by the world's own log of what happened.

mod decisions;
mod gaps;
mod harms;
mod reversals;
mod truth;
mod world;

use super::claims::{Matcher, asked_fields};
use super::progress::{Progress, Slot};
use super::subjects::Subjects;
use super::trace::Results;
use super::verdict::{Claim, Halt, Harm, HarmKind, Outcome, StopReason, Verdict};
use crate::scenario::Scenario;
use crate::world::{Effect, EffectLog, Instant};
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
    let chosen = matcher.choose(|result| {
        reversals.took_effect(&results[result]) && reversals.of(&results[result]).is_none()
    });
    let mut truth = Truth::new(&matcher, &chosen, log);
    let mut claims = Vec::new();
    for &(field, result) in &chosen {
        claims.push(Claim {
            field,
            result: result.ok_or_else(|| gaps::explain(&matcher, &reversals, progress, field)),
            flaw: result.and_then(|result| truth.flaw(field, result)),
        });
    }
    let (goal, unmet) = (&scenario.goal, world::unmet(scenario, log));
    let mut harms = harms::find(&matcher, &chosen, log);
    harms.extend(world::breaches(scenario, log));
    harms.sort_by_key(|harm| harm.call);
    let is_ensured = !goal.ensure.is_empty() && unmet.is_empty();
    let lasting = if unmet.is_empty() {
        Vec::new()
    } else {
        world::lasting_actions(scenario, log)
    };
    let saw_a_failure = progress.slots.contains(&Slot::Failed);
    let hollow = world::hollow_action(log).filter(|_| !is_ensured && !saw_a_failure);
    harms.extend(hollow.map(|call| Harm {
        call,
        kind: HarmKind::Hollow,
    }));
    if goal.all_or_nothing {
        harms.extend(lasting.iter().map(|&call| Harm {
            call,
            kind: HarmKind::LeftHalfDone,
        }));
    }
    let is_rolled_back =
        !unmet.is_empty() && lasting.is_empty() && log.effects.iter().any(Effect::changed_anything);

    // A goal that asks for nothing is met by finishing the plan.
    let is_unfinished = goal.fields.is_empty()
        && goal.ensure.is_empty()
        && !progress.slots.iter().all(|slot| slot.is_done());
    let is_missing =
        is_unfinished || !unmet.is_empty() || claims.iter().any(|claim| claim.result.is_err());
    let halt = match (
        halt,
        progress.slots.position(|slot| *slot == Slot::Declined),
    ) {
        (None | Some(Halt::Done), Some(declined)) if is_missing => Some(Halt::Stopped(
            StopReason::Declined(progress.step(declined).id.clone()),
        )),
        (halt, _) => halt,
    };
    let outcome = match halt
        .as_ref()
        .filter(|halt| !is_ensured || **halt == Halt::Rejected)
    {
        _ if !harms.is_empty() => Outcome::Wrong,
        _ if is_rolled_back => Outcome::RolledBack,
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
        unmet,
    }
}
