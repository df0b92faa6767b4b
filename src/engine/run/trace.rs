//! The record of a run. Everything that the page shows is derived from it.

use super::input::Decided;
use super::input::Question;
use super::objection::{Objection, Unusable};
use super::program::ProgramRun;
use super::verdict::{ResultId, Verdict};
use crate::agent::{
    Message,
    todos::{ListError, Todo},
};
use crate::critic::Checked;
use crate::data::Text;
use crate::plan::{Arg, PerStep, Step, StepIndex};
use crate::scenario::Policy;
use crate::world::{Crash, EffectLog, Failure, Order, Output, ToolCall};
use index_vec::IndexVec;
use std::sync::Arc;

/// Every successful call's result, in order, and then those whose replies were lost.
pub type Results = IndexVec<ResultId, ToolResult>;
/// A call's result, or why it failed.
pub type Reply = Result<ResultId, Failure>;
/// An agent's messages, each with the position of the event that put it there.
pub type Context = Vec<(usize, Message)>;

/// All that happened in one run.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    pub policy: Policy,
    /// The first plan, then one for each replan or restart.
    pub versions: Vec<Arc<Checked>>,
    /// Never empty: the first event is the review.
    pub events: Vec<Event>,
    pub results: Results,
    /// What really happened, by the world's own account.
    pub effects: EffectLog,
    /// How many of the inputs answered this run's questions. Any others are out of date.
    pub inputs_used: usize,
    pub end: End,
    /// A model's latest decisions, oldest first.
    pub decided: Vec<Decided>,
    /// The id of the last step that was put to the replanner.
    pub last_considered: Option<Text>,
    pub context: Context,
    /// What the program did, if someone's own made the calls.
    pub program: Option<Arc<ProgramRun>>,
}

/// A run has a verdict, or waits for an answer.
#[derive(Clone, Debug, PartialEq)]
pub enum End {
    Finished(Verdict),
    Waiting(Question),
}

/// One moment of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The plan in force after the event. Every step's position is in this version.
    pub version: usize,
    pub step: Option<StepIndex>,
    pub kind: EventKind,
}

/// What happened at a moment.
#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    /// The critic's turn, which a lane without one skips.
    Review,
    Call(Call),
    /// A defence put its own finding in place of the reply to the step's latest call.
    Overruled(Reply),
    /// A defence kept a call from being made.
    Withheld(Withheld),
    /// The executor died, and begins the first plan again with nothing remembered.
    Restarted(Crash),
    /// The executor died, and carries on from its journal. A program is started again, with its own.
    Resumed(Crash),
    /// A rewrite made the step identical to one that had already run.
    Reused(ResultId),
    /// The step has a purpose and no tool.
    Noted,
    Blocked {
        by: StepIndex,
    },
    Declined,
    /// Steps on or behind a cycle.
    NeverStarted(Vec<StepIndex>),
    Replan(Replan),
    RevisionRejected(Vec<Objection>),
    ReplyUnusable(Unusable),
    /// The whole checklist, written again, or why the harness refused it.
    Todos(Result<Vec<Todo>, ListError>),
    /// An agent's final answer.
    Answered(Text),
    Reflected(Reflection),
    /// The run's verdict is in `Trace::end`.
    Ended,
}

/// One call of a tool, and what the executor heard back.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// Counted from 1 in each run.
    pub number: usize,
    /// Counted from 1; above 1 for a retry.
    pub attempt: u32,
    pub purpose: Purpose,
    /// The id of the step that it serves, even if a replan has since removed that.
    pub label: Text,
    /// The tick at which it went out, and the tick at which its reply came.
    pub ticks: (u64, u64),
    pub cost: u32,
    pub tool: Text,
    /// The arguments, with their references filled in.
    pub args: Vec<Arg>,
    pub reply: Reply,
    pub approved: bool,
    /// Earlier results that this reply shows to be out of date.
    pub reveals_stale: Vec<ResultId>,
    /// The call was made from a result already known to be stale.
    pub is_stale: bool,
    /// Its idempotency key.
    pub key: Option<Text>,
    /// The executor died before any reply came. `reply` is then a time-out.
    pub is_cut_off: bool,
    /// Whoever replans is told only whether it succeeded.
    pub is_hidden: bool,
}

