//! How far a learner is in each lesson, in a versioned form that is both kept and exported.

use crate::data::{Node, SchemaError, Table, from_node, to_json};
use crate::run::Input;
use crate::scenario::{VERSION, check_version};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Standing {
    pub prediction: Option<usize>,
    /// The run has been watched, so the prediction is settled and the task is open.
    pub watched: bool,
    pub hints: usize,
    pub solved: bool,
    pub world: usize,
    /// For each world and lane, as they were when that world was last left.
    pub answers: Vec<Vec<Vec<Input>>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress(pub Table<Standing>);

impl Progress {
    pub fn from_document(document: &Node) -> Result<Self, SchemaError> {
        check_version(document)?;
        let lessons = document
            .get("progress")
            .ok_or_else(|| SchemaError::new("“progress” is missing"))?;
        from_node(lessons)
            .map(Self)
            .map_err(|error| error.within("progress"))
    }

    pub fn write(&self) -> String {
        format!(r#"{{"version":{VERSION},"progress":{}}}"#, to_json(&self.0))
    }

    pub fn of(&self, lesson: &str) -> Standing {
        self.0.get(lesson).cloned().unwrap_or_default()
    }

    /// For each lesson, keeps whichever is further on.
    pub fn merge(&mut self, other: Self) {
        let reach = |standing: &Standing| {
            (
                standing.solved,
                standing.watched,
                standing.prediction.is_some(),
            )
        };
        for (name, standing) in other.0 {
            if reach(&standing) > reach(&self.of(&name)) {
                self.0.insert(name, standing);
            }
        }
    }
}
