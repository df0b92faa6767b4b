//! A test of the world, as a goal writes it.

use crate::data::{Table, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Fields, and the values that they must equal. An absent field equals `null`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Condition(Table<Value>);

/// What a condition reads: a field of its subject or, written `record.field`, of another record or fact.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub record: Option<&'a str>,
    pub field: &'a str,
}

impl Condition {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn places(&self) -> impl Iterator<Item = Place<'_>> {
        self.0.keys().map(|path| match path.rsplit_once('.') {
            Some((record, field)) => Place {
                record: Some(record),
                field,
            },
            None => Place {
                record: None,
                field: path,
            },
        })
    }

    pub fn holds(&self, read: impl Fn(Place) -> Value) -> bool {
        self.places()
            .zip(self.0.values())
            .all(|(place, wanted)| wanted.same(&read(place)))
    }
}
