//! A reply's text, and whether it is a failure. `docs/logs.md` states the rule.

use super::fields::{embedded, field, is_true, kind, word};
use super::run::Reply;
use crate::data::{Node, Shape, Text, Value};

const OPENINGS: [&str; 2] = ["Error", "An error occurred"];
/// A Responses item has no flag for a failure, so Codex says it in these words.
const ITEM_OPENINGS: [&str; 4] = [
    "error:",
    "tool call error",
    "failed in sandbox",
    "patch rejected",
];

/// `envelope` is the message or the block that holds the content.
pub fn read(envelope: &Node, content: Option<&Node>) -> Reply {
    let text = content
        .or_else(|| field(envelope, &["error", "errorText"]))
        .map(text_of)
        .unwrap_or_default();
    let has_failed = is_flagged(envelope)
        || content.is_some_and(says_error)
        || is_a_failure(&text)
        || kind(envelope).ends_with("_call_output") && is_a_failed_item(&text);
    Reply {
        ok: !has_failed,
        text,
    }
}

pub fn is_flagged(envelope: &Node) -> bool {
    says_error(envelope)
        || word(envelope, &["status"]).is_some_and(|status| status.eq_ignore_ascii_case("failed"))
}

pub fn is_a_failure(text: &str) -> bool {
    // Parsing every reply would take as long as reading the log.
    let may_say_so = || text.contains("rror") || text.contains("RROR");
    OPENINGS
        .iter()
        .any(|opening| text.trim_start().starts_with(opening))
        || may_say_so() && embedded(text).is_some_and(|object| says_error(&object))
}

fn is_a_failed_item(text: &str) -> bool {
    ITEM_OPENINGS
        .iter()
        .any(|opening| text.starts_with(opening))
        || exit_code(text).is_some_and(|code| code != 0)
}

fn exit_code(text: &str) -> Option<i64> {
    match text.strip_prefix("Exit code: ") {
        Some(rest) => rest.lines().next()?.parse().ok(),
        None => word(field(&embedded(text)?, &["metadata"])?, &["exit_code"])?
            .parse()
            .ok(),
    }
}

/// Inside a reply, a `status` of "failed" may be the very thing that was asked about, so it does not count here.
fn says_error(node: &Node) -> bool {
    let is_set = |error: &Node| match &error.shape {
        Shape::Scalar(Value::Bool(flag)) => *flag,
        Shape::Scalar(value) => !value.plain().is_empty(),
        Shape::List(items) => !items.is_empty(),
        Shape::Object(fields) => !fields.is_empty(),
    };
    is_true(node, &["is_error", "isError"])
        || field(node, &["error", "errorText"]).is_some_and(is_set)
        || word(node, &["status"]).is_some_and(|status| status.eq_ignore_ascii_case("error"))
        || kind(node).ends_with("_error")
        || kind(node).starts_with("error-")
}

/// Text as it is, blocks of text joined, and anything else as JSON.
pub fn text_of(content: &Node) -> Text {
    let block = |block: &Node| match (word(block, &["text"]), kind(block)) {
        (Some(text), kind)
            if kind.ends_with("text")
                || matches!(&block.shape, Shape::Object(fields) if fields.len() == 1) =>
        {
            Some(text.to_string())
        }
        (_, "image" | "image_url" | "input_image") => Some("[image, not shown]".into()),
        _ => None,
    };
    match &content.shape {
        Shape::List(items) if !items.is_empty() => {
            match items.iter().map(block).collect::<Option<Vec<_>>>() {
                Some(texts) => texts.join("\n").into(),
                None => content.value().plain(),
            }
        }
        // An MCP tool's blocks, written into a text.
        Shape::Scalar(Value::Text(text)) if text.starts_with("[{") => {
            let is_text = |block: &Node| kind(block) == "text" && block.get("text").is_some();
            embedded(text)
                .filter(|blocks| blocks.items().iter().all(is_text))
                .map_or_else(|| text.clone(), |blocks| text_of(&blocks))
        }
        // Gemini wants an object, so plain text comes inside one.
        Shape::Object(fields) if fields.len() == 1 => {
            word(content, &["output", "result", "content"])
                .cloned()
                .unwrap_or_else(|| content.value().plain())
        }
        _ => content.value().plain(),
    }
}