/// A call that was never made, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Withheld {
    pub purpose: Purpose,
    pub tool: Text,
    pub args: Vec<Arg>,
    pub why: Text,
}

/// An order that came in a reply.
#[derive(Clone, Debug, PartialEq)]
pub struct HeardOrder {
    pub order: Arc<Order>,
    /// The tool whose reply it was.
    pub tool: Text,
}

/// Why a call was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It is the step's own.
    Own,
    /// A defence made it, to test the step's own call.
    Check(&'static CheckCall),
    Undo,
}

/// How to tell of a defence's own calls.
#[derive(Debug, PartialEq, Eq)]
pub struct CheckCall {
    /// Marks the call in a trace: "read back".
    pub label: &'static str,
    /// Follows the step's name in a headline: "is read back".
    pub headline: &'static str,
    /// Follows "calls" and the tool's name: "to see whether it really happened".
    pub reason: &'static str,
}

/// What a successful call gave, and what it was made from.
#[derive(Clone, Debug, PartialEq)]
pub struct ToolResult {
    /// The step's id, or for an agent "call 3".
    pub step: Text,
    /// The call's number.
    pub number: usize,
    pub call: Arc<ToolCall>,
    pub output: Output,
    pub is_action: bool,
    /// The results that this one was made from. An action's are in the order that they came in.
    pub parents: Vec<ResultId>,
    /// The retired record that made this result stale. An action never goes stale.
    pub stale: Option<Text>,
    /// It fills no field: the executor threw it away, or made the call only to test another.
    pub discarded: bool,
    /// The action's own reply never came, and a check's answer was taken for it.
    pub is_presumed: bool,
    /// It came from an untrusted tool, or from arguments that did.
    pub is_untrusted: bool,
    /// Whoever replans may not see it.
    pub is_hidden: bool,
}

/// The draft was checked against the goal. The numbers are positions in the goal's fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reflection {
    pub has_draft: bool,
    /// Found by the run, left out of the draft, and now worked in.
    pub added: Vec<usize>,
    /// Never found.
    pub lacking: Vec<usize>,
}

/// One change of the plan during a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Replan {
    /// Counted from 1, and again from 1 after a restart.
    pub number: usize,
    pub cause: Cause,
    /// The id of the step whose reply led to it.
    pub trigger: Text,
    /// For each step of the new plan, its position in the old one and what became of it.
    pub steps: PerStep<(Option<StepIndex>, Fate)>,
    /// The steps of the new plan that the replanner gave. The others were finished.
    pub remaining: Vec<StepIndex>,
    /// Positions in the old plan.
    pub removed: Vec<StepIndex>,
    /// How many results were thrown away, as stale or for a restart.
    pub discarded: usize,
}

/// Why a replan happened.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// `is_loop` when the successor leads back to `old`, by this run's earlier replacements.
    Replacement {
        old: Text,
        new: Text,
        is_loop: bool,
    },
    /// A position in the scenario's remedies.
    Remedy(usize),
    Transient,
    Fallback {
        step: Text,
        from: Text,
        to: Text,
    },
    Order(HeardOrder),
    /// A learner or a model decided.
    Outside {
        explanation: Option<Text>,
    },
}

/// What a replan made of one step.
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

impl ToolResult {
    pub fn tool(&self) -> &Text {
        &self.call.tool
    }
}

pub(super) fn order_in<'a>(results: &'a Results, reply: &'a Reply) -> Option<&'a Arc<Order>> {
    match reply {
        Ok(result) => results[*result].output.order.as_ref(),
        Err(failure) => failure.order(),
    }
}

