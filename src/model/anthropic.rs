//! Anthropic's Messages API.

use super::openai::{list, next_id, text};
use super::{Prompt, ProviderError};
use crate::agent::{Message, Request, Turn};
use crate::data::{Node, Shape, Value};

pub(super) fn headers(key: &str) -> Vec<(&'static str, String)> {
    vec![
        ("x-api-key", key.into()),
        ("anthropic-version", "2023-06-01".into()),
        ("anthropic-dangerous-direct-browser-access", "true".into()),
    ]
}

pub(super) fn body(prompt: &Prompt, model: &str, tokens: u32) -> String {
    let (quoted, mut calls, mut replies, mut system) = (Value::quoted, 0, 0, String::new());
    // An empty block of text is refused.
    let words = |text: &str| {
        (!text.trim().is_empty()).then(|| format!(r#"{{"type":"text","text":{}}}"#, quoted(text)))
    };
    let mut blocks: Vec<(&str, String)> = Vec::new();
    for message in &prompt.messages {
        match message {
            Message::Instructions(text) => system = format!(r#","system":{}"#, quoted(text)),
            Message::Question(text) | Message::Reminder(text) => {
                blocks.extend(words(text).map(|block| ("user", block)))
            }
            Message::Reply { text, is_error } => {
                let block = format!(
                    r#"{{"type":"tool_result","tool_use_id":"{}","content":{},"is_error":{is_error}}}"#,
                    next_id(&mut replies),
                    quoted(text)
                );
                blocks.push(("user", block));
            }
            Message::Turn(turn) => {
                let call = |call: &Request| {
                    format!(
                        r#"{{"type":"tool_use","id":"{}","name":{},"input":{}}}"#,
                        next_id(&mut calls),
                        quoted(&call.tool),
                        prompt.arguments(&call.tool, &call.args)
                    )
                };
                blocks.extend(
                    words(&turn.text)
                        .into_iter()
                        .chain(turn.calls.iter().map(call))
                        .map(|block| ("assistant", block)),
                );
            }
        }
    }
    let message = |run: &[(&str, String)]| {
        format!(
            r#"{{"role":"{}"{}}}"#,
            run[0].0,
            list(
                "content",
                run.iter().map(|(_, block)| block.clone()).collect()
            )
        )
    };
    let messages = list(
        "messages",
        blocks
            .chunk_by(|one, next| one.0 == next.0)
            .map(message)
            .collect(),
    );
    let tools = prompt.tools.iter().map(|tool| {
        format!(
            r#"{{"name":{},"description":{},"input_schema":{}}}"#,
            quoted(&tool.name),
            quoted(&tool.about),
            tool.schema
        )
    });
    format!(
        r#"{{"model":{},"max_tokens":{tokens}{system}{messages}{}}}"#,
        quoted(model),
        list("tools", tools.collect())
    )
}

pub(super) fn read(document: &Node) -> Option<Result<Turn, ProviderError>> {
    let Shape::List(blocks) = &document.get("content")?.shape else {
        return None;
    };
    let of_type = |wanted: &'static str| {
        blocks
            .iter()
            .filter(move |block| text(block, "type") == wanted)
    };
    let call = |block: &Node| Request {
        tool: text(block, "name").into(),
        args: block.get("input").map(Node::value).unwrap_or_default(),
    };
    Some(match text(document, "stop_reason") {
        "refusal" => Err(ProviderError::Refused),
        "max_tokens" | "model_context_window_exceeded" => Err(ProviderError::CutOff),
        _ => Ok(Turn {
            text: of_type("text")
                .map(|block| text(block, "text"))
                .collect::<String>()
                .into(),
            calls: of_type("tool_use").map(call).collect(),
        }),
    })
}
