//! The record of a run. Everything that the page shows is derived from it.

use super::{Question, Verdict};
use crate::agent::{Message, todos::Todo};
use crate::critic::Checked;
use crate::data::Text;
use crate::plan::{Arg, Step};
use crate::scenario::Policy;
use crate::world::{Failure, Output};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    pub policy: Policy,
    /// The first plan, then one for each replan.
    pub versions: Vec<Arc<Checked>>,
    /// Never empty: the first event is the review.
    pub events: Vec<Event>,
    /// Every successful call's result, in order.
    pub results: Vec<ToolResult>,
    /// How many of the inputs answered this run's questions. Any others are out of date.
    pub inputs_used: usize,
    pub end: End,
    /// An agent's messages, each with the event that put it there.
    pub context: Vec<(usize, Message)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum End {
    Finished(Verdict),
    Waiting(Question),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The plan in force after the event. Every step's position is in this version.
    pub version: usize,
    pub step: Option<usize>,
    pub what: EventKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    /// The critic's turn, which a lane without one skips.
    Review,
    Call(Call),
    /// A rewrite made the step identical to one that had already run.
    Reused {
        result: usize,
    },
    /// The step has a purpose and no tool.
    Noted,
    Blocked {
        by: usize,
    },
    Declined,
    /// Steps on or behind a cycle.
    NeverStarted(Vec<usize>),
    Replan(Replan),
    RevisionRejected(Vec<String>),
    /// The whole checklist, written again, or why the harness refused it.
    Todos(Result<Vec<Todo>, String>),
    /// An agent's final answer.
    Answered(Text),
    /// The draft was checked against the goal. The numbers are goal fields that it left out.
    Reflected {
        added: Vec<usize>,
        lacking: Vec<usize>,
    },
    /// The run's verdict is in `Trace::end`.
    Ended,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// Counted from 1 in each run.
    pub number: usize,
    /// Counted from 1; above 1 for a retry.
    pub attempt: u32,
    pub tool: Text,
    /// After binding.
    pub args: Vec<Arg>,
    /// A success is a position in `Trace::results`.
    pub reply: Result<usize, Failure>,
    pub approved: bool,
    /// Finished steps that this reply shows to be out of date.
    pub reveals_stale: Vec<usize>,
    /// The call was made from a result already known to be stale.
    pub is_stale: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ToolResult {
    pub step: Text,
    pub tool: Text,
    /// The same for two calls with the same tool and bound arguments.
    pub signature: Text,
    pub output: Output,
    /// The results that this one was made from.
    pub parents: Vec<usize>,
    pub call: usize,
    /// The retired record that made this result stale.
    pub stale: Option<Text>,
    /// The executor threw it away, to run its step again.
    pub discarded: bool,
    /// The position of the goal's rule against this action.
    pub forbidden: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Replan {
    /// Counted from 1.
    pub number: u32,
    pub cause: Cause,
    /// For each step of the new plan, its position in the old one and what became of it.
    pub steps: Vec<(Option<usize>, Fate)>,
    /// Positions in the old plan.
    pub removed: Vec<usize>,
    /// How many results were thrown away as stale.
    pub discarded: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// `is_loop` when the successor is a key that this run has already replaced.
    Replacement {
        old: Text,
        new: Text,
        is_loop: bool,
    },
    /// A position in the scenario's remedies.
    Remedy(usize),
    Transient,
    Outside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Finished, and not run again.
    Kept,
    Rewritten,
    Added,
    /// Finished, unchanged, and run again.
    Reopened,
    /// Still to run, as it was.
    Pending,
    /// Failed, blocked or declined, and left so.
    Settled,
}

impl Replan {
    pub fn with_fate(&self, wanted: Fate) -> Vec<usize> {
        (0..self.steps.len())
            .filter(|&step| self.steps[step].1 == wanted)
            .collect()
    }
}

impl Event {
    pub fn call(&self) -> Option<&Call> {
        match &self.what {
            EventKind::Call(call) => Some(call),
            _ => None,
        }
    }
}

impl Trace {
    pub fn verdict(&self) -> Option<&Verdict> {
        match &self.end {
            End::Finished(verdict) => Some(verdict),
            End::Waiting(_) => None,
        }
    }

    pub fn question(&self) -> Option<&Question> {
        match &self.end {
            End::Waiting(question) => Some(question),
            End::Finished(_) => None,
        }
    }

    pub fn replans(&self) -> usize {
        self.versions.len() - 1
    }

    pub fn replans_left(&self) -> usize {
        (self.policy.budget as usize).saturating_sub(self.replans())
    }

    pub fn step_of(&self, event: &Event) -> Option<&Step> {
        Some(&self.versions[event.version].plan.steps[event.step?])
    }

    pub fn calls(&self) -> impl Iterator<Item = (&Event, &Call)> {
        self.events
            .iter()
            .filter_map(|event| Some((event, event.call()?)))
    }

    pub fn reply<'a>(&'a self, call: &'a Call) -> Result<&'a Output, &'a Failure> {
        call.reply
            .as_ref()
            .map(|&result| &self.results[result].output)
    }

    /// Whether this run's call and another run's were the same, and got the same reply.
    pub fn same_call(&self, call: &Call, other: &Trace, other_call: &Call) -> bool {
        (&call.tool, &call.args, self.reply(call))
            == (&other_call.tool, &other_call.args, other.reply(other_call))
    }
}
