//! Why a request gave no usable reply, what to do about it, and whether trying again can help.

use crate::data::{Node, read_document, words::clip};

#[derive(Clone, Debug, PartialEq)]
pub enum ProviderError {
    Unreachable,
    TimedOut,
    BadKey,
    RateLimited,
    QuotaSpent,
    Overloaded,
    NotFound,
    /// Any other status, with the provider's own message.
    Rejected(u16, String),
    CutOff,
    Refused,
    Nonsense(String),
}

impl ProviderError {
    pub(super) fn of_status(status: u16, body: &str) -> Self {
        let document = read_document(body).ok();
        let error = document.as_ref().and_then(|document| document.get("error"));
        let field = |name: &str| {
            error
                .and_then(|error| error.get(name))
                .and_then(Node::as_text)
                .map_or("", |text| text)
        };
        let message = error
            .and_then(Node::as_text)
            .map_or(field("message"), |text| text);
        let is_unpaid = [field("code"), field("type")]
            .iter()
            .any(|kind| matches!(*kind, "insufficient_quota" | "billing_error"));
        match status {
            _ if is_unpaid || status == 402 || message.contains("credit balance") => {
                Self::QuotaSpent
            }
            401 | 403 => Self::BadKey,
            404 => Self::NotFound,
            429 => Self::RateLimited,
            500 | 502..=504 | 529 => Self::Overloaded,
            _ => Self::Rejected(status, clip(message, 300)),
        }
    }

    /// How long to wait before attempt number `failures + 1`, if there should be one.
    pub fn pause_ms(&self, failures: u32, retry_after: Option<u32>) -> Option<u32> {
        const MOST_RETRIES: u32 = 2;
        const LONGEST_WAIT: u32 = 20;
        let can_pass =
            matches!(self, Self::RateLimited | Self::Overloaded) && failures <= MOST_RETRIES;
        Some(retry_after.unwrap_or(2 * failures))
            .filter(|seconds| can_pass && *seconds <= LONGEST_WAIT)
            .map(|seconds| seconds * 1000)
    }

    pub fn advice(&self) -> String {
        match self {
            Self::Unreachable => "The request did not get through. Check the address, and that the server is running and allows this page's origin (CORS). For Ollama, set OLLAMA_ORIGINS. Redirects are not followed.".into(),
            Self::TimedOut => "No reply came in time. Raise the time-out, or choose a smaller model.".into(),
            Self::BadKey => "The server did not accept the key. Check it, and that it may use this model.".into(),
            Self::RateLimited => "You have reached the provider's rate limit. Wait a minute, then ask again.".into(),
            Self::QuotaSpent => "The account's quota or credit is spent. Waiting will not help: check its billing.".into(),
            Self::Overloaded => "The server is overloaded, failing, or still loading the model. Ask again shortly.".into(),
            Self::NotFound => "The server has no such model or path. Check the model's name and the address.".into(),
            Self::Rejected(status, message) => format!("The server refused the request with status {status}. Check the model and the protocol. {message}"),
            Self::CutOff => "The reply was cut off at its length limit, so it was not used. Raise the limit, or choose another model.".into(),
            Self::Refused => "The model refused to answer. Reword the goal, or choose another model.".into(),
            Self::Nonsense(why) => format!("The reply cannot be used: {why}. Ask again, or choose another model."),
        }
    }
}
