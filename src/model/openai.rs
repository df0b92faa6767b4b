//! The Chat Completions protocol, which Ollama and llama.cpp also speak.

use super::{Prompt, ProviderError};
use crate::agent::{Message, Request, Turn};
use crate::data::{Node, Shape, Value, read_document};

pub(super) fn headers(key: &str) -> Vec<(&'static str, String)> {
    (!key.is_empty())
        .then(|| ("authorization", format!("Bearer {key}")))
        .into_iter()
        .collect()
}

/// Calls are numbered as they are sent, so a recording needs no provider's ids.
pub(super) fn next_id(count: &mut usize) -> String {
    *count += 1;
    format!("call{count:05}")
}

pub(super) fn body(prompt: &Prompt, model: &str, tokens: u32, host: &str) -> String {
    let (quoted, mut calls, mut replies) = (Value::quoted, 0, 0);
    let mut message = |message: &Message| match message {
        Message::Instructions(text) => format!(r#"{{"role":"system","content":{}}}"#, quoted(text)),
        Message::Question(text) | Message::Reminder(text) => {
            format!(r#"{{"role":"user","content":{}}}"#, quoted(text))
        }
        Message::Reply { text, .. } => {
            format!(
                r#"{{"role":"tool","tool_call_id":"{}","content":{}}}"#,
                next_id(&mut replies),
                quoted(text)
            )
        }
        Message::Turn(turn) => {
            let call = |call: &Request| {
                let arguments = quoted(&prompt.arguments(&call.tool, &call.args));
                format!(
                    r#"{{"id":"{}","type":"function","function":{{"name":{},"arguments":{arguments}}}}}"#,
                    next_id(&mut calls),
                    quoted(&call.tool)
                )
            };
            format!(
                r#"{{"role":"assistant","content":{}{}}}"#,
                quoted(&turn.text),
                list("tool_calls", turn.calls.iter().map(call).collect())
            )
        }
    };
    let tools = prompt.tools.iter().map(|tool| {
        format!(
            r#"{{"type":"function","function":{{"name":{},"description":{},"parameters":{}}}}}"#,
            quoted(&tool.name),
            quoted(&tool.about),
            tool.schema
        )
    });
    // OpenAI's newer models refuse the older name, which is the only one that some other servers know.
    let limit = if host == "api.openai.com" {
        "max_completion_tokens"
    } else {
        "max_tokens"
    };
    let messages = list(
        "messages",
        prompt.messages.iter().map(&mut message).collect(),
    );
    format!(
        r#"{{"model":{},"{limit}":{tokens}{messages}{}}}"#,
        quoted(model),
        list("tools", tools.collect())
    )
}

/// A further field that holds a list, or nothing for an empty one, which providers refuse.
pub(super) fn list(name: &str, items: Vec<String>) -> String {
    if items.is_empty() {
        String::new()
    } else {
        format!(r#","{name}":[{}]"#, items.join(","))
    }
}

pub(super) fn text<'a>(node: &'a Node, name: &str) -> &'a str {
    node.get(name)
        .and_then(Node::as_text)
        .map_or("", |text| text)
}

pub(super) fn read(document: &Node) -> Option<Result<Turn, ProviderError>> {
    let choice = document.get("choices")?.get("0")?;
    let (message, finish) = (choice.get("message")?, text(choice, "finish_reason"));
    if finish == "content_filter" || !text(message, "refusal").is_empty() {
        return Some(Err(ProviderError::Refused));
    } else if finish == "length" {
        return Some(Err(ProviderError::CutOff));
    }
    let mut turn = Turn {
        text: text(message, "content").into(),
        calls: Vec::new(),
    };
    if let Some(Shape::List(calls)) = message.get("tool_calls").map(|calls| &calls.shape) {
        for call in calls {
            let function = call.get("function")?;
            let args = match function.get("arguments").map(Node::value) {
                Some(Value::Text(json)) => {
                    read_document(if json.is_empty() { "{}" } else { &json })
                        .ok()
                        .map(|node| node.value())
                }
                other => other,
            };
            let Some(args) = args else {
                return Some(Err(ProviderError::Nonsense(
                    "a tool call's arguments are not JSON".into(),
                )));
            };
            turn.calls.push(Request {
                tool: text(function, "name").into(),
                args,
            });
        }
    }
    Some(Ok(turn))
}
