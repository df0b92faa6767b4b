//! Anthropic's Messages API.

use super::openai::{next_id, text};
use super::prompts::Prompt;
use super::provider_error::ProviderError;
use super::tool_specs::Schema;
use crate::agent::{Message, ToolUse, Turn};
use crate::data::{Node, Shape, Value, to_json};
use serde::Serialize;

pub(super) fn headers(key: &str) -> Vec<(&'static str, String)> {
    vec![
        ("x-api-key", key.into()),
        ("anthropic-version", "2023-06-01".into()),
        ("anthropic-dangerous-direct-browser-access", "true".into()),
    ]
}

#[derive(Serialize)]
struct Body<'a> {
    model: &'a str,
    max_tokens: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    system: Option<&'a str>,
    messages: Vec<ChatMessage<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tools: Vec<Offer<'a>>,
}

#[derive(Serialize)]
struct ChatMessage<'a> {
    role: Role,
    content: Vec<Block<'a>>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Role {
    User,
    Assistant,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Block<'a> {
    Text {
        text: &'a str,
    },
    ToolUse {
        id: String,
        name: &'a str,
        input: Value,
    },
    ToolResult {
        tool_use_id: String,
        content: &'a str,
        is_error: bool,
    },
}

#[derive(Serialize)]
struct Offer<'a> {
    name: &'a str,
    description: &'a str,
    input_schema: &'a Schema,
}

impl<'a> Body<'a> {
    /// Roles must alternate, and an empty block of text is refused.
    fn push(&mut self, role: Role, block: Block<'a>) {
        if matches!(block, Block::Text { text } if text.trim().is_empty()) {
            return;
        }
        match self.messages.last_mut() {
            Some(last) if last.role == role => last.content.push(block),
            _ => self.messages.push(ChatMessage {
                role,
                content: vec![block],
            }),
        }
    }
}

pub(super) fn body(prompt: &Prompt, model: &str, max_tokens: u32) -> String {
    let tools = prompt.tools.iter().map(|tool| Offer {
        name: &tool.name,
        description: &tool.about,
        input_schema: &tool.schema,
    });
    let mut body = Body {
        model,
        max_tokens,
        system: None,
        messages: Vec::new(),
        tools: tools.collect(),
    };
    let (mut calls, mut replies) = (0, 0);
    for message in &prompt.messages {
        match message {
            Message::Instructions(text) => body.system = Some(text),
            Message::Question(text) | Message::Reminder(text) => {
                body.push(Role::User, Block::Text { text })
            }
            Message::Reply { text, is_error } => {
                let tool_use_id = next_id(&mut replies);
                body.push(
                    Role::User,
                    Block::ToolResult {
                        tool_use_id,
                        content: text,
                        is_error: *is_error,
                    },
                );
            }
            Message::Turn(turn) => {
                body.push(Role::Assistant, Block::Text { text: &turn.text });
                for call in &turn.calls {
                    let (id, input) = (
                        next_id(&mut calls),
                        prompt.arguments(&call.tool, &call.args),
                    );
                    body.push(
                        Role::Assistant,
                        Block::ToolUse {
                            id,
                            name: &call.tool,
                            input,
                        },
                    );
                }
            }
        }
    }
    to_json(&body)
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
    let call = |block: &Node| ToolUse {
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
