//! What a defence is, and how one hands a call on to the next.

use crate::plan::Plan;
use crate::run::call_log::{Attempt, CallLog};
use crate::run::environment::Interrupt;
use crate::run::trace::Reply;
use crate::scenario::Policy;

/// Something that an executor does around a call, or before it takes on a revised plan.
pub trait Defence {
    fn is_on(&self, policy: &Policy) -> bool;

    /// May change the attempt, pass it on any number of times, make other calls, and change the reply.
    fn call<'a>(
        &self,
        attempt: Attempt<'_, 'a>,
        rest: &mut Chain<'_, 'a>,
    ) -> Result<Reply, Interrupt>;

    /// Why this plan must not come into force, as a sentence.
    fn objection(&self, _log: &CallLog, _revised: &Plan) -> Option<String> {
        None
    }
}

/// The defences that a call has still to pass, and then the call log.
pub struct Chain<'c, 'a> {
    pub log: &'c mut CallLog<'a>,
    defences: &'c [&'c dyn Defence],
}

impl<'c, 'a> Chain<'c, 'a> {
    pub fn new(log: &'c mut CallLog<'a>, defences: &'c [&'c dyn Defence]) -> Self {
        Self { log, defences }
    }

    pub fn call(&mut self, attempt: Attempt<'_, 'a>) -> Result<Reply, Interrupt> {
        let Some(next) = self
            .defences
            .iter()
            .position(|defence| defence.is_on(&self.log.policy))
        else {
            return self.log.call(attempt);
        };
        let mut rest = Chain::new(self.log, &self.defences[next + 1..]);
        self.defences[next].call(attempt, &mut rest)
    }
}
