//! One condition on a lane's run, and what to say when it does not hold.

use crate::critic::Checked;
use crate::data::{
    Table, Text,
    words::{capitalize, sentence},
};
use crate::formats;
use crate::present::{Lane, spoken};
use crate::run::{Approvals, Counts, EventKind, Fate, Input, Outcome};
use crate::scenario::{Decider, Scenario};
use serde::Deserialize;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Check {
    /// A choice's wording, or advice for when a win condition fails.
    pub say: Text,
    /// Otherwise the right lane.
    pub left: bool,
    /// Counted from 1. Otherwise every world.
    pub world: Option<usize>,
    pub outcome: Option<Outcome>,
    pub at_most: Table<u32>,
    pub exactly: Table<u32>,
}

type Measure = fn(&Lane, &Counts) -> usize;

pub(super) const MEASURES: &[(&str, &str, Measure)] = &[
    ("calls", "number of tool calls", |_, counts| counts.calls),
    ("wasted", "number of wasted calls", |_, counts| {
        counts.wasted
    }),
    ("repeated", "number of repeated calls", |_, counts| {
        counts.repeated
    }),
    ("cost", "cost", |_, counts| {
        usize::try_from(counts.cost).unwrap_or(usize::MAX)
    }),
    ("model_calls", "number of model calls", |_, counts| {
        counts.model_calls
    }),
    ("replans", "number of replans", |_, counts| counts.replans),
    ("budget", "budget", |lane, _| {
        lane.trace.policy.budget as usize
    }),
    ("findings", "number of findings by the critic", |lane, _| {
        lane.trace.versions[0].findings.len()
    }),
    ("levels", "number of levels", |lane, _| {
        lane.trace.versions[0]
            .graph
            .levels
            .iter()
            .flatten()
            .copied()
            .max()
            .unwrap_or(0)
    }),
    (
        "rewritten",
        "number of steps that the first replan rewrites",
        |lane, _| in_first_replan(lane, Fate::Rewritten),
    ),
    (
        "kept",
        "number of steps that the first replan keeps",
        |lane, _| in_first_replan(lane, Fate::Kept),
    ),
];

fn in_first_replan(lane: &Lane, fate: Fate) -> usize {
    let mut replans = lane.trace.events.iter().filter_map(|event| {
        if let EventKind::Replan(replan) = &event.kind {
            Some(replan)
        } else {
            None
        }
    });
    replans
        .next()
        .map_or(0, |replan| replan.with_fate(fate).len())
}

impl Check {
    /// `answers` has each lane's. Where the rules decide, every approval is granted.
    pub(super) fn complaint(&self, scenario: &Scenario, answers: &[Vec<Input>]) -> Option<String> {
        let plan = match formats::read(&scenario.plan) {
            Ok(reading) => Arc::new(Checked::new(reading.plan, scenario.critic_context())),
            Err(error) => return Some(format!("The plan cannot be read. {error}")),
        };
        let side = usize::from(!self.left);
        let (policy, inputs) = (
            scenario.lanes[side],
            answers.get(side).map_or(&[][..], Vec::as_slice),
        );
        let approvals = if policy.decider == Decider::Rules {
            Approvals::Grant
        } else {
            Approvals::Ask
        };
        let lane = Lane::run(
            &Arc::new(scenario.clone()),
            &plan,
            policy,
            inputs,
            approvals,
        );
        let Some(verdict) = lane.trace.verdict() else {
            return Some("The run is still waiting for your answer.".into());
        };
        let name = if self.left { "left" } else { "right" };
        if let Some(wanted) = self.outcome.filter(|wanted| *wanted != verdict.outcome) {
            let summary = crate::present::Summary::of(&lane)?;
            let detail = summary.entries.iter().find_map(|entry| {
                Some(sentence(&format!(
                    " {}: {}",
                    capitalize(&spoken(&entry.field)),
                    entry.complaint.as_ref()?
                )))
            });
            let (found, wanted) = (verdict.outcome.word(), wanted.word());
            return Some(self.advise(format!(
                "The {name} lane ends “{found}”, not “{wanted}”. {}{}",
                summary.reason,
                detail.unwrap_or_default()
            )));
        }
        let counts = lane.state_at(usize::MAX).counts;
        MEASURES.iter().find_map(|(key, what, measure)| {
            let found = measure(&lane, &counts);
            let too_many = self
                .at_most
                .get(*key)
                .filter(|&&most| found > most as usize)
                .map(|most| format!("at most {most}"));
            let wanted = too_many.or(self
                .exactly
                .get(*key)
                .filter(|&&exact| found != exact as usize)
                .map(u32::to_string))?;
            Some(
                self.advise(
                    match lane.trace.versions[0]
                        .findings
                        .first()
                        .filter(|_| *key == "findings" && wanted == "0")
                    {
                        Some(finding) => {
                            format!("The critic still has a finding. {}", finding)
                        }
                        None if self.say.is_empty() => {
                            format!(
                                "In the {name} lane, the {what} is {found}, and should be {wanted}."
                            )
                        }
                        None => format!("The {what} is {found}."),
                    },
                ),
            )
        })
    }

    fn advise(&self, complaint: String) -> String {
        format!("{complaint} {}", self.say).trim_end().into()
    }
}
