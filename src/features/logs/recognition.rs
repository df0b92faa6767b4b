//! Tells a log from the other things that are dropped or pasted.

use super::reading::{read, read_json, read_paced};
use super::run::Log;
use super::signs::{is_printed, opening, resembles_a_log};
use crate::playground::session::OpenedFile;
use engine::data::{Pace, ParseError, check_document_size, limits};
use engine::formats;
use engine::scenario::Registry;

/// Whether pasted text should be kept out of the plan, which is saved.
pub fn is_private(pasted: &str) -> bool {
    if pasted.len() > limits::TEXT_BYTES {
        return may_be_a_long_log(pasted) || was_meant_as_a_log(pasted);
    }
    read(pasted).is_ok_and(|log| log.shows_a_run()) || was_meant_as_a_log(pasted)
}

/// `None` if the file is not a log, and was not meant as one.
pub async fn log_in(file: &OpenedFile, pace: Pace<'_>) -> Option<Result<Log, ParseError>> {
    let text = &file.text;
    let read = match &file.json {
        // A world's records may hold anything, messages included.
        Ok(_) if has_a_world(file) => return None,
        Ok(json) => read_json(text, json, pace).await,
        // Only a log may be this large.
        Err(_) if check_document_size(text).is_err() => {
            return if may_be_a_long_log(text) {
                Some(read_paced(text, pace).await)
            } else {
                None
            };
        }
        Err(_) => read_paced(text, pace).await,
    };
    let is_a_log = match &read {
        // A request that has made no call yet is only of use for its tools.
        Ok(log) if log.shows_a_run() => {
            log.runs.iter().any(|run| !run.calls.is_empty()) || !Registry::is_in(text)
        }
        _ => file.ours().is_none() && was_meant_as_a_log(text) && !Registry::is_in(text),
    };
    is_a_log.then_some(read)
}

fn has_a_world(file: &OpenedFile) -> bool {
    file.ours().is_some_and(|json| {
        ["extends", "lanes", "scenario", "lessons"]
            .iter()
            .any(|key| json.get(key).is_some())
    })
}

/// It is JSON, and not plainly one of Replan's own files, which open with their version.
fn may_be_a_long_log(text: &str) -> bool {
    opening(text).contains("\":")
        && (!opening(text).contains("\"version\"") || resembles_a_log(text))
}

fn was_meant_as_a_log(text: &str) -> bool {
    is_printed(text) || resembles_a_log(text) && formats::read(text).is_err()
}
