//! What an executor does around a call. Each defence is a file, and wraps those listed after it.

mod chain;
mod retry;

use super::binding::Request;
use super::call_log::CallLog;
use super::trace::Reply;
use super::verdict::Halt;
use crate::scenario::Policy;
use chain::{Attempt, Chain, Defence};

/// Outermost first.
const DEFENCES: &[&dyn Defence] = &[&retry::Retry];

/// Makes a request, with all that the policy does around it.
pub fn call(policy: &Policy, log: &mut CallLog, request: &Request) -> Result<Reply, Halt> {
    Chain::new(policy, log, DEFENCES).call(Attempt { request, number: 1 })
}
