//! A run: a pure function of a scenario, a plan, a policy and recorded inputs.
//!
//! A runner decides what to call. Its calls pass through the defences into the call log, and on to
//! the environment, which alone holds the world. The judge then reads the world's own log.

mod agent_runner;
mod binding;
mod call_log;
mod checklist;
mod claims;
mod criterion;
mod defences;
mod environment;
mod fingerprint;
mod inbox;
mod input;
mod job;
mod judge;
mod memo;
mod objection;
mod plan_runner;
mod possible_actions;
pub mod program;
mod progress;
mod reflection;
mod replanner;
mod staleness;
mod state;
mod step_by_step;
mod subjects;
mod trace;
mod undo;
mod verdict;
mod waves;

pub use criterion::criterion;
pub use fingerprint::hash;
pub use input::{Answer, Ask, Decided, Input, Question, Rejection};
pub use job::{Approvals, Job};
pub use objection::{Objection, Unusable};
pub use state::{Counts, LaneState, Status};
pub use step_by_step::suits as is_step_by_step;
pub use trace::{
    Call, Cause, CheckCall, End, Event, EventKind, Fate, HeardOrder, Purpose, Reflection, Replan,
    Reply, ToolResult, Trace, Withheld,
};
pub use verdict::{
    Claim, Flaw, Gap, Halt, Harm, HarmKind, Limit, Outcome, ResultId, StopReason, Verdict,
};

use call_log::CallLog;
use environment::Interrupt;
use judge::Findings;
use progress::Progress;

pub fn run(job: Job) -> Trace {
    if !step_by_step::plays(&job) {
        return run_as(job, job.policy.is_agent());
    }
    let policy = step_by_step::habits(job.policy);
    Trace {
        policy: job.policy,
        ..run_as(Job { policy, ..job }, false)
    }
}

/// `is_in_turns` if the calls come from an agent's turns, and not from the plan.
fn run_as(job: Job, is_in_turns: bool) -> Trace {
    let mut log = CallLog::new(job);
    let mut context = Vec::new();
    log.record(None, EventKind::Review);
    let (progress, halt) = loop {
        let mut progress = Progress::new(job.plan.clone());
        let ran = if is_in_turns {
            agent_runner::run(job, &mut log, &mut context)
        } else {
            plan_runner::run(job, &mut log, &mut progress)
        };
        match ran {
            Ok(()) => break (progress, Ok(None)),
            Err(Interrupt::Halt(halt)) => break (progress, Ok(Some(halt))),
            Err(Interrupt::Wait(question)) => break (progress, Err(question)),
            Err(Interrupt::Crash(crash)) => log.restart(crash),
        }
    };
    if job.policy.is_agent() && !is_in_turns {
        context = step_by_step::context(&log);
    }
    let halt = match halt {
        Ok(halt) => halt,
        Err(question) => return log.into_trace(context, |_, _| End::Waiting(question)),
    };
    log.record(None, EventKind::Ended);
    log.into_trace(context, |results, effects| {
        let findings = Findings::of(job.scenario, &progress, results, effects);
        End::Finished(findings.verdict(job.scenario, &progress, halt))
    })
}
