//! A reply, from any format's message or block.

use super::failure;
use super::fields::{embedded, field, kind, word};
use super::run::Reply;
use engine::data::{Node, Shape, Text, Value};

const VALUE_KINDS: [&str; 6] = [
    "text",
    "json",
    "content",
    "error-text",
    "error-json",
    "execution-denied",
];

/// `envelope` is the message or the block that holds the content.
pub fn read(envelope: &Node, content: Option<&Node>) -> Reply {
    let output = content.map(text_of).unwrap_or_default();
    let error = field(envelope, &["error", "errorText"]);
    let in_words = |error: &Node| error.as_text().or(word(error, &["message"])).cloned();
    let text = match error.and_then(in_words) {
        _ if output.is_empty() => error.map(error_text).unwrap_or_default(),
        // A call that fails may have given part of its output first.
        Some(error) if !output.contains(&*error) => format!("{error}\n{output}").into(),
        _ => output,
    };
    let has_failed = failure::is_flagged(envelope)
        || content.is_some_and(failure::is_flagged)
        || failure::is_told_in(&text);
    Reply {
        ok: !has_failed,
        text,
    }
}

pub fn error_text(error: &Node) -> Text {
    text_of(field(error, &["message"]).unwrap_or(error))
}

/// Text as it is, blocks of text joined, and anything else as JSON.
pub fn text_of(content: &Node) -> Text {
    let block = |block: &Node| match (
        word(block, &["text"]).or(word(block, &["content"]).filter(|_| kind(block) == "text")),
        kind(block),
    ) {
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
        Shape::Scalar(Value::Text(text)) if text.starts_with("[{") && text.contains("text") => {
            let is_text = |block: &Node| kind(block) == "text" && block.get("text").is_some();
            embedded(text)
                .filter(|blocks| blocks.items().iter().all(is_text))
                .map_or_else(|| text.clone(), |blocks| text_of(&blocks))
        }
        // Vercel's SDK says what kind of value it is, and the Agents SDK for JavaScript that it is text.
        Shape::Object(fields)
            if VALUE_KINDS.contains(&kind(content))
                && fields
                    .keys()
                    .filter(|key| !key.starts_with("provider"))
                    .count()
                    == 2 =>
        {
            field(content, &["value", "text", "reason"])
                .map_or_else(|| content.value().plain(), text_of)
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
