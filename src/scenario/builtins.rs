//! The scenarios under `content/scenarios`, named by their files.

use super::{Scenario, read};
use crate::data::{SchemaError, words};
use std::sync::{Arc, LazyLock};

pub const DEFAULT: &str = "discontinued-sku";

static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/scenarios.rs"));

pub(super) fn file(name: &str) -> Result<&'static str, SchemaError> {
    FILES
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, text)| *text)
        .ok_or_else(|| unknown(name))
}

fn unknown(name: &str) -> SchemaError {
    let known: Vec<&str> = FILES.iter().map(|(name, _)| *name).collect();
    SchemaError::new(format!(
        "there is no scenario “{}”; choose one of {}",
        words::clip(name, 60),
        known.join(", ")
    ))
}

/// In the picker's order. A file that does not read is left out here, and fails the tests.
pub fn builtins() -> &'static [(&'static str, Arc<Scenario>)] {
    static ALL: LazyLock<Vec<(&str, Arc<Scenario>)>> = LazyLock::new(|| {
        let mut all: Vec<(&str, Arc<Scenario>)> = Vec::new();
        for (name, text) in FILES {
            let Ok(scenario) = read(text) else { continue };
            all.insert(
                all.partition_point(|(_, other)| other.order <= scenario.order),
                (name, Arc::new(scenario)),
            );
        }
        all
    });
    &ALL
}

pub fn builtin(name: &str) -> Result<Arc<Scenario>, SchemaError> {
    let found = builtins().iter().find(|(known, _)| *known == name);
    found
        .map(|(_, scenario)| scenario.clone())
        .ok_or_else(|| unknown(name))
}
