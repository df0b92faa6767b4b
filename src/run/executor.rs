//! Walks a plan in order, calls its tools, and asks for a decision after each result.

use super::binding::Bound;
use super::input::fingerprint;
use super::{Answer, Ask, Call, End, Event, EventKind, Halt, Job, Question, ToolResult, Trace};
use crate::agent::{Message, todos::Todo};
use crate::critic::Checked;
use crate::data::{Set, Table, Text, limits};
use crate::plan::Step;
use crate::scenario::Style;
use crate::world::{Failure, FailureKind, Output, Tool, World};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Slot {
    Pending,
    /// A step with no tool finishes without a result.
    Done(Option<usize>),
    Failed,
    Blocked,
    Declined,
}

impl Slot {
    pub fn result(self) -> Option<usize> {
        if let Self::Done(result) = self {
            result
        } else {
            None
        }
    }

    pub fn is_done(self) -> bool {
        matches!(self, Self::Done(_))
    }
}

pub(super) enum Interrupt {
    Halt(Halt),
    Wait(Question),
}

impl From<Halt> for Interrupt {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

pub(super) struct Executor<'a> {
    pub job: Job<'a>,
    pub world: World<'a>,
    pub current: Arc<Checked>,
    pub versions: Vec<Arc<Checked>>,
    pub events: Vec<Event>,
    pub results: Vec<ToolResult>,
    pub inputs_used: usize,
    /// For each step of the current plan.
    pub slots: Vec<Slot>,
    pub rewritten: Vec<bool>,
    /// The next place in the current plan's order.
    pub next: usize,
    /// The result that each signature last produced, and whether a rewritten step produced it.
    pub memo: Table<(usize, bool)>,
    /// Each key that a replan replaced, with its successor.
    pub replaced: Table<Text>,
    /// Records that were read while live and are not yet known to be retired.
    pub seen_live: Set,
    pub context: Vec<(usize, Message)>,
    /// The checklist as it was last written.
    pub todos: Vec<Todo>,
    argument_bytes: usize,
}

impl<'a> Executor<'a> {
    pub fn new(job: Job<'a>) -> Self {
        let steps = job.plan.plan.steps.len();
        Self {
            job,
            world: World::new(&job.scenario.records, job.changes, &job.scenario.words),
            current: job.plan.clone(),
            versions: vec![job.plan.clone()],
            events: Vec::with_capacity(steps + 4),
            results: Vec::with_capacity(steps),
            inputs_used: 0,
            slots: vec![Slot::Pending; steps],
            rewritten: vec![false; steps],
            next: 0,
            memo: Table::default(),
            replaced: Table::default(),
            seen_live: Set::default(),
            context: Vec::new(),
            todos: Vec::new(),
            argument_bytes: 0,
        }
    }

    pub fn run(mut self) -> Trace {
        self.record(None, EventKind::Review);
        let ran = if self.job.policy.is_agent() {
            self.run_agent()
        } else {
            self.run_plan()
        };
        let end = match ran {
            Ok(()) => self.finish(None),
            Err(Interrupt::Halt(halt)) => self.finish(Some(halt)),
            Err(Interrupt::Wait(question)) => End::Waiting(question),
        };
        let Self {
            job,
            versions,
            events,
            results,
            inputs_used,
            context,
            ..
        } = self;
        Trace {
            policy: job.policy,
            versions,
            events,
            results,
            inputs_used,
            end,
            context,
        }
    }

    fn finish(&mut self, halt: Option<Halt>) -> End {
        if self.job.policy.reflect
            && !self.job.policy.is_agent()
            && matches!(halt, None | Some(Halt::Done))
        {
            self.reflect();
        }
        self.record(None, EventKind::Ended);
        End::Finished(self.judge(halt))
    }

    pub fn record(&mut self, step: Option<usize>, what: EventKind) {
        self.events.push(Event {
            version: self.versions.len() - 1,
            step,
            what,
        });
    }

