//! Tries a call again after a transient failure.

use super::chain::{Chain, Defence};
use crate::run::call_log::Attempt;
use crate::run::environment::Interrupt;
use crate::run::trace::{Purpose, Reply};
use crate::scenario::Policy;
use crate::world::Failure;

/// The setting `retries`.
pub struct Retry;

impl Defence for Retry {
    fn is_on(&self, policy: &Policy) -> bool {
        policy.retries > 0
    }

    fn call<'a>(
        &self,
        mut attempt: Attempt<'_, 'a>,
        rest: &mut Chain<'_, 'a>,
    ) -> Result<Reply, Interrupt> {
        let policy = rest.log.policy;
        // No replan follows a check or an undo, so those are retried all the same.
        if policy.replan_on_transient
            && policy.can_replan()
            && attempt.request.purpose == Purpose::Own
        {
            return rest.call(attempt);
        }
        loop {
            let reply = rest.call(attempt)?;
            if attempt.number > policy.retries || !reply.as_ref().is_err_and(Failure::is_transient)
            {
                return Ok(reply);
            }
            attempt.number += 1;
        }
    }
}
