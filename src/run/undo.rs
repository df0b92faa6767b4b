//! After a run that has failed, takes back every action that succeeded or may have, newest first.

use super::binding::Request;
use super::call_log::CallLog;
use super::defences;
use super::progress::{Progress, Slot};
use super::trace::Purpose;
use super::verdict::Halt;

/// `halt` is `None` if the plan ran to its end.
pub fn is_due(progress: &Progress, halt: Option<&Halt>) -> bool {
    matches!(halt, Some(Halt::OutOfBudget { .. }))
        || progress
            .slots
            .iter()
            .any(|slot| matches!(slot, Slot::Failed | Slot::Blocked))
}

/// One undo that fails does not stop the others.
pub fn undo_all(progress: &Progress, log: &mut CallLog) -> Result<(), Halt> {
    let scenario = log.scenario;
    for action in log.possible_actions().into_iter().rev() {
        if let Some(tool) = scenario.undoer(&action.tool) {
            // A replan may have moved the step since, or removed it.
            let step = progress.graph().position(&action.label);
            let _ = defences::call(
                log,
                &Request {
                    step,
                    ..action.redirected(scenario, tool, Purpose::Undo)
                },
            )?;
        }
    }
    Ok(())
}
