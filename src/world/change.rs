//! Something that happens to the world just before one of a run's calls.

use super::record::Record;
use crate::data::{Text, Value, is_default};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "ChangeFile", into = "ChangeFile")]
pub struct Change {
    /// Counted from 1, retries included.
    pub before_call: usize,
    pub kind: ChangeKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ChangeKind {
    /// `new_record` brings the successor into the world at the same moment.
    Retire {
        key: Text,
        successor: Option<Text>,
        new_record: Option<Record>,
    },
    Set {
        key: Text,
        field: Text,
        value: Value,
    },
    /// Without `times`, the failure lasts.
    Fail {
        tool: Text,
        outage: Outage,
        times: Option<u32>,
    },
}

impl ChangeKind {
    /// The record that changes, unless it is a tool that does.
    pub fn record(&self) -> Option<&Text> {
        match self {
            Self::Retire { key, .. } | Self::Set { key, .. } => Some(key),
            Self::Fail { .. } => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outage {
    Transient,
    Permanent,
    Empty,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct ChangeFile {
    before_call: usize,
    #[serde(skip_serializing_if = "is_default")]
    retire: Option<Text>,
    #[serde(skip_serializing_if = "is_default")]
    replaced_by: Option<Text>,
    #[serde(skip_serializing_if = "is_default")]
    new_record: Option<Record>,
    #[serde(skip_serializing_if = "is_default")]
    set: Option<Text>,
    #[serde(skip_serializing_if = "is_default")]
    field: Option<Text>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "even_if_null")]
    value: Option<Value>,
    #[serde(skip_serializing_if = "is_default")]
    fail: Option<Text>,
    #[serde(rename = "as", skip_serializing_if = "is_default")]
    outage: Option<Outage>,
    #[serde(skip_serializing_if = "is_default")]
    times: Option<u32>,
}

fn even_if_null<'a, D: serde::Deserializer<'a>>(
    deserializer: D,
) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}

impl TryFrom<ChangeFile> for Change {
    type Error = &'static str;

    fn try_from(file: ChangeFile) -> Result<Self, Self::Error> {
        let ChangeFile {
            before_call,
            retire,
            replaced_by,
            new_record,
            set,
            field,
            value,
            fail,
            outage,
            times,
        } = file;
        let retires = retire.is_some() || replaced_by.is_some() || new_record.is_some();
        let sets = set.is_some() || field.is_some() || value.is_some();
        let fails = fail.is_some() || outage.is_some() || times.is_some();
        let kind = match (retires, sets, fails) {
            _ if before_call == 0 => {
                return Err("a change needs “before_call”, a call's number counted from 1");
            }
            (true, false, false) if new_record.is_some() && replaced_by.is_none() => {
                return Err("“new_record” needs “replaced_by” to name it");
            }
            (true, false, false) => ChangeKind::Retire {
                key: retire.ok_or("“retire” is missing")?,
                successor: replaced_by,
                new_record,
            },
            (false, true, false) => ChangeKind::Set {
                key: set.ok_or("“set” is missing")?,
                field: field.ok_or("“field” is missing")?,
                value: value.ok_or("“value” is missing")?,
            },
            (false, false, true) => ChangeKind::Fail {
                tool: fail.ok_or("“fail” is missing")?,
                outage: outage.ok_or("“as” is missing: transient, permanent or empty")?,
                times,
            },
            _ => return Err("a change does exactly one of retire, set and fail"),
        };
        Ok(Self { before_call, kind })
    }
}

impl From<Change> for ChangeFile {
    fn from(Change { before_call, kind }: Change) -> Self {
        let mut file = Self {
            before_call,
            ..Self::default()
        };
        match kind {
            ChangeKind::Retire {
                key,
                successor,
                new_record,
            } => {
                (file.retire, file.replaced_by, file.new_record) =
                    (Some(key), successor, new_record);
            }
            ChangeKind::Set { key, field, value } => {
                (file.set, file.field, file.value) = (Some(key), Some(field), Some(value))
            }
            ChangeKind::Fail {
                tool,
                outage,
                times,
            } => (file.fail, file.outage, file.times) = (Some(tool), Some(outage), times),
        }
        file
    }
}
