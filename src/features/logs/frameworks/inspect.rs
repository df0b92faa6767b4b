//! A sample in an Inspect AI log. Its `messages` are read, since its `events` mostly repeat them.

use super::Framework;
use crate::features::logs::fields::{field, items, kind, score, word};
use crate::features::logs::recorder::Recorder;
use crate::features::logs::run::{Format, Speaker};
use crate::features::logs::{messages, reply};
use engine::data::{Node, Shape, words::clip};

pub const SAMPLE: Framework = Framework {
    format: Format::Inspect,
    knows,
    read,
};

fn knows(node: &Node) -> bool {
    ["id", "epoch", "input", "messages"]
        .iter()
        .all(|key| node.get(key).is_some())
}

fn read(sample: &Node, recorder: &mut Recorder) {
    let [id, epoch] = ["id", "epoch"].map(|key| word(sample, &[key]).cloned().unwrap_or_default());
    recorder.name = Some(format!("sample {id}, epoch {epoch}").into());
    recorder.score = only_score(sample);
    for message in items(sample, &["messages"]) {
        messages::read(message, recorder);
    }
    if let Some(error) = field(sample, &["error"]) {
        recorder.say(Speaker::System, reply::error_text(error));
    }
    if let Some(limit) = field(sample, &["limit"]) {
        recorder.say(
            Speaker::System,
            format!("The sample reached its {} limit.", kind(limit)).into(),
        );
    }
    // A subagent's calls are in no message, and nor are those that were cut from the conversation.
    for event in items(sample, &["events"]) {
        let is_a_call = word(event, &["event"]).is_some_and(|event| **event == *"tool");
        if is_a_call && !recorder.has_call(word(event, &["id"])) {
            let tool = clip(word(event, &["function"]).map_or("", |tool| tool), 60);
            let message = format!("A call to “{tool}” is among the events, and in no message.");
            recorder.notes.unread_at(event.span.start, message);
        }
    }
}

/// Inspect writes a grade as C for correct, P for partly, I for incorrect and N for no answer.
fn only_score(sample: &Node) -> Option<f64> {
    let Shape::Object(scorers) = &field(sample, &["scores"])?.shape else {
        return None;
    };
    let value = field(
        scorers.values().next().filter(|_| scorers.len() == 1)?,
        &["value"],
    )?;
    match value.as_text().map(|grade| &**grade) {
        Some("C" | "yes") => Some(1.0),
        Some("P") => Some(0.5),
        Some("I" | "N" | "no") => Some(0.0),
        _ => score(value),
    }
}
