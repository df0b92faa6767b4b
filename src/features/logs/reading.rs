//! From text to a log.

use super::notes::Notes;
use super::run::Log;
use super::signs::is_printed;
use super::{documents, layout, own_traces};
use engine::data::{Node, Pace, ParseError, at_once, count_values, discard, limits};

/// Every part of the text is read, is the logger's own bookkeeping, or is listed in `Log::unread`.
pub fn read(text: &str) -> Result<Log, ParseError> {
    at_once(|pace| read_paced(text, pace))
}

/// As [`read`], with pauses.
pub async fn read_paced(text: &str, pace: Pace<'_>) -> Result<Log, ParseError> {
    check_size(text.len())?;
    pace.reach("Reading", 0, text.len()).await;
    if count_values(text) > limits::LOG_VALUES {
        return Err(ParseError::new(
            "It holds more than the limit of 5,000,000 values.",
        ));
    }
    if text.starts_with("PK\u{3}\u{4}") {
        return Err(ParseError::new(
            "It is a zip file. If it is Inspect's .eval, write it as JSON with “inspect log dump”.",
        ));
    }
    pace.reach("Reading", 0, text.len()).await;
    let mut notes = Notes::default();
    if let Some(run) = own_traces::from_text(text, &mut notes) {
        return notes.into_log(text, vec![run], pace).await;
    }
    let documents = documents::split(text, &mut notes, pace).await.map_err(|error| {
        if is_printed(text) {
            ParseError::new("These are messages as Python prints them. Save them as JSON, with json.dumps(messages_to_dict(messages)).")
        } else {
            error
        }
    })?;
    let runs = layout::runs_in(&documents, &mut notes, pace).await;
    discard(documents, pace).await;
    notes.into_log(text, runs, pace).await
}

/// As [`read_paced`], for a text that has been parsed already.
pub async fn read_json(text: &str, json: &Node, pace: Pace<'_>) -> Result<Log, ParseError> {
    let mut notes = Notes::default();
    let runs = layout::runs_in(std::slice::from_ref(json), &mut notes, pace).await;
    notes.into_log(text, runs, pace).await
}

pub fn check_size(bytes: usize) -> Result<(), ParseError> {
    if bytes > limits::LOG_BYTES {
        return Err(ParseError::new("It is larger than the limit of 50 MB."));
    }
    Ok(())
}
