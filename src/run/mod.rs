//! The one executor. A run is a pure function of a scenario, a plan, a policy and recorded inputs.

mod agent_loop;
mod binding;
mod executor;
mod habits;
mod input;
mod judge;
mod outside;
mod replanner;
mod revision;
mod stale;
mod state;
mod trace;
mod verdict;

pub use input::{Answer, Ask, Input, Question, fingerprint};
pub use state::{Counts, LaneState, Status};
pub use trace::{Call, Cause, End, Event, EventKind, Fate, Replan, ToolResult, Trace};
pub use verdict::{Claim, Flaw, Gap, Halt, Outcome, Verdict};

use crate::critic::Checked;
use crate::scenario::{Policy, Scenario};
use crate::world::Change;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub scenario: &'a Scenario,
    pub plan: &'a Arc<Checked>,
    pub policy: Policy,
    pub changes: &'a [Change],
    /// Answers to the run's questions, in order.
    pub inputs: &'a [Input],
    /// Otherwise every approval is granted.
    pub asks_approval: bool,
}

impl<'a> Job<'a> {
    pub fn new(scenario: &'a Scenario, plan: &'a Arc<Checked>, policy: Policy) -> Self {
        Self {
            scenario,
            plan,
            policy,
            changes: &scenario.changes,
            inputs: &[],
            asks_approval: false,
        }
    }

    pub fn run(self) -> Trace {
        executor::Executor::new(self).run()
    }
}
