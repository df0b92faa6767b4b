//! The parts of a message, and items that stand alone: text, thoughts, calls and replies.

use super::fields::{embedded, field, is_false, is_true, kind, word};
use super::recorder::Recorder;
use super::run::{Format, Reply, Speaker};
use super::{failure, notes, reply};
use engine::data::{Node, Text, Value};

const CALL_KEYS: [&str; 4] = ["functionCall", "function_call", "toolUse", "toolInvocation"];
const REPLY_KEYS: [&str; 3] = ["functionResponse", "function_response", "toolResult"];
const IDS: [&str; 7] = [
    "callId",
    "call_id",
    "tool_call_id",
    "toolCallId",
    "tool_use_id",
    "toolUseId",
    "id",
];
const NAMES: [&str; 5] = ["name", "toolName", "tool_name", "function_name", "function"];
const ARGUMENTS: [&str; 6] = [
    "arguments",
    "args",
    "input",
    "rawInput",
    "action",
    "queries",
];
const RESULTS: [&str; 5] = ["output", "content", "response", "result", "results"];
/// The provider runs these, and the call's own status says how that went.
const HOSTED: [&str; 6] = [
    "hosted_tool_call",
    "web_search_call",
    "file_search_call",
    "code_interpreter_call",
    "image_generation_call",
    "mcp_call",
];
const MEDIA: [&str; 7] = [
    "source", "image", "audio", "document", "file", "video", "blob",
];

fn is_call(part: &Node) -> bool {
    let kind = kind(part);
    kind.ends_with("_call")
        || kind.ends_with("tool_use")
        || kind == "tool-call"
        || (kind.starts_with("tool-") || kind == "dynamic-tool")
            && field(part, &["state", "output", "errorText"]).is_some()
            && !matches!(kind, "tool-result" | "tool-error")
        || field(part, &CALL_KEYS).is_some()
}

pub fn is_reply(part: &Node) -> bool {
    let endings = [
        "_call_output",
        "tool_result",
        "tool-result",
        "tool-error",
        "_call_response",
        "_call_result",
        "function_result",
    ];
    endings.iter().any(|ending| kind(part).ends_with(ending)) || field(part, &REPLY_KEYS).is_some()
}

/// In the Responses API, calls and replies stand beside the messages.
pub fn is_item(node: &Node) -> bool {
    let is_reasoning = kind(node) == "reasoning" && node.get("summary").is_some();
    let has_id = word(node, &IDS).is_some();
    node.get("role").is_none()
        && !kind(node).is_empty()
        && (is_reasoning || has_id && (is_call(node) || is_reply(node)))
}

pub fn call_id(part: &Node) -> Option<&Text> {
    word(field(part, &CALL_KEYS).unwrap_or(part), &IDS).filter(|_| is_call(part))
}

pub fn read(part: &Node, speaker: &Speaker, recorder: &mut Recorder) {
    let kind = kind(part);
    if kind.ends_with("tool_use")
        || kind.ends_with("tool_result")
        || field(part, &["toolUse", "toolResult"]).is_some()
    {
        recorder.notes.saw(Format::Anthropic);
    } else if kind.is_empty()
        && field(
            part,
            &[
                "functionCall",
                "function_call",
                "functionResponse",
                "function_response",
            ],
        )
        .is_some()
    {
        recorder.notes.saw(Format::Gemini);
    }
    if kind.starts_with("tool-") || kind == "dynamic-tool" || kind == "step-start" {
        recorder.notes.saw(Format::VercelAi);
    }
    let is_a_thought =
        kind.contains("thinking") || kind == "reasoning" || is_true(part, &["thought"]);
    let has_media = field(
        part,
        &["inlineData", "inline_data", "fileData", "file_data"],
    )
    .map(|_| "file");
    if let Some(text) = part.as_text() {
        recorder.say(speaker.clone(), text.clone());
    } else if notes::is_bookkeeping(part) {
        recorder.notes.bookkeeping += 1;
    } else if is_reply(part) {
        read_reply(field(part, &REPLY_KEYS).unwrap_or(part), recorder);
    } else if is_call(part) {
        read_call(field(part, &CALL_KEYS).unwrap_or(part), recorder);
    } else if is_a_thought {
        let thought = field(
            part,
            &["thinking", "text", "reasoning", "summary", "content"],
        );
        recorder.say(
            Speaker::Thought,
            thought
                .filter(|thought| thought.value() != Value::List(Vec::new()))
                .map(reply::text_of)
                .unwrap_or_default(),
        );
    } else if let Some(text) =
        word(part, &["text", "refusal"]).or(word(part, &["content"]).filter(|_| kind == "text"))
    {
        recorder.say(speaker.clone(), text.clone());
    } else if let Some(medium) = MEDIA
        .into_iter()
        .find(|medium| kind.contains(medium) && !kind.starts_with("data-"))
        .or(has_media)
    {
        recorder.say(speaker.clone(), format!("[{medium}, not shown]").into());
    } else {
        recorder.notes.not_understood(part, "A part of a message");
    }
}

