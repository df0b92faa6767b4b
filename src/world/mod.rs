//! The mock world: records, the tools that use them, and changes during a run.

pub mod calculator;
mod change;
mod live;
mod perform;
mod reply;
mod tool;

pub use change::{Change, ChangeKind, Outage};
pub use live::World;
pub use reply::{Failure, FailureKind, Output, Retirement};
pub use tool::{Kind, RateLimit, Tool};

use crate::data::{Table, Text, Value};
use serde::{Deserialize, Serialize};

pub type Record = Table<Value>;

/// The field whose presence retires a record.
pub const REPLACED_BY: &str = "replaced_by";

/// `None` for a live record, and `Some(None)` for one retired with no successor.
pub fn retirement(record: &Record) -> Option<Option<&Text>> {
    record.get(REPLACED_BY).map(Value::as_text)
}

/// What a world calls its records and their states.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Words {
    pub record: Text,
    pub live: Text,
    pub retired: Text,
}

impl Default for Words {
    fn default() -> Self {
        Self {
            record: "record".into(),
            live: "active".into(),
            retired: "retired".into(),
        }
    }
}

/// For serde: fields at their default are left out of what is saved.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
