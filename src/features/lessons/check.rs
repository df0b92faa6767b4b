//! One condition on a lane's run, and what to say when it does not hold.

use super::measure::Measure;
use super::runs::Runs;
use engine::data::words::{capitalize, sentence};
use engine::data::{Text, is_default};
use engine::explore::{Kinds, Sweep};
use engine::narration::{Lane, Summary, fault_name, spoken};
use engine::run::Outcome;
use engine::run::program::Ending;
use engine::scenario::{Scenario, Side};
use engine::world::{ChangeKind, Outage};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

const MOST_FAULTS: usize = 2_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Check {
    /// A choice's wording, or advice for when a win condition fails.
    #[serde(skip_serializing_if = "is_default")]
    pub say: Text,
    /// Whether it is about the first lane instead of the second.
    #[serde(skip_serializing_if = "is_default")]
    pub left: bool,
    /// Counted from 1. Otherwise every world.
    #[serde(skip_serializing_if = "is_default")]
    pub world: Option<usize>,
    /// It must also hold under each single fault of each tool that the lane calls.
    #[serde(skip_serializing_if = "is_default")]
    pub every_fault: bool,
    /// The kinds of fault that `every_fault` tries. Otherwise all.
    #[serde(skip_serializing_if = "is_default")]
    pub only: Vec<Outage>,
    /// It must also hold under each single crash, before or during any of the lane's calls.
    #[serde(skip_serializing_if = "is_default")]
    pub every_crash: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub outcome: Option<Outcome>,
    /// The outcome that it must not have.
    #[serde(skip_serializing_if = "is_default")]
    pub never: Option<Outcome>,
    #[serde(skip_serializing_if = "is_default")]
    pub at_most: BTreeMap<Measure, u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub exactly: BTreeMap<Measure, u32>,
}

impl Check {
    /// The check that the second lane ends complete.
    pub fn completes() -> Self {
        Self {
            outcome: Some(Outcome::Complete),
            ..Self::default()
        }
    }

    pub fn tries(&self, outage: Outage) -> bool {
        self.only.is_empty() || self.only.contains(&outage)
    }

    fn side(&self) -> Side {
        if self.left { Side::Left } else { Side::Right }
    }

    pub(super) fn problem(&self, runs: &mut Runs) -> Option<String> {
        match runs.lane(self.side()) {
            Ok(lane) => self
                .problem_with(&lane)
                .or_else(|| self.problem_under_a_fault(runs)),
            Err(problem) => Some(problem),
        }
    }

    fn problem_under_a_fault(&self, runs: &Runs) -> Option<String> {
        let kinds = match (self.every_fault, self.every_crash) {
            (false, false) => return None,
            (true, false) => Kinds::LoudAndQuiet,
            (false, true) => Kinds::Crashes,
            (true, true) => Kinds::All,
        };
        let policies = [runs.scenario.lanes[self.side()]];
        let sweep = Sweep::new(
            runs.scenario.clone(),
            runs.plan.clone(),
            &policies,
            kinds,
            MOST_FAULTS,
        );
        (0..sweep.singles())
            .filter(|&single| match sweep.fault(single).kind {
                ChangeKind::Fail { outage, .. } => self.tries(outage),
                other => other.record().is_none(),
            })
            .find_map(|single| {
                let mut world = Scenario::clone(&runs.scenario);
                world.changes.push(sweep.fault(single));
                world.lanes[self.side()] = sweep.policies[0];
                let problem = match runs.lane_in(&Arc::new(world), self.side(), &[]) {
                    Ok(lane) => self.problem_with(&lane)?,
                    Err(problem) => return Some(problem),
                };
                Some(format!(
                    "Suppose that {}. {problem}",
                    fault_name(&sweep, single)
                ))
            })
    }

    /// Leaves out the faults that it may also ask for.
    pub fn problem_with(&self, lane: &Lane) -> Option<String> {
        let Some(summary) = Summary::of(lane) else {
            return Some("The run is still waiting for your answer.".into());
        };
        let problem = self
            .other_outcome(lane, &summary)
            .or_else(|| self.unspoken_failure(lane))
            .or_else(|| self.missed_limit(lane))?;
        Some(format!("{problem} {}", self.say).trim_end().into())
    }

    fn subject(&self, lane: &Lane) -> String {
        match lane.trace.program {
            Some(_) => "the run".into(),
            None => format!("the {} lane", self.side().ordinal()),
        }
    }

    fn other_outcome(&self, lane: &Lane, summary: &Summary) -> Option<String> {
        let (subject, found) = (capitalize(&self.subject(lane)), summary.outcome.word());
        if summary.outcome == Outcome::Error {
            return Some(summary.reason.to_string());
        } else if self.never == Some(summary.outcome) {
            return Some(format!("{subject} ends “{found}”. {}", summary.reason));
        }
        let wanted = self
            .outcome
            .filter(|wanted| *wanted != summary.outcome)?
            .word();
        let mut said = format!(
            "{subject} ends “{found}”, not “{wanted}”. {}",
            summary.reason
        );
        let mut entries = summary.entries.iter();
        if let Some((field, problem)) =
            entries.find_map(|entry| Some((&entry.field, entry.problem.as_ref()?)))
            && !said.contains(&**problem)
            // A program's missing value is only the effect of what the reason says.
            && (lane.trace.program.is_none() || summary.outcome != Outcome::Incomplete)
        {
            said += &sentence(&format!(" {}: {problem}", capitalize(&spoken(field))));
        }
        Some(said)
    }

    /// A program that returns with values missing is incomplete too, but has not said so.
    fn unspoken_failure(&self, lane: &Lane) -> Option<String> {
        let ending = &lane.trace.program.as_ref()?.transcript.ending;
        (self.outcome == Some(Outcome::Incomplete) && matches!(ending, Ending::Returned(_)))
            .then(|| "It returned, which says that the job is done. Raise replan.GiveUp to say that it is not.".into())
    }

    fn missed_limit(&self, lane: &Lane) -> Option<String> {
        let ceilings = self
            .at_most
            .iter()
            .map(|(measure, &most)| (measure, 0, most));
        let targets = self
            .exactly
            .iter()
            .map(|(measure, &exact)| (measure, exact, exact));
        for (&measure, least, most) in ceilings.chain(targets) {
            let (found, what) = (measure.of(lane), measure.phrase());
            if (u64::from(least)..=u64::from(most)).contains(&found) {
                continue;
            }
            let (subject, bound) = (
                self.subject(lane),
                if least == most { "" } else { "at most " },
            );
            return Some(match lane.trace.versions[0].findings.first() {
                Some(finding) if measure == Measure::Findings && most == 0 => {
                    format!("The critic still has a finding. {finding}")
                }
                _ if self.say.is_empty() => {
                    format!("In {subject}, the {what} is {found}, and should be {bound}{most}.")
                }
                _ => format!("The {what} is {found}."),
            });
        }
        None
    }
}
