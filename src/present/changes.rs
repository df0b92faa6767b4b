//! Changes to the world: what they say, and where each lane shows them.

use super::{Comparison, Lane, spoken};
use crate::data::words::{clip, count};
use crate::world::{ChangeKind, Outage, Words};

/// A change as one lane shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    /// A position in the scenario's changes.
    pub change: usize,
    /// The event that it comes before; `None` if the run ended first.
    pub before_event: Option<usize>,
}

pub fn describe(kind: &ChangeKind, words: &Words) -> String {
    match kind {
        ChangeKind::Retire {
            key,
            successor: Some(new),
            ..
        } => {
            format!("{} is replaced by {}", clip(key, 40), clip(new, 40))
        }
        ChangeKind::Retire { key, .. } => {
            format!("{} is {}, with no successor", clip(key, 40), words.retired)
        }
        ChangeKind::Set { key, field, value } => {
            format!(
                "{}: {} becomes {}",
                clip(key, 40),
                spoken(&clip(field, 40)),
                clip(&value.plain(), 40)
            )
        }
        ChangeKind::Fail {
            tool,
            outage,
            times,
        } => {
            let what = match outage {
                Outage::Transient => "times out",
                Outage::Permanent => "is out of service",
                Outage::Empty => "returns nothing",
            };
            let how_long = times.map_or("for good".into(), |times| {
                format!("for {}", count(times as usize, "call"))
            });
            format!("{} {what} {how_long}", clip(tool, 40))
        }
    }
}

impl Lane {
    fn event_of_call(&self, number: usize) -> Option<usize> {
        self.trace
            .events
            .iter()
            .position(|event| event.call().is_some_and(|call| call.number == number))
    }

    fn calls_by(&self, moment: usize) -> usize {
        self.trace
            .events
            .iter()
            .take(moment.saturating_add(1))
            .rev()
            .find_map(|event| event.call())
            .map_or(0, |call| call.number)
    }

    /// The changes that have come by `moment` or precede the next call, and at the end those that never came.
    pub fn markers(&self, moment: usize) -> Vec<Marker> {
        let has_ended = moment >= self.last_moment() && self.trace.verdict().is_some();
        let next_call = self.calls_by(moment) + 1;
        let due = self
            .scenario
            .changes
            .iter()
            .enumerate()
            .filter(|(_, change)| has_ended || change.before_call <= next_call);
        let marker = |(number, change): (usize, &crate::world::Change)| Marker {
            change: number,
            before_event: self
                .event_of_call(change.before_call)
                .or((!has_ended).then_some(moment + 1)),
        };
        due.map(marker).collect()
    }

    /// The moment just before a call, or the end if the run never makes it.
    pub fn moment_before_call(&self, number: usize) -> usize {
        self.event_of_call(number)
            .map_or(self.last_moment(), |event| event - 1)
    }

    /// What changed in the world just before this moment's call.
    pub(super) fn news(&self, moment: usize) -> Vec<String> {
        let number = self
            .trace
            .events
            .get(moment)
            .and_then(|event| event.call())
            .map(|call| call.number);
        let changes = self
            .scenario
            .changes
            .iter()
            .filter(|change| Some(change.before_call) == number);
        changes
            .map(|change| describe(&change.kind, &self.scenario.words))
            .collect()
    }
}

impl Comparison {
    /// The lane that makes more calls, which "here" on the timeline is counted in.
    fn busier(&self) -> &Lane {
        let [left, right] = &self.lanes;
        if left.calls_by(usize::MAX) > right.calls_by(usize::MAX) {
            left
        } else {
            right
        }
    }

    /// The call that a change made at `moment` comes before. After the last call, it is that one.
    pub fn call_after(&self, moment: usize) -> usize {
        let lane = self.busier();
        let last = lane.calls_by(usize::MAX) + usize::from(lane.trace.question().is_some());
        (lane.calls_by(moment) + 1).min(last).max(1)
    }

    pub fn moment_before_call(&self, number: usize) -> usize {
        self.busier().moment_before_call(number)
    }
}
