//! The traces that Replan itself exports, as JSON or as text.

use super::Framework;
use super::fields::{field, is_true, word};
use super::notes::Notes;
use super::recorder::Recorder;
use super::run::{Format, Reply, Run, Speaker};
use engine::data::{Cursor, Node, Text, Value};

const FAILURES: [&str; 9] = [
    "TransientError",
    "PermanentError",
    "EmptyResult",
    "Refused",
    "Conflict",
    "MalformedCall",
    "UnknownTool",
    "MissingInput",
    "calculator error",
];
const ENDINGS: [&str; 7] = [
    "COMPLETE",
    "INCOMPLETE",
    "WRONG",
    "REJECTED",
    "GAVE UP",
    "STOPPED",
    "ROLLED BACK",
];

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.trim_start_matches('\u{feff}').split('\n');
    // Splitting at either of two characters is several times slower.
    lines
        .flat_map(|line| line.split('\r'))
        .filter(|line| !line.is_empty())
}

pub const REPORT: Framework = Framework {
    format: Format::Replan,
    knows: is_report,
    read: read_report,
};

fn is_report(node: &Node) -> bool {
    ["outcome", "replans", "calls"]
        .iter()
        .all(|key| node.get(key).is_some())
}

/// Its `calls` are exact, and only its `text` has the words of each failure.
fn read_report(report: &Node, recorder: &mut Recorder) {
    let text = word(report, &["text"]).cloned().unwrap_or_default();
    let mut told = lines(&text).filter_map(call_in);
    for call in field(report, &["calls"]).map_or(&[][..], Node::items) {
        let Some(tool) = word(call, &["tool"]) else {
            recorder.notes.not_understood(call, "A call");
            continue;
        };
        let told = told
            .next()
            .filter(|(name, ..)| name == tool)
            .map(|(.., reply)| reply.text);
        let reply = Reply {
            ok: is_true(call, &["ok"]),
            text: word(call, &["value"]).cloned().or(told).unwrap_or_default(),
        };
        if let Some(position) =
            recorder.call(None, tool.clone(), field(call, &["args"]).map(Node::value))
        {
            recorder.answer(position, reply);
        }
    }
}

/// `None` for any other text. A trace is known by its critic's line or by its ending.
pub fn from_text(text: &str, notes: &mut Notes) -> Option<Run> {
    let is_telltale = |line: &str| {
        let ending = line
            .strip_prefix("-> ")
            .and_then(|ending| ending.split_once('.'));
        line.starts_with("critic: ")
            || ending.is_some_and(|(outcome, _)| ENDINGS.contains(&outcome))
    };
    if !lines(text).any(is_telltale) || !lines(text).any(|line| call_in(line).is_some()) {
        return None;
    }
    notes.saw(Format::Replan);
    let mut recorder = Recorder::new(notes);
    let mut remarks: Vec<&str> = Vec::new();
    for line in lines(text) {
        let Some((tool, args, reply)) = call_in(line) else {
            remarks.push(line.trim());
            continue;
        };
        recorder.say(
            Speaker::System,
            std::mem::take(&mut remarks).join("\n").into(),
        );
        let position = recorder.call(None, tool, Some(args))?;
        recorder.answer(position, reply);
    }
    recorder.say(Speaker::System, remarks.join("\n").into());
    recorder.finish()
}

/// From `E2: get_price('SKU-1') -> $79.00`.
fn call_in(line: &str) -> Option<(Text, Value, Reply)> {
    let (_, call) = line.split_once(": ").filter(|_| !line.starts_with(' '))?;
    let (tool, rest) = call
        .split_once('(')
        .filter(|(tool, _)| !tool.is_empty() && !tool.contains(' '))?;
    let (args, reply) = rest.split_once(") -> ")?;
    let as_list = Cursor::in_file(&format!("[{args}]")).last_literal();
    let args = as_list.map_or_else(|_| Value::text(args), |list| list.value());
    let ok = !reply
        .split_once(": ")
        .is_some_and(|(class, _)| FAILURES.contains(&class));
    let reply = reply.split(" [retry ").next().unwrap_or(reply);
    Some((
        tool.into(),
        args,
        Reply {
            ok,
            text: reply.into(),
        },
    ))
}
