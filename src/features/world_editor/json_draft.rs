//! The scenario as JSON. Text that cannot be read has no effect, and is kept until it can.

use super::edit::WorldEdit;
use crate::playground::session::Session;
use crate::storage::keys;
use crate::widgets::typed::EditError;
use engine::data::{ParseError, to_pretty_json};
use engine::scenario;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

#[derive(Clone, Debug, PartialEq)]
pub struct JsonDraft {
    pub text: String,
    pub error: Option<ParseError>,
    /// A draft that was typed before the scenario's later edits, and so would undo them.
    pub outdated: Option<String>,
}

impl JsonDraft {
    pub fn of(session: &Session) -> Self {
        let (name, storage) = (&session.work().name, &session.storage);
        let present = to_pretty_json(&session.setup().scenario);
        let base = storage.get(&keys::json_draft_base(name));
        match storage.get(&keys::json_draft(name)) {
            Some(text) if base.is_none_or(|base| base == hash(&present)) => Self {
                error: scenario::read(&text).err(),
                text,
                outdated: None,
            },
            outdated => Self {
                text: present,
                error: None,
                outdated,
            },
        }
    }

    /// With no text, the draft is given up.
    pub fn type_in(
        session: &mut Session,
        text: Option<String>,
        at_ms: f64,
    ) -> Result<(), EditError> {
        let [key, base] =
            [keys::json_draft, keys::json_draft_base].map(|key| key(&session.work().name));
        session.storage.remove(&key);
        session.storage.remove(&base);
        let Some(text) = text else { return Ok(()) };
        match scenario::read(&text) {
            Ok(scenario) => session.edit(WorldEdit::Replace(Box::new(scenario)), Some(at_ms))?,
            Err(_) => {
                let present = hash(&to_pretty_json(&session.setup().scenario));
                session.storage.save(&base, present);
                session.storage.save(&key, text);
            }
        }
        Ok(())
    }
}

fn hash(json: &str) -> String {
    FxBuildHasher.hash_one(json).to_string()
}
