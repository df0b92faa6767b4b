//! Questions about a scenario's records and tools, and the edits that keep its world whole.

use super::Scenario;
use crate::data::{Text, Value, limits, read_document, words::clip};
use crate::world::{ChangeKind, REPLACED_BY, Record, Tool, retirement};

#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    Live,
    Retired { successor: Option<Text> },
}

fn has_values(record: &Record) -> bool {
    record.keys().any(|field| **field != *REPLACED_BY)
}

impl Scenario {
    /// False for a tool that the scenario does not have.
    pub fn tool_is(&self, name: &str, is_kind: fn(&Tool) -> bool) -> bool {
        self.tools.get(name).is_some_and(is_kind)
    }

    /// The records at the start, then those that a change brings.
    pub fn all_records(&self) -> Vec<(&Text, &Record)> {
        let brought = self.changes.iter().filter_map(|change| match &change.kind {
            ChangeKind::Retire {
                successor: Some(key),
                new_record: Some(record),
                ..
            } => Some((key, record)),
            _ => None,
        });
        self.records
            .iter()
            .chain(brought.filter(|(key, _)| !self.records.contains_key(*key)))
            .collect()
    }

    /// The values that a record like `key` has: its own, or else the nearest successor's, or else any record's.
    pub fn model_for(&self, key: &Text) -> Record {
        let all = self.all_records();
        let find = |key: &Text| {
            all.iter()
                .find(|(known, _)| *known == key)
                .map(|(_, record)| *record)
        };
        let line =
            std::iter::successors(find(key), |record| find(retirement(record)??)).take(all.len());
        let mut model = line
            .chain(self.records.values())
            .find(|record| has_values(record))
            .cloned()
            .unwrap_or_default();
        model.shift_remove(REPLACED_BY);
        model
    }

    pub fn set_standing(&mut self, key: &Text, standing: Standing) {
        let model = self.model_for(key);
        let Some(record) = self.records.get_mut(key) else {
            return;
        };
        match standing {
            Standing::Live => *record = model,
            Standing::Retired { successor } => {
                record.insert(
                    REPLACED_BY.into(),
                    successor.map_or(Value::Null, Value::Text),
                );
            }
        }
    }

    pub fn add_record(&mut self, key: &str) -> Result<(), String> {
        let key = new_name(
            key,
            self.all_records()
                .iter()
                .any(|(known, _)| ***known == *key.trim()),
        )?;
        self.records.insert(key.clone(), self.model_for(&key));
        Ok(())
    }

    pub fn add_tool(&mut self, name: &str, tool: Tool) -> Result<(), String> {
        self.tools
            .insert(new_name(name, self.tools.contains_key(name.trim()))?, tool);
        Ok(())
    }

    /// Drops the changes whose record or tool is gone.
    pub fn drop_orphaned_changes(&mut self) {
        while let Some(orphan) = self
            .changes
            .iter()
            .position(|change| self.check_change(change).is_err())
        {
            self.changes.remove(orphan);
        }
    }

    /// Reads what was typed for a field, as the kind of value that `like` or else that field elsewhere holds.
    pub fn value_from(&self, field: &str, like: &Value, typed: &str) -> Result<Value, String> {
        let elsewhere = self.records.values().filter_map(|record| record.get(field));
        let like = [like]
            .into_iter()
            .chain(elsewhere)
            .find(|value| **value != Value::Null);
        let literal = read_document(typed).ok().map(|node| node.value());
        match (like, literal) {
            _ if typed.len() > limits::VALUE_BYTES => {
                Err("That is longer than the limit of 64 KB.".into())
            }
            _ if typed.trim().is_empty() => Ok(Value::Null),
            (Some(Value::Text(_)), _) => Ok(Value::text(typed)),
            (Some(Value::Number(_)) | None, Some(number @ Value::Number(_))) => match number
                .decimal()
            {
                Some(_) if like.is_some_and(|like| !is_negative(like)) && is_negative(&number) => {
                    Err("Write a number that is not below zero.".into())
                }
                Some(_) => Ok(number),
                None => Err("That is beyond the range of a decimal, about 7.9e28.".into()),
            },
            (Some(Value::Number(_)), _) => Err(format!(
                "“{}” is not a number. Write digits, with a point for decimals.",
                clip(typed, 30)
            )),
            (Some(Value::Bool(_)) | None, Some(flag @ Value::Bool(_))) => Ok(flag),
            (Some(Value::Bool(_)), _) => Err("Write true or false.".into()),
            (Some(_), literal) => {
                literal.ok_or_else(|| "Write a list or an object, in JSON.".into())
            }
            (None, _) => Ok(Value::text(typed)),
        }
    }
}

fn is_negative(value: &Value) -> bool {
    value.plain().starts_with('-')
}

fn new_name(typed: &str, is_taken: bool) -> Result<Text, String> {
    match typed.trim() {
        "" => Err("Type a name first.".into()),
        name if name.chars().count() > 80 => Err("A name may have at most 80 characters.".into()),
        name if is_taken => Err(format!("“{name}” is taken. Choose another name.")),
        name => Ok(name.into()),
    }
}
