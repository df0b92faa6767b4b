//! Walks a plan in order, makes each step's call, and lets the replanner decide after each result.

use super::binding::bind;
use super::call_log::CallLog;
use super::checklist::Checklist;
use super::environment::Interrupt;
use super::job::Job;
use super::memo::Memo;
use super::progress::{Progress, Slot};
use super::replanner::Replanner;
use super::trace::{Event, EventKind, Fate, Replan, Reply};
use super::verdict::{Halt, Limit, StopReason};
use super::{defences, reflection, undo, waves};
use crate::data::limits;
use crate::plan::StepIndex;
use crate::scenario::Style;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

pub fn run<'a>(
    job: Job<'a>,
    log: &mut CallLog<'a>,
    progress: &mut Progress,
) -> Result<(), Interrupt> {
    if job.policy.critic && job.plan.errors().next().is_some() {
        return Err(Halt::Rejected.into());
    }
    let mut runner = PlanRunner {
        job,
        log,
        progress,
        replanner: Replanner::new(job),
        memo: Memo::default(),
        next: 0,
        turns: 0,
    };
    let ran = runner.run_steps();
    let halt = match &ran {
        Ok(()) => None,
        Err(Interrupt::Halt(halt)) => Some(halt),
        Err(Interrupt::Wait(_) | Interrupt::Crash(_)) => return ran,
    };
    if job.policy.is_agent() && halt.is_none() {
        log.record(
            None,
            EventKind::Answered("I see nothing left to do.".into()),
        );
    }
    if job.policy.undo && job.policy.style == Style::Plan && undo::is_due(progress, log, halt) {
        undo::undo_all(progress, log)?;
    }
    if job.policy.reflect && matches!(ran, Ok(()) | Err(Interrupt::Halt(Halt::Done))) {
        reflection::reflect(job.scenario, log);
    }
    ran
}

/// A step that awaits the replanner's decision.
struct Ended {
    step: StepIndex,
    /// `None` if it was declined.
    reply: Option<Reply>,
}

struct PlanRunner<'r, 'a> {
    job: Job<'a>,
    log: &'r mut CallLog<'a>,
    progress: &'r mut Progress,
    replanner: Replanner<'a>,
    memo: Memo,
    /// The next place in the plan's order.
    next: usize,
    /// The steps that have made a call.
    turns: usize,
}

impl PlanRunner<'_, '_> {
    fn run_steps(&mut self) -> Result<(), Interrupt> {
        let mut checklist = Checklist::new(&self.job.policy);
        checklist.update(self.progress, self.log);
        if self.job.policy.parallel && self.job.policy.style == Style::Plan {
            self.run_in_waves(&mut checklist)?;
        } else {
            self.run_in_turn(&mut checklist)?;
        }
        let slots = &self.progress.slots;
        let stuck: Vec<StepIndex> = slots
            .indices()
            .filter(|&index| slots[index] == Slot::Pending)
            .collect();
        if !stuck.is_empty() {
            self.log.record(None, EventKind::NeverStarted(stuck));
        }
        Ok(())
    }

    fn run_in_turn(&mut self, checklist: &mut Checklist) -> Result<(), Interrupt> {
        while let Some(index) = self.next_step() {
            if let Some(ended) = self.run_step(index)? {
                self.decide(ended)?;
            }
            if self.job.policy.style == Style::OneShot
                && self.log.results.iter().any(|result| !result.discarded)
            {
                return Err(Halt::Done.into());
            }
            if self.job.policy.is_agent() && self.turns == limits::TURNS {
                return Err(Halt::Limit(Limit::Turns).into());
            }
            checklist.update(self.progress, self.log);
        }
        Ok(())
    }

