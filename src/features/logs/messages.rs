//! One entry of a log: a message in any provider's or framework's form, or an item that stands alone.

use super::fields::{field, is_true, kind, word};
use super::recorder::Recorder;
use super::run::{Format, Reply, Speaker};
use super::{frameworks, parts, reply};
use engine::data::{Node, Set, Shape, Text};

/// What a logger may put a message inside.
const ENVELOPES: [&str; 8] = [
    "rawItem", "message", "payload", "kwargs", "data", "content", "item", "raw_item",
];
const CONTENT: [&str; 2] = ["content", "parts"];
const CALL_LISTS: [&str; 4] = [
    "tool_calls",
    "toolCalls",
    "toolInvocations",
    "invalid_tool_calls",
];

pub fn is_entry(node: &Node) -> bool {
    frameworks::is_entry(node) || opened(node).is_some()
}

/// A message from someone such as "critic", or a bare task. It counts only beside messages of the usual roles.
pub fn has_another_role(node: &Node) -> bool {
    word(node, &["role"]).is_some() && field(node, &CONTENT).is_some() || bare_task(node).is_some()
}

fn bare_task(node: &Node) -> Option<&Text> {
    word(node, &["task"])
        .filter(|_| matches!(&node.shape, Shape::Object(fields) if fields.len() == 1))
}

pub fn content(entry: &Node) -> Option<&Node> {
    field(opened(entry)?.0, &CONTENT)
}

pub fn speaker_of(entry: &Node) -> Option<Speaker> {
    opened(entry)?.1
}

pub fn is_reply(entry: &Node) -> bool {
    opened(entry).is_some_and(|(message, speaker)| {
        let blocks = field(message, &CONTENT).map_or(&[][..], Node::items);
        speaker == Some(Speaker::Tool)
            || parts::is_reply(message)
            || blocks.iter().any(parts::is_reply)
    })
}

/// The reply that a tool's whole message holds.
pub fn reply_in(entry: &Node) -> Option<Reply> {
    let (message, speaker) = opened(entry)?;
    (speaker == Some(Speaker::Tool)).then(|| reply::read(message, field(message, &CONTENT)))
}

/// The message or item inside any envelope. An item has no speaker.
fn opened(node: &Node) -> Option<(&Node, Option<Speaker>)> {
    let inside = ENVELOPES.iter().filter_map(|key| field(node, &[key]));
    let mut candidates = inside
        .filter(|inner| matches!(inner.shape, Shape::Object(_)))
        .chain([node]);
    candidates.find_map(|inner| {
        let speaker = speaker(inner)
            .or_else(|| speaker(node))
            .or_else(|| is_bare_parts(inner).then_some(Speaker::User));
        match speaker {
            _ if parts::is_item(inner) => Some((inner, None)),
            Some(speaker) if says_something(inner) => Some((inner, Some(speaker))),
            _ => None,
        }
    })
}

/// Gemini lets the user's role go unsaid.
fn is_bare_parts(node: &Node) -> bool {
    let is_a_part = |part: &Node| field(part, &["text"]).is_some() && kind(part).is_empty();
    node.get("role").is_none()
        && field(node, &["parts"]).is_some_and(|parts| parts.items().iter().any(is_a_part))
}

fn says_something(message: &Node) -> bool {
    let mut keys = CONTENT
        .iter()
        .chain(&CALL_LISTS)
        .chain(&["function_call", "tool_call_id"]);
    keys.any(|key| message.get(key).is_some())
}

fn speaker(node: &Node) -> Option<Speaker> {
    let class = || field(node, &["id"])?.items().last()?.as_text();
    let names = [word(node, &["role"]), word(node, &["type"]), class()];
    names.into_iter().flatten().find_map(|name| {
        match name
            .to_ascii_lowercase()
            .trim_end_matches("chunk")
            .trim_end_matches("message")
        {
            "system" | "developer" => Some(Speaker::System),
            "user" | "human" => Some(Speaker::User),
            "assistant" | "ai" | "model" | "gemini" => Some(Speaker::Agent),
            "tool" | "function" => Some(Speaker::Tool),
            _ => None,
        }
    })
}

pub fn read(entry: &Node, recorder: &mut Recorder) {
    if let Some(task) = bare_task(entry) {
        return recorder.say(Speaker::User, task.clone());
    }
    let other = || word(entry, &["role"]).cloned().map(Speaker::Other);
    let (message, speaker) = opened(entry).unwrap_or_else(|| (entry, other()));
    let Some(speaker) = speaker else {
        recorder.notes.saw(Format::OpenAiResponses);
        return parts::read(message, &Speaker::Agent, recorder);
    };
    if matches!(kind(entry), "human" | "ai" | "tool" | "constructor")
        || message.get("additional_kwargs").is_some()
    {
        recorder.notes.saw(Format::LangChain);
    }
    if field(message, &["parts"])
        .is_some_and(|parts| parts.items().iter().all(|part| kind(part).is_empty()))
    {
        recorder.notes.saw(Format::Gemini);
    }
    // A coding agent's harness writes these in the user's name.
    let speaker = if is_true(entry, &["isMeta"]) {
        Speaker::System
    } else {
        speaker
    };
    recorder.begin_turn();
    // Where a message has both, its parts hold its text and more.
    let content = field(message, &["parts"])
        .filter(|parts| !parts.items().is_empty())
        .or(field(message, &CONTENT));
    let blocks = match content {
        Some(content) if matches!(content.shape, Shape::List(_)) => content.items(),
        content => content.map(std::slice::from_ref).unwrap_or_default(),
    };
    // Vercel's SDK sends an approval in the tool's name, before the reply.
    let is_a_part = |block| parts::is_reply(block) || kind(block) == "tool-approval-response";
    if speaker == Speaker::Tool && !blocks.iter().any(is_a_part) {
        return parts::read_reply(message, recorder);
    }
    let extras = field(message, &["additional_kwargs"]).unwrap_or(message);
    let thoughts = field(message, &["thoughts"])
        .map_or(&[][..], Node::items)
        .iter();
    let thoughts = thoughts.filter_map(|thought| word(thought, &["description"]));
    for thought in word(extras, &["reasoning_content", "reasoning"])
        .into_iter()
        .chain(thoughts)
    {
        recorder.say(Speaker::Thought, thought.clone());
    }
    for block in blocks {
        parts::read(block, &speaker, recorder);
    }
    let mut listed: Vec<&Node> = listed_calls(message).collect();
    if listed.is_empty() {
        listed.extend(listed_calls(extras));
    }
    if let Some(action) =
        field(message, &["action"]).filter(|_| listed.is_empty() && speaker == Speaker::Agent)
    {
        recorder.notes.unread_at(
            action.span.start,
            "An action that is not written as a tool call was not read.".into(),
        );
    }
    // LangChain lists a provider's blocks a second time.
    let in_blocks: Set = blocks.iter().filter_map(parts::call_id).cloned().collect();
    for call in listed {
        if word(call, &["id", "toolCallId"]).is_none_or(|id| !in_blocks.contains(id)) {
            parts::read_call(call, recorder);
        }
    }
}

fn listed_calls(message: &Node) -> impl Iterator<Item = &Node> {
    let lists = CALL_LISTS.iter().filter_map(|key| field(message, &[key]));
    // Anything but a list is passed on whole, to be named as not understood.
    let calls = lists.flat_map(|list| match &list.shape {
        Shape::List(calls) => calls,
        _ => std::slice::from_ref(list),
    });
    calls.chain(field(message, &["function_call"]))
}
