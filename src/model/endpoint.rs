//! Where requests go. It has no way to be written out, so no link, file or storage can hold it or set it.

use super::prompts::Prompt;
use super::provider_error::ProviderError;
use super::{anthropic, openai};
use crate::agent::Turn;
use crate::data::read_document;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Protocol {
    /// The user carries prompts and replies by hand.
    #[default]
    None,
    OpenAi,
    Anthropic,
}

#[derive(Clone, Default)]
pub struct Endpoint {
    protocol: Protocol,
    address: String,
    pub key: String,
    pub model: String,
    pub most_tokens: String,
    pub seconds: String,
}

pub struct Request {
    pub url: String,
    pub headers: Vec<(&'static str, String)>,
    pub body: String,
    pub seconds: u32,
}

fn setting(typed: &str, usual: u32, most: u32, name: &str) -> Result<u32, String> {
    let number = if typed.trim().is_empty() {
        Some(usual)
    } else {
        typed.trim().parse().ok()
    };
    number
        .filter(|number| (1..=most).contains(number))
        .ok_or_else(|| format!("The {name} must be a whole number from 1 to {most}."))
}

impl Endpoint {
    pub const USUAL_TOKENS: u32 = 4000;
    pub const USUAL_SECONDS: u32 = 120;

    pub fn protocol(&self) -> Protocol {
        self.protocol
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    pub fn set_protocol(&mut self, protocol: Protocol) {
        self.protocol = protocol;
        self.set_address(
            if protocol == Protocol::Anthropic {
                "https://api.anthropic.com"
            } else {
                "http://localhost:11434/v1"
            }
            .into(),
        );
    }

    /// A key goes only to the address that it was typed for.
    pub fn set_address(&mut self, address: String) {
        self.address = address;
        self.key.clear();
    }

    pub fn request(&self, prompt: &Prompt) -> Result<Request, String> {
        let (base, key, model) = (
            self.address.trim().trim_end_matches('/'),
            self.key.trim(),
            self.model.trim(),
        );
        let host = base
            .strip_prefix("https://")
            .or_else(|| base.strip_prefix("http://"))
            .map(|rest| rest.split('/').next().unwrap_or_default());
        let Some(host) =
            host.filter(|host| !host.is_empty() && !base.contains(['@', '?', '#', ' ', '\\']))
        else {
            return Err(
                "Write the address as http://host/path or https://host/path, with no name, password or query.".into()
            );
        };
        if model.is_empty() {
            return Err("Name the model to ask, in the connection's details.".into());
        } else if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(
                "The key has a space or an unusual character in it. Paste it again.".into(),
            );
        }
        let tokens = setting(
            &self.most_tokens,
            Self::USUAL_TOKENS,
            200_000,
            "reply limit",
        )?;
        let (path, mut headers, body) = match self.protocol {
            Protocol::Anthropic => (
                "/messages",
                anthropic::headers(key),
                anthropic::body(prompt, model, tokens),
            ),
            _ => (
                "/chat/completions",
                openai::headers(key),
                openai::body(prompt, model, tokens, host),
            ),
        };
        headers.push(("content-type", "application/json".into()));
        let base = base.trim_end_matches(path);
        let version = if base.ends_with(host)
            || self.protocol == Protocol::Anthropic && !base.ends_with("/v1")
        {
            "/v1"
        } else {
            ""
        };
        Ok(Request {
            url: format!("{base}{version}{path}"),
            headers,
            body,
            seconds: setting(&self.seconds, Self::USUAL_SECONDS, 3600, "time-out")?,
        })
    }

    /// A server may echo the key, in an error or even a reply. One this short is a placeholder, and may be a word.
    pub fn redact(&self, text: &str) -> String {
        const SHORTEST_SECRET: usize = 8;
        if self.key.trim().len() < SHORTEST_SECRET {
            text.into()
        } else {
            text.replace(self.key.trim(), "[key]")
        }
    }

    pub fn read(&self, status: u16, body: &str) -> Result<Turn, ProviderError> {
        let body = self.redact(body);
        if !(200..300).contains(&status) {
            return Err(ProviderError::of_status(status, &body));
        }
        let read = if self.protocol == Protocol::Anthropic {
            anthropic::read
        } else {
            openai::read
        };
        let turn = read_document(&body)
            .ok()
            .and_then(|document| read(&document));
        if turn.as_ref().is_some_and(|turn| {
            turn.as_ref()
                .is_ok_and(|turn| turn.written().trim().is_empty())
        }) {
            return Err(ProviderError::Nonsense("it is empty".into()));
        }
        turn.unwrap_or_else(|| {
            Err(ProviderError::Nonsense(
                "it is not in the form of the chosen protocol, so check that and the address"
                    .into(),
            ))
        })
    }
}
