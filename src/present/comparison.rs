//! Two lanes on one timeline. Moment `k` is event `k` of each.

use super::Lane;
use crate::data::words::{capitalize, clip};
use crate::run::{Event, EventKind};
use crate::scenario::{Policy, Style};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub struct Comparison {
    pub lanes: [Lane; 2],
    /// The first moment at which the lanes make different calls or decisions.
    pub parting: Option<usize>,
}

/// A moment as it is saved: `after` events past call number `call` of a lane, where 0 is the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Anchor {
    pub lane: usize,
    pub call: usize,
    pub after: usize,
}

impl Comparison {
    pub fn new(mut lanes: [Lane; 2]) -> Self {
        if lanes[0].name == lanes[1].name {
            for (lane, side) in lanes.iter_mut().zip(["Left", "Right"]) {
                lane.name = format!("{side} {}", lane.name_in_a_sentence());
            }
        }
        let [left, right] = &lanes;
        let agree = |(a, b): (&Event, &Event)| match (a.call(), b.call()) {
            (Some(one), Some(other)) => {
                left.trace.step_of(a) == right.trace.step_of(b)
                    && left.trace.same_call(one, &right.trace, other)
            }
            _ if a.what == EventKind::Ended && b.what == EventKind::Ended => {
                left.ending() == right.ending()
            }
            _ => (a.step, &a.what) == (b.step, &b.what),
        };
        let parting = left
            .trace
            .events
            .iter()
            .zip(&right.trace.events)
            .position(|pair| !agree(pair));
        Self { lanes, parting }
    }

    /// A lane that waits for an answer holds the timeline there.
    pub fn last_moment(&self) -> usize {
        let waiting = self
            .lanes
            .iter()
            .filter(|lane| lane.trace.question().is_some())
            .map(Lane::last_moment)
            .min();
        waiting.unwrap_or(self.lanes[0].last_moment().max(self.lanes[1].last_moment()))
    }

    /// Whether the lanes differ in how they plan, so that model calls are the cost to watch.
    pub fn is_about_habits(&self) -> bool {
        let has_habit =
            |policy: Policy| policy.style != Style::Plan || policy.todos || policy.reflect;
        self.lanes.iter().any(|lane| has_habit(lane.trace.policy))
    }

    pub fn is_waiting(&self) -> bool {
        self.lanes
            .iter()
            .any(|lane| lane.trace.question().is_some())
    }

    pub fn is_over_at(&self, moment: usize) -> bool {
        moment >= self.last_moment() && !self.is_waiting()
    }

    /// A word for a moment on the timeline.
    pub fn label(&self, moment: usize) -> String {
        if moment == 0 {
            return if self.lanes.iter().all(|lane| lane.trace.policy.is_agent()) {
                "Start"
            } else {
                "Critic"
            }
            .into();
        } else if self.is_over_at(moment) {
            return capitalize(&self.lanes[0].scenario.goal.label);
        } else if self.parting == Some(moment) {
            return "Runs part".into();
        }
        let word = |lane: &Lane| match lane.trace.events.get(moment)? {
            Event {
                what: EventKind::Replan(_),
                ..
            } => Some("Replan".into()),
            Event {
                what: EventKind::Todos(_),
                ..
            } => Some("List".into()),
            event => lane.trace.step_of(event).map(|step| clip(&step.id, 6)),
        };
        self.lanes.iter().rev().find_map(word).unwrap_or_default()
    }

    pub fn anchor(&self, moment: usize) -> Anchor {
        let lane = usize::from(self.lanes[1].last_moment() >= moment);
        let events = self.lanes[lane]
            .trace
            .events
            .iter()
            .take(moment.saturating_add(1))
            .enumerate();
        let (at, call) = events
            .rev()
            .find_map(|(at, event)| Some((at, event.call()?.number)))
            .unwrap_or_default();
        Anchor {
            lane,
            call,
            after: moment - at,
        }
    }

    pub fn moment_of(&self, Anchor { lane, call, after }: Anchor) -> usize {
        let events = &self.lanes[lane.min(1)].trace.events;
        let at = events
            .iter()
            .position(|event| event.call().map_or(0, |made| made.number) == call);
        at.unwrap_or(usize::MAX)
            .saturating_add(after)
            .min(self.last_moment())
    }
}
