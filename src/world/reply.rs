//! What a tool call returns.

use crate::data::{Text, Value};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Output {
    /// What `#E1` binds.
    pub value: Value,
    /// What `#E1.field` selects.
    pub fields: Vec<(Text, Value)>,
    /// The record that the result is about.
    pub subject: Option<Text>,
    /// Set when the result says that its record is retired.
    pub retirement: Option<Retirement>,
    /// A stand-in's result has every field that is asked of it.
    pub is_mock: bool,
}

impl Output {
    pub fn field(&self, name: &str) -> Option<&Value> {
        let named = self
            .fields
            .iter()
            .find(|(field, _)| **field == *name)
            .map(|(_, value)| value);
        named.or((name == "value" || self.is_mock).then_some(&self.value))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Retirement {
    pub key: Text,
    pub successor: Option<Text>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub kind: FailureKind,
    pub message: String,
    pub retirement: Option<Retirement>,
}

impl Failure {
    pub fn new(kind: FailureKind, message: String) -> Self {
        Self {
            kind,
            message,
            retirement: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    Transient,
    Permanent,
    Empty,
    Malformed,
    UnknownTool,
    MissingInput,
}
