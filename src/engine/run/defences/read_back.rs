//! Looks whether an action's write is in place, instead of taking its reply for it.

use super::chain::{Chain, Defence};
use super::retry::Retry;
use crate::data::{Text, Value};
use crate::run::call_log::Attempt;
use crate::run::environment::Interrupt;
use crate::run::trace::{CheckCall, Purpose, Reply};
use crate::scenario::Policy;
use crate::world::{Failure, FailureKind, Tool, ToolCall, written_values};

const LOOKUP: CheckCall = CheckCall {
    label: "read back",
    headline: "is read back",
    reason: "to see whether it really happened",
};

/// The setting `read_back`.
pub struct ReadBack;

impl Defence for ReadBack {
    fn is_on(&self, policy: &Policy) -> bool {
        policy.read_back
    }

    fn call<'a>(
        &self,
        attempt: Attempt<'_, 'a>,
        rest: &mut Chain<'_, 'a>,
    ) -> Result<Reply, Interrupt> {
        let (request, reply) = (attempt.request, rest.call(attempt)?);
        let Ok((tool, call)) = &request.target else {
            return Ok(reply);
        };
        let Some(check) = tool
            .check
            .as_ref()
            .filter(|_| reply.as_ref().err().is_none_or(Failure::is_a_time_out))
        else {
            return Ok(reply);
        };
        let lookup = request.redirected(rest.log.scenario, check, Purpose::Check(&LOOKUP));
        let shows = match Retry.call(Attempt::first(&lookup), rest)? {
            Ok(seen) => {
                rest.log.set_aside(seen);
                let seen = &rest.log.results[seen].output;
                shows_write(tool, call, |field| seen.field(field))
            }
            // Every field that the lookup reads is empty.
            Err(Failure::NoValue { .. }) => {
                let read = rest
                    .log
                    .scenario
                    .tools
                    .get(check)
                    .and_then(|check| check.read.as_ref());
                shows_write(tool, call, |field| {
                    read?.contains(field).then_some(&Value::Null)
                })
            }
            Err(_) => None,
        };
        Ok(match (shows, &reply) {
            (Some(true), Err(_)) => rest.log.confirm(request),
            (Some(false), &Ok(claimed)) => {
                rest.log.set_aside(claimed);
                let message = format!(
                    "{} reported success, but the check shows that nothing was written",
                    request.tool
                );
                rest.log.reject(request, FailureKind::Transient, message)
            }
            _ => reply,
        })
    }
}

/// `None` if the lookup returns none of the fields that the action writes.
fn shows_write<'a>(
    tool: &Tool,
    call: &ToolCall,
    seen: impl Fn(&Text) -> Option<&'a Value>,
) -> Option<bool> {
    let written = written_values(tool, call).into_iter();
    written
        .filter_map(|(field, value)| Some(seen(&field)?.same(&value)))
        .reduce(|all, next| all && next)
}
