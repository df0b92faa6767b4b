//! Runs of a real model under `content/recordings`. Each is saved work, and opens by name as a scenario does.

use super::document::Document;
use crate::scenario;
use std::sync::LazyLock;

static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/recordings.rs"));

/// In the picker's order. A file that does not read is left out here, and fails the tests.
pub fn recordings() -> &'static [(&'static str, Document)] {
    static ALL: LazyLock<Vec<(&str, Document)>> = LazyLock::new(|| {
        let read = FILES
            .iter()
            .filter_map(|(name, text)| Some((*name, Document::read(text).ok()?)));
        let mut all = Vec::from_iter(read);
        all.sort_by_key(|(_, document)| document.setup.scenario.order);
        all
    });
    &ALL
}

impl Document {
    /// A built-in scenario or a recording.
    pub(super) fn shipped(name: &str) -> Option<Self> {
        match scenario::builtin(name) {
            Ok(scenario) => Some(Self::of_scenario(scenario)),
            Err(_) => recordings()
                .iter()
                .find(|(known, _)| *known == name)
                .map(|(_, document)| document.clone()),
        }
    }

    /// The built-in scenario or the recording that this is, unedited.
    pub(super) fn shipped_name(&self) -> Option<&'static str> {
        self.builtin_name().or_else(|| {
            let (name, _) = recordings()
                .iter()
                .find(|(_, recording)| recording.setup == self.setup)?;
            Some(*name)
        })
    }
}
