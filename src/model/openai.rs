//! The Chat Completions protocol, which Ollama and llama.cpp also speak.

use super::prompts::Prompt;
use super::provider_error::ProviderError;
use super::tool_specs::Schema;
use crate::agent::{Message, ToolUse, Turn};
use crate::data::{Node, Shape, Value, read_document, to_json};
use serde::Serialize;

pub(super) fn headers(key: &str) -> Vec<(&'static str, String)> {
    if key.is_empty() {
        Vec::new()
    } else {
        vec![("authorization", format!("Bearer {key}"))]
    }
}

/// Calls are numbered as they are sent, so a recording needs no provider's ids.
pub(super) fn next_id(count: &mut usize) -> String {
    *count += 1;
    format!("call{count:05}")
}

#[derive(Serialize)]
struct Body<'a> {
    model: &'a str,
    #[serde(flatten)]
    limit: Limit,
    messages: Vec<ChatMessage<'a>>,
    /// Providers refuse an empty list.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tools: Vec<Offer<'a>>,
}

/// OpenAI's newer models refuse the older name, which is the only one that some other servers know.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Limit {
    MaxTokens(u32),
    MaxCompletionTokens(u32),
}

#[derive(Serialize)]
#[serde(tag = "role", rename_all = "snake_case")]
enum ChatMessage<'a> {
    System {
        content: &'a str,
    },
    User {
        content: &'a str,
    },
    Tool {
        tool_call_id: String,
        content: &'a str,
    },
    Assistant {
        content: &'a str,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        tool_calls: Vec<Call<'a>>,
    },
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "function")]
struct Call<'a> {
    id: String,
    function: Invocation<'a>,
}

#[derive(Serialize)]
struct Invocation<'a> {
    name: &'a str,
    /// JSON inside a string.
    arguments: String,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "function")]
struct Offer<'a> {
    function: Function<'a>,
}

#[derive(Serialize)]
struct Function<'a> {
    name: &'a str,
    description: &'a str,
    parameters: &'a Schema,
}

pub(super) fn body(prompt: &Prompt, model: &str, tokens: u32, host: &str) -> String {
    let (mut calls, mut replies) = (0, 0);
    let messages = prompt.messages.iter().map(|message| match message {
        Message::Instructions(content) => ChatMessage::System { content },
        Message::Question(content) | Message::Reminder(content) => ChatMessage::User { content },
        Message::Reply { text, .. } => ChatMessage::Tool {
            tool_call_id: next_id(&mut replies),
            content: text,
        },
        Message::Turn(turn) => {
            let tool_calls = turn.calls.iter().map(|call| Call {
                id: next_id(&mut calls),
                function: Invocation {
                    name: &call.tool,
                    arguments: prompt.arguments(&call.tool, &call.args).json(),
                },
            });
            ChatMessage::Assistant {
                content: &turn.text,
                tool_calls: tool_calls.collect(),
            }
        }
    });
    let tools = prompt.tools.iter().map(|tool| Offer {
        function: Function {
            name: &tool.name,
            description: &tool.about,
            parameters: &tool.schema,
        },
    });
    to_json(&Body {
        model,
        limit: match host {
            "api.openai.com" => Limit::MaxCompletionTokens(tokens),
            _ => Limit::MaxTokens(tokens),
        },
        messages: messages.collect(),
        tools: tools.collect(),
    })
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
            turn.calls.push(ToolUse {
                tool: text(function, "name").into(),
                args,
            });
        }
    }
    Some(Ok(turn))
}
