//! Works out what follows from a setup, a stage at a time, so that the page can breathe between those of a long plan.

use super::Setup;
use crate::critic::Checked;
use crate::data::ParseError;
use crate::formats::{self, Reading};
use crate::present::{Comparison, Lane};
use crate::run::Approvals;
use std::sync::Arc;

pub struct Derivation {
    pub setup: Setup,
    /// What stays in the picture if the setup's plan cannot be read.
    reading: Reading,
    error: Option<ParseError>,
    is_read: bool,
    checked: Option<Arc<Checked>>,
    lanes: Vec<Lane>,
}

impl Derivation {
    pub fn new(setup: Setup, last_good: Reading) -> Self {
        Self {
            setup,
            reading: last_good,
            error: None,
            is_read: false,
            checked: None,
            lanes: Vec::new(),
        }
    }

    /// Reads, checks, or runs one lane; false once nothing is left.
    pub fn advance(&mut self) -> bool {
        let (
            Setup {
                scenario, answers, ..
            },
            side,
        ) = (&self.setup, self.lanes.len());
        match &self.checked {
            _ if !self.is_read => {
                self.error = formats::read(&scenario.plan)
                    .map(|reading| self.reading = reading)
                    .err();
                self.is_read = true;
            }
            None => {
                self.checked = Some(Arc::new(Checked::new(
                    self.reading.plan.clone(),
                    scenario.critic_context(),
                )))
            }
            Some(plan) if side < 2 => {
                self.lanes.push(Lane::run(
                    scenario,
                    plan,
                    scenario.lanes[side],
                    &answers[side],
                    Approvals::Ask,
                ));
            }
            Some(_) => return false,
        }
        true
    }

    pub(super) fn finish(mut self) -> (Reading, Option<ParseError>, Comparison) {
        while self.advance() {}
        let comparison = Comparison::new([self.lanes.remove(0), self.lanes.remove(0)]);
        (self.reading, self.error, comparison)
    }
}