/// Gives the call's position, if it was recorded.
pub fn read_call(call: &Node, recorder: &mut Recorder) -> Option<usize> {
    // AgentDojo and Inspect have only the name under `function`.
    let function = field(call, &["function", "custom"])
        .filter(|inner| inner.as_text().is_none())
        .unwrap_or(call);
    let in_its_type = word(call, &["type"])
        .and_then(|kind| kind.strip_prefix("tool-"))
        .filter(|_| kind(call) != "tool-call");
    let hosted = kind(call)
        .strip_suffix("_call")
        .filter(|name| !matches!(*name, "function" | "tool" | "custom_tool"));
    let Some(tool) = word(function, &NAMES)
        .cloned()
        .or(hosted.or(in_its_type).map(Text::from))
    else {
        recorder
            .notes
            .unread_at(call.span.start, "A tool call has no tool's name.".into());
        return None;
    };
    // Gemini leaves out the arguments of a call that has none.
    let has_none = kind(call).is_empty() && call.get("function").is_none();
    let args = field(function, &ARGUMENTS)
        .map(arguments)
        .or_else(|| has_none.then(no_arguments));
    let position = recorder.call(word(call, &IDS), tool, args)?;
    let inner =
        field(call, &["result"]).and_then(|result| field(result.items().first()?, &REPLY_KEYS));
    if inner.is_some() {
        recorder.notes.saw(Format::Gemini);
    }
    let content = field(
        inner.unwrap_or(call),
        &["output", "response", "result", "results"],
    );
    let state = word(call, &["state"]).map_or("", |state| state);
    let is_complete = word(call, &["status"]).is_some_and(|status| **status == *"completed");
    let has_ended = HOSTED.contains(&kind(call)) && (is_complete || failure::is_flagged(call));
    let approval = field(call, &["approval"]);
    if state == "output-denied" || approval.is_some_and(|approval| is_false(approval, "approved")) {
        let reason = approval.and_then(|approval| word(approval, &["reason"]));
        let text = reason.cloned().unwrap_or_else(|| "output-denied".into());
        recorder.answer(position, Reply { ok: false, text });
    } else if is_true(call, &["preliminary"]) {
        // The tool is still at work.
    } else if content.is_some()
        || state == "result"
        || has_ended
        || state.starts_with("output-")
        || field(call, &["errorText"]).is_some()
    {
        recorder.answer(position, reply::read(call, content));
    }
    Some(position)
}

pub fn read_reply(message: &Node, recorder: &mut Recorder) {
    // A message's own `id` is no call's.
    let is_a_message = message.get("content").is_some();
    let ids = if is_a_message {
        &IDS[..IDS.len() - 1]
    } else {
        &IDS
    };
    let listed = || {
        field(message, &["tool_call_ids"])?
            .items()
            .first()?
            .as_text()
    };
    let reply = reply::read(message, field(message, &RESULTS));
    recorder.reply(
        word(message, ids).or_else(listed),
        word(message, &NAMES),
        reply,
        message.span.start,
    );
}

/// Most providers write them as JSON inside a text.
pub fn arguments(written: &Node) -> Value {
    match written.as_text() {
        Some(text) if text.trim().is_empty() => no_arguments(),
        Some(text) => embedded(text).map_or_else(|| written.value(), |node| node.value()),
        None => written.value(),
    }
}

fn no_arguments() -> Value {
    Value::Object(Box::default())
}
