//! How one defence hands a call on to the next.

use crate::run::binding::Request;
use crate::run::call_log::CallLog;
use crate::run::trace::Reply;
use crate::run::verdict::Halt;
use crate::scenario::Policy;

pub trait Defence {
    fn is_on(&self, policy: &Policy) -> bool;

    /// May change the attempt, pass it on any number of times, make other calls, and change the reply.
    fn call(&self, attempt: Attempt, rest: &mut Chain) -> Result<Reply, Halt>;
}

#[derive(Clone, Copy)]
pub struct Attempt<'r> {
    pub request: &'r Request<'r>,
    /// Counted from 1.
    pub number: u32,
}

/// The defences that a call has still to pass, and then the call log.
pub struct Chain<'c, 'a> {
    pub policy: &'c Policy,
    log: &'c mut CallLog<'a>,
    defences: &'c [&'c dyn Defence],
}

impl<'c, 'a> Chain<'c, 'a> {
    pub fn new(
        policy: &'c Policy,
        log: &'c mut CallLog<'a>,
        defences: &'c [&'c dyn Defence],
    ) -> Self {
        Self {
            policy,
            log,
            defences,
        }
    }

    pub fn call(&mut self, attempt: Attempt) -> Result<Reply, Halt> {
        let Some(next) = self
            .defences
            .iter()
            .position(|defence| defence.is_on(self.policy))
        else {
            return self.log.call(attempt.request, attempt.number);
        };
        let mut rest = Chain::new(self.policy, self.log, &self.defences[next + 1..]);
        self.defences[next].call(attempt, &mut rest)
    }
}
