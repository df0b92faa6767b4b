//! Walks a plan in order, makes each step's call, and lets the replanner decide after each result.

use super::binding::bind;
use super::call_log::CallLog;
use super::checklist::Checklist;
use super::environment::Interrupt;
use super::job::Job;
use super::memo::Memo;
use super::progress::{Progress, Slot};
use super::replanner::Replanner;
use super::trace::{EventKind, Reply};
use super::verdict::{Halt, StopReason};
use super::{defences, reflection};
use crate::plan::StepIndex;
use crate::scenario::Style;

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
    };
    let ran = runner.run_steps();
    // What a policy does once the steps are over goes here.
    if job.policy.reflect && matches!(ran, Ok(()) | Err(Interrupt::Halt(Halt::Done))) {
        reflection::reflect(job.scenario, log);
    }
    ran
}

struct PlanRunner<'r, 'a> {
    job: Job<'a>,
    log: &'r mut CallLog<'a>,
    progress: &'r mut Progress,
    replanner: Replanner<'a>,
    memo: Memo,
    /// The next place in the plan's order.
    next: usize,
}

impl PlanRunner<'_, '_> {
    fn run_steps(&mut self) -> Result<(), Interrupt> {
        let mut checklist = Checklist::new(&self.job.policy);
        checklist.update(self.progress, self.log);
        while let Some(index) = self.next_step() {
            self.run_step(index)?;
            if self.job.policy.style == Style::OneShot && !self.log.results.is_empty() {
                return Err(Halt::Done.into());
            }
            checklist.update(self.progress, self.log);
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

    fn next_step(&mut self) -> Option<StepIndex> {
        loop {
            let index = *self.progress.graph().order.get(self.next)?;
            self.next += 1;
            if self.progress.slots[index] == Slot::Pending {
                return Some(index);
            }
        }
    }

    fn run_step(&mut self, index: StepIndex) -> Result<(), Interrupt> {
        let mut needs = self.progress.graph().needs[index].iter().copied();
        if self.job.policy.critic
            && let Some(by) = needs.find(|&need| !self.progress.slots[need].is_done())
        {
            self.settle(index, Slot::Blocked, EventKind::Blocked { by });
            return Ok(());
        }
        if self.progress.step(index).tool.is_none() {
            self.settle(index, Slot::Done(None), EventKind::Noted);
            return Ok(());
        }
        let request = bind(&self.job, self.progress, &self.log.results, index);
        if let Ok((_, call)) = &request.target
            && let Some(result) =
                self.memo
                    .twin_result(self.progress, &self.log.results, index, &call.key)
        {
            self.settle(index, Slot::Done(Some(result)), EventKind::Reused(result));
            return Ok(());
        }
        if request.needs_approval && !self.log.environment.is_approved(index, &request)? {
            self.settle(index, Slot::Declined, EventKind::Declined);
            return self.decide(index, None);
        }
        let reply = defences::call(&self.job.policy, self.log, &request)?;
        self.progress.slots[index] = Slot::Failed;
        if let (Ok(result), Ok((tool, _))) = (&reply, &request.target) {
            self.progress.slots[index] = Slot::Done(Some(*result));
            if tool.handover {
                return Err(Halt::Stopped(StopReason::HandedOver(*result)).into());
            }
            if self.job.policy.can_replan() {
                self.memo
                    .remember(self.progress, &self.log.results, index, *result);
            }
        }
        self.decide(index, Some(&reply))
    }

    fn settle(&mut self, index: StepIndex, slot: Slot, event: EventKind) {
        self.progress.slots[index] = slot;
        self.log.record(Some(index), event);
    }

    /// `reply` is `None` for a step that was declined.
    fn decide(&mut self, index: StepIndex, reply: Option<&Reply>) -> Result<(), Interrupt> {
        let replans = self.log.replans();
        self.replanner
            .decide(self.progress, self.log, index, reply)?;
        if self.log.replans() > replans {
            self.next = 0;
            if !self.job.policy.memoize {
                self.memo = Memo::default();
            }
        }
        Ok(())
    }
}
