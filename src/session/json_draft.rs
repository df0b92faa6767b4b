//! The scenario as JSON. Text that cannot be read has no effect, and is kept until it can.

use super::state::Session;
use crate::data::{ParseError, to_pretty_json};
use crate::editing::{Edit, Refusal};
use crate::scenario;

#[derive(Clone, Debug, PartialEq)]
pub struct JsonDraft {
    pub text: String,
    pub error: Option<ParseError>,
}

impl Session {
    pub fn scenario_json(&self) -> JsonDraft {
        match self.library.json_draft(&self.work().name) {
            Some(text) => JsonDraft {
                error: scenario::read(&text).err(),
                text,
            },
            None => JsonDraft {
                text: to_pretty_json(&self.setup().scenario),
                error: None,
            },
        }
    }

    /// With no text, the draft is given up.
    pub(super) fn type_json(&mut self, text: Option<&str>, at_ms: f64) -> Result<(), Refusal> {
        let (name, read) = (self.work().name.clone(), text.map(scenario::read));
        self.library
            .set_json_draft(&name, text.filter(|_| matches!(read, Some(Err(_)))));
        match read {
            Some(Ok(scenario)) => self.edit(Edit::Replace(Box::new(scenario)), Some(at_ms)),
            _ => Ok(()),
        }
    }
}