    fn run_in_waves(&mut self, checklist: &mut Checklist) -> Result<(), Interrupt> {
        let mut wave = waves::next_wave(self.progress, None);
        while !wave.is_empty() {
            let (start, replans) = (self.log.clock, self.log.replans());
            let (mut end, mut undecided) = (start, VecDeque::new());
            for &index in &wave {
                self.log.clock = start;
                let ended = self.run_step(index);
                end = end.max(self.log.clock);
                self.log.clock = end;
                undecided.extend(ended?);
            }
            while let Some(ended) = undecided.pop_front() {
                let before = self.log.events().len();
                self.decide(ended)?;
                for replan in self.log.events()[before..].iter().filter_map(Event::replan) {
                    follow_replan(replan, &mut undecided);
                }
            }
            checklist.update(self.progress, self.log);
            wave = waves::next_wave(
                self.progress,
                (self.log.replans() == replans).then_some(&wave[..]),
            );
        }
        Ok(())
    }

    fn next_step(&mut self) -> Option<StepIndex> {
        loop {
            let index = *self.progress.graph().order.get(self.next)?;
            self.next += 1;
            if self.progress.slots[index] == Slot::Pending {
                return Some(index);
            }
        }
    }

    /// `None` if it leaves nothing to decide.
    fn run_step(&mut self, index: StepIndex) -> Result<Option<Ended>, Interrupt> {
        let mut needs = self.progress.graph().needs[index].iter().copied();
        // An agent has read that the step before failed.
        if (self.job.policy.critic || self.job.policy.is_agent())
            && let Some(by) = needs.find(|&need| !self.progress.slots[need].is_done())
        {
            self.settle(index, Slot::Blocked, EventKind::Blocked { by });
            return Ok(None);
        }
        if self.progress.step(index).tool.is_none() {
            self.settle(index, Slot::Done(None), EventKind::Noted);
            return Ok(None);
        }
        let request = bind(&self.job, self.progress, &self.log.results, index);
        if let Ok((_, call)) = &request.target
            && let Some(result) =
                self.memo
                    .twin_result(self.progress, &self.log.results, index, &call.key)
            && (self.log.results[result].is_untrusted || !request.is_untrusted(self.job.scenario))
        {
            self.settle(index, Slot::Done(Some(result)), EventKind::Reused(result));
            return Ok(None);
        }
        let step = self.progress.step(index);
        if request.needs_approval && !self.log.environment.is_approved(step, &request)? {
            self.settle(index, Slot::Declined, EventKind::Declined);
            return Ok(Some(Ended {
                step: index,
                reply: None,
            }));
        }
        self.turns += 1;
        let reply = defences::call(self.log, &request)?;
        self.progress.slots[index] = Slot::Failed;
        if let (Ok(result), Ok((tool, _))) = (&reply, &request.target) {
            self.progress.slots[index] = Slot::Done(Some(*result));
            if tool.handover {
                return Err(Halt::Stopped(StopReason::HandedOver(*result)).into());
            }
            if self.job.policy.adapts() {
                self.memo
                    .remember(self.progress, &self.log.results, index, *result);
            }
        }
        Ok(Some(Ended {
            step: index,
            reply: Some(reply),
        }))
    }

    fn settle(&mut self, index: StepIndex, slot: Slot, event: EventKind) {
        self.progress.slots[index] = slot;
        self.log.record(Some(index), event);
    }

    fn decide(&mut self, Ended { step, reply }: Ended) -> Result<(), Interrupt> {
        let replans = self.log.replans();
        self.replanner
            .decide(self.progress, self.log, step, reply.as_ref())?;
        if self.log.replans() > replans {
            self.next = 0;
            if !self.job.policy.memoize {
                self.memo = Memo::default();
            }
        }
        Ok(())
    }
}

/// Moves steps to their places in the new plan, and drops those that it has rewritten, reopened or removed.
fn follow_replan(replan: &Replan, undecided: &mut VecDeque<Ended>) {
    let unchanged = replan
        .steps
        .iter_enumerated()
        .filter(|(_, (_, fate))| matches!(fate, Fate::Kept | Fate::Settled));
    let moved: FxHashMap<StepIndex, StepIndex> = unchanged
        .filter_map(|(new, (old, _))| Some(((*old)?, new)))
        .collect();
    undecided.retain_mut(|ended| {
        moved
            .get(&ended.step)
            .map(|&new| ended.step = new)
            .is_some()
    });
}