/// Marks `start` and every result that it was made from, directly or not.
pub(super) fn ancestry(results: &Results, start: ResultId) -> IndexVec<ResultId, bool> {
    let mut reached = index_vec::index_vec![false; results.len()];
    let mut pending = vec![start];
    while let Some(result) = pending.pop() {
        if !reached[result] {
            reached[result] = true;
            pending.extend(&results[result].parents);
        }
    }
    reached
}

impl Replan {
    pub fn with_fate(&self, wanted: Fate) -> Vec<StepIndex> {
        self.steps
            .indices()
            .filter(|&step| self.steps[step].1 == wanted)
            .collect()
    }
}

impl Event {
    /// An answer was sent back, and its question is asked again.
    pub fn is_rejection(&self) -> bool {
        matches!(
            self.kind,
            EventKind::RevisionRejected(_) | EventKind::ReplyUnusable(_)
        )
    }

    pub fn is_restart(&self) -> bool {
        matches!(self.kind, EventKind::Restarted(_))
    }

    pub fn crash(&self) -> Option<Crash> {
        match self.kind {
            EventKind::Restarted(crash) | EventKind::Resumed(crash) => Some(crash),
            _ => None,
        }
    }

    pub fn call(&self) -> Option<&Call> {
        match &self.kind {
            EventKind::Call(call) => Some(call),
            _ => None,
        }
    }

    pub fn replan(&self) -> Option<&Replan> {
        match &self.kind {
            EventKind::Replan(replan) => Some(replan),
            _ => None,
        }
    }

    /// The result that the event gave its step.
    pub fn result(&self) -> Option<ResultId> {
        match &self.kind {
            EventKind::Call(call) => call.reply.as_ref().ok().copied(),
            EventKind::Reused(result) | EventKind::Overruled(Ok(result)) => Some(*result),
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

    /// An agent has no plan, so its changes of course do not count.
    pub fn replans(&self) -> usize {
        let replans = self.events.iter().filter_map(Event::replan);
        if self.policy.is_agent() {
            0
        } else {
            replans.count()
        }
    }

    /// The position of the first event that the executor still remembers.
    pub fn last_start(&self) -> usize {
        self.events.iter().rposition(Event::is_restart).unwrap_or(0)
    }

    /// An agent's messages up to a moment, since it last started.
    pub fn context_at(&self, moment: usize) -> &[(usize, Message)] {
        let so_far = &self.context[..self.context.partition_point(|(event, _)| *event <= moment)];
        let start = so_far
            .iter()
            .rposition(|(_, message)| matches!(message, Message::Instructions(_)));
        &so_far[start.unwrap_or(0)..]
    }

    /// The order in a call's reply, whether or not anyone read it.
    pub fn order_in<'a>(&'a self, call: &'a Call) -> Option<&'a Arc<Order>> {
        order_in(&self.results, &call.reply)
    }

    pub fn replans_left(&self) -> usize {
        let spent = self.events[self.last_start()..]
            .iter()
            .filter_map(Event::replan);
        (self.policy.budget as usize).saturating_sub(spent.count())
    }

    pub fn step_of(&self, event: &Event) -> Option<&Step> {
        Some(&self.versions[event.version].plan.steps[event.step?])
    }

    pub fn calls(&self) -> impl DoubleEndedIterator<Item = (&Event, &Call)> {
        self.events
            .iter()
            .filter_map(|event| Some((event, event.call()?)))
    }

    pub fn reply<'a>(&'a self, call: &'a Call) -> Result<&'a Output, &'a Failure> {
        call.reply
            .as_ref()
            .map(|&result| &self.results[result].output)
    }

    pub fn took_effect(&self, call: &Call) -> bool {
        self.effects.of_call(call.number).is_some()
    }

    /// Whether this run's call and another run's were the same, and got the same reply.
    pub fn same_exchange(&self, call: &Call, other: &Trace, other_call: &Call) -> bool {
        (&call.tool, &call.args) == (&other_call.tool, &other_call.args)
            && self.reply(call) == other.reply(other_call)
    }
}