    pub fn tool(&self, step: &Step) -> Option<&'a Tool> {
        Tool::of(step, &self.job.scenario.tools)
    }

    fn run_plan(&mut self) -> Result<(), Interrupt> {
        if self.job.policy.critic && self.current.errors().next().is_some() {
            return Err(Halt::Rejected.into());
        }
        self.update_checklist();
        while let Some(&position) = self.current.graph.order.get(self.next) {
            self.next += 1;
            if self.slots[position] == Slot::Pending {
                self.run_step(position)?;
                if self.job.policy.style == Style::OneShot && !self.results.is_empty() {
                    return Err(Halt::Done.into());
                }
                self.update_checklist();
            }
        }
        let stuck: Vec<usize> = (0..self.slots.len())
            .filter(|&step| self.slots[step] == Slot::Pending)
            .collect();
        if !stuck.is_empty() {
            self.record(None, EventKind::NeverStarted(stuck));
        }
        Ok(())
    }

    fn run_step(&mut self, position: usize) -> Result<(), Interrupt> {
        let step = self.current.plan.steps[position].clone();
        let unmet = self.current.graph.needs[position]
            .iter()
            .find(|&&need| !self.slots[need].is_done());
        if let Some(&by) = unmet.filter(|_| self.job.policy.critic) {
            self.settle(position, Slot::Blocked, EventKind::Blocked { by });
            return Ok(());
        }
        let Some(tool) = &step.tool else {
            self.settle(position, Slot::Done(None), EventKind::Noted);
            return Ok(());
        };
        let bound = self.bind(position);
        let signature = bound.signature(tool);
        if let Some(result) = self.twin_result(position, &signature) {
            self.settle(
                position,
                Slot::Done(Some(result)),
                EventKind::Reused { result },
            );
            return Ok(());
        }
        if step.confirm && !self.is_approved(position, &bound, &signature)? {
            self.settle(position, Slot::Declined, EventKind::Declined);
            return self.decide(position, None);
        }
        let reply = self.call_with_retries(Some(position), &step, &bound, &signature)?;
        if let Ok(result) = reply
            && let Some(handover) = self.tool(&step).filter(|tool| tool.handover)
        {
            return Err(Halt::Stopped(handover.display(&self.results[result].output)).into());
        }
        self.decide(position, Some(&reply))
    }

    /// An agent's call has no position in the plan.
    pub fn call_with_retries(
        &mut self,
        position: Option<usize>,
        step: &Step,
        bound: &Bound,
        signature: &Text,
    ) -> Result<Result<usize, Failure>, Halt> {
        let policy = self.job.policy;
        let retries = if policy.replan_on_transient && policy.can_replan() {
            0
        } else {
            policy.retries
        };
        let mut attempt = 1;
        loop {
            let reply = self.call(position, step, bound, signature, attempt)?;
            if attempt > retries
                || !reply
                    .as_ref()
                    .is_err_and(|failure| failure.kind == FailureKind::Transient)
            {
                return Ok(reply);
            }
            attempt += 1;
        }
    }

    fn settle(&mut self, position: usize, slot: Slot, what: EventKind) {
        self.slots[position] = slot;
        self.record(Some(position), what);
    }

    /// The result of an identical call, where a rewrite made the two steps identical.
    fn twin_result(&self, position: usize, signature: &str) -> Option<usize> {
        let &(result, twin_was_rewritten) = self.memo.get(signature)?;
        let declared = self.current.plan.steps[position]
            .after
            .iter()
            .filter_map(|id| self.current.graph.position(id));
        let is_recheck = declared
            .filter_map(|need| self.slots[need].result())
            .any(|need| *self.results[need].signature == *signature);
        let is_usable = self.results[result].stale.is_none() && !is_recheck;
        (is_usable && (twin_was_rewritten || self.rewritten[position])).then_some(result)
    }

    fn is_approved(
        &mut self,
        position: usize,
        bound: &Bound,
        signature: &str,
    ) -> Result<bool, Interrupt> {
        if !self.job.asks_approval {
            return Ok(true);
        }
        let step = &self.current.plan.steps[position];
        let action = self
            .tool(step)
            .filter(|tool| tool.is_action())
            .zip(bound.values.as_ref().ok());
        let effect = action.and_then(|(tool, values)| {
            Some(tool.display(&self.world.clone().perform(tool, values).ok()?))
        });
        let question = fingerprint(&[
            "approve",
            &step.id,
            signature,
            effect.as_deref().unwrap_or_default(),
        ]);
        let input = self.answer_to(question, position, &|_| Ask::Approval {
            args: bound.args.clone(),
            effect: effect.clone(),
        })?;
        Ok(input.answer == Answer::Approve)
    }

    fn call(
        &mut self,
        position: Option<usize>,
        step: &Step,
        bound: &Bound,
        signature: &Text,
        attempt: u32,
    ) -> Result<Result<usize, Failure>, Halt> {
        self.argument_bytes += bound
            .args
            .iter()
            .filter_map(|arg| arg.value.as_text())
            .map(|text| text.len())
            .sum::<usize>();
        if self.world.calls == limits::CALLS {
            return Err(Halt::Limit("100,000 calls"));
        } else if self.argument_bytes > limits::ARGUMENT_BYTES_PER_RUN {
            return Err(Halt::Limit("64 MB of arguments"));
        }
        self.world.begin_call();
        let tool = step.tool.clone().unwrap_or_default();
        let forbidden = self.forbidden_rule(&tool, bound);
        let output = self.ask_world(step, &tool, bound);
        let retirement = output
            .as_ref()
            .map_or_else(|failure| &failure.retirement, |output| &output.retirement);
        let reveals_stale = retirement
            .as_ref()
            .map(|retirement| self.mark_stale(&retirement.key))
            .unwrap_or_default();
        let reply = output.map(|output| {
            let stale = bound
                .parents
                .iter()
                .find_map(|&parent| self.results[parent].stale.clone());
            // A key taken from a stale result is only a pointer: the lookup itself is fresh.
            let stale = stale.filter(|_| {
                output.subject.is_none() || self.tool(step).is_some_and(Tool::is_action)
            });
            let (parents, call) = (bound.parents.clone(), self.world.calls);
            let (step, tool, signature) = (step.id.clone(), tool.clone(), signature.clone());
            self.keep(
                position,
                ToolResult {
                    step,
                    tool,
                    signature,
                    output,
                    parents,
                    call,
                    stale,
                    discarded: false,
                    forbidden,
                },
            )
        });
        let slot = reply
            .as_ref()
            .map_or(Slot::Failed, |&result| Slot::Done(Some(result)));
        let (number, args, approved) = (
            self.world.calls,
            bound.args.clone(),
            step.confirm && attempt == 1,
        );
        let is_stale = slot
            .result()
            .is_some_and(|result| self.results[result].stale.is_some());
        let call = Call {
            number,
            attempt,
            tool,
            args,
            reply: reply.clone(),
            approved,
            reveals_stale,
            is_stale,
        };
        position
            .into_iter()
            .for_each(|position| self.slots[position] = slot);
        self.record(position, EventKind::Call(call));
        Ok(reply)
    }

    fn ask_world(&mut self, step: &Step, name: &Text, bound: &Bound) -> Result<Output, Failure> {
        let values = bound.values.as_ref().map_err(Failure::clone)?;
        let undescribed = Tool::default();
        self.world
            .call(name, self.tool(step).unwrap_or(&undescribed), values)
    }

    /// Checked before the call, because the call itself may change the record.
    fn forbidden_rule(&self, tool: &Text, bound: &Bound) -> Option<usize> {
        let scenario = self.job.scenario;
        scenario.goal.forbid.iter().position(|rule| {
            let subject = || {
                bound
                    .values
                    .iter()
                    .flatten()
                    .next()
                    .map(|value| value.plain())
            };
            rule.tool == *tool
                && scenario.holds(&rule.when, subject().as_ref(), &self.world.records)
        })
    }

    fn keep(&mut self, position: Option<usize>, produced: ToolResult) -> usize {
        if let Some(subject) = produced
            .output
            .subject
            .as_ref()
            .filter(|key| self.world.is_live(key))
        {
            self.seen_live.insert(subject.clone());
        }
        if let Some(position) = position.filter(|_| self.job.policy.can_replan()) {
            self.memo.insert(
                produced.signature.clone(),
                (self.results.len(), self.rewritten[position]),
            );
        }
        self.results.push(produced);
        self.results.len() - 1
    }
}
