//! One condition on a lane's run, and what to say when it does not hold.

use super::measure::Measure;
use crate::critic::Checked;
use crate::data::Text;
use crate::data::words::{capitalize, sentence};
use crate::explore::{Kinds, Sweep};
use crate::formats;
use crate::present::{Lane, Summary, fault_name, spoken};
use crate::run::{Approvals, Input, Outcome};
use crate::scenario::{Decider, Scenario, Side};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::Arc;

const MOST_FAULTS: usize = 2_000;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Check {
    /// A choice's wording, or advice for when a win condition fails.
    pub say: Text,
    /// Otherwise the right lane.
    pub left: bool,
    /// Counted from 1. Otherwise every world.
    pub world: Option<usize>,
    /// It must also hold under each single fault of each tool that the lane calls.
    pub every_fault: bool,
    pub outcome: Option<Outcome>,
    /// The outcome that it must not have.
    pub never: Option<Outcome>,
    pub at_most: BTreeMap<Measure, u32>,
    pub exactly: BTreeMap<Measure, u32>,
}

impl Check {
    fn side(&self) -> Side {
        if self.left { Side::Left } else { Side::Right }
    }

    /// `answers` has each lane's. Where the rules decide, an approval that is still unanswered is granted.
    pub(super) fn complaint(
        &self,
        scenario: &Arc<Scenario>,
        answers: &[Vec<Input>],
    ) -> Option<String> {
        let plan = match formats::read(&scenario.plan) {
            Ok(reading) => Arc::new(Checked::new(reading.plan, scenario.critic_context())),
            Err(error) => return Some(format!("The plan cannot be read. {error}")),
        };
        self.complaint_about_run(scenario, &plan, answers)
            .or_else(|| self.complaint_about_a_fault(scenario, &plan))
    }

    fn complaint_about_a_fault(
        &self,
        scenario: &Arc<Scenario>,
        plan: &Arc<Checked>,
    ) -> Option<String> {
        if !self.every_fault {
            return None;
        }
        let sweep = Sweep::new(
            scenario.clone(),
            plan.clone(),
            &[scenario.lanes[self.side()]],
            Kinds::All,
            MOST_FAULTS,
        );
        (0..sweep.singles())
            .filter(|&single| sweep.fault(single).kind.record().is_none())
            .find_map(|single| {
                let mut world = Scenario::clone(scenario);
                world.changes.push(sweep.fault(single));
                world.lanes[self.side()] = sweep.policies[0];
                let complaint = self.complaint_about_run(&Arc::new(world), plan, &[])?;
                Some(format!(
                    "Suppose that {}. {complaint}",
                    fault_name(&sweep, single)
                ))
            })
    }

    fn complaint_about_run(
        &self,
        scenario: &Arc<Scenario>,
        plan: &Arc<Checked>,
        answers: &[Vec<Input>],
    ) -> Option<String> {
        let policy = scenario.lanes[self.side()];
        let inputs = answers
            .get(self.side() as usize)
            .map_or(&[][..], Vec::as_slice);
        let approvals = match policy.decider {
            Decider::Rules => Approvals::Grant,
            Decider::Learner | Decider::Model => Approvals::Ask,
        };
        let lane = Lane::run(scenario, plan, policy, inputs, approvals);
        let Some(summary) = Summary::of(&lane) else {
            return Some("The run is still waiting for your answer.".into());
        };
        let complaint = self
            .other_outcome(&summary)
            .or_else(|| self.missed_limit(&lane))?;
        Some(format!("{complaint} {}", self.say).trim_end().into())
    }

    fn other_outcome(&self, summary: &Summary) -> Option<String> {
        if self.never == Some(summary.outcome) {
            return Some(format!(
                "The {} lane ends “{}”. {}",
                self.side().word(),
                summary.outcome.word(),
                summary.reason
            ));
        }
        let wanted = self.outcome.filter(|wanted| *wanted != summary.outcome)?;
        let (side, found, wanted) = (self.side().word(), summary.outcome.word(), wanted.word());
        let mut said = format!(
            "The {side} lane ends “{found}”, not “{wanted}”. {}",
            summary.reason
        );
        let mut entries = summary.entries.iter();
        if let Some((field, complaint)) =
            entries.find_map(|entry| Some((&entry.field, entry.complaint.as_ref()?)))
        {
            said += &sentence(&format!(" {}: {complaint}", capitalize(&spoken(field))));
        }
        Some(said)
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
            let (side, bound) = (
                self.side().word(),
                if least == most { "" } else { "at most " },
            );
            return Some(match lane.trace.versions[0].findings.first() {
                Some(finding) if measure == Measure::Findings && most == 0 => {
                    format!("The critic still has a finding. {finding}")
                }
                _ if self.say.is_empty() => format!(
                    "In the {side} lane, the {what} is {found}, and should be {bound}{most}."
                ),
                _ => format!("The {what} is {found}."),
            });
        }
        None
    }
}
