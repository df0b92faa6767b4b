//! A file that was chosen or dropped, and the two kinds that the playground opens itself: scenarios and plans.

use super::document::Document;
use super::edit::Edit;
use super::notice::Notice;
use super::permissions::Control;
use super::state::Session;
use engine::data::{
    Node, Pace, ParseError, Shape, at_once, check_document_size, is_space, read_paced_document,
};
use engine::formats;

/// Keys that Replan's own files have, and a plan does not.
const OUR_KEYS: [&str; 8] = [
    "extends", "records", "scenario", "lanes", "win", "remedies", "lessons", "learner",
];

pub struct OpenedFile {
    pub name: String,
    pub text: String,
    /// The text as JSON, read once for all who look at the file.
    pub json: Result<Node, ParseError>,
}

impl OpenedFile {
    pub fn new(name: &str, text: String) -> Self {
        at_once(|pace| Self::read(name, text, pace))
    }

    pub async fn read(name: &str, text: String, pace: Pace<'_>) -> Self {
        Self {
            name: name.into(),
            json: read_paced_document(&text, pace).await,
            text,
        }
    }

    /// The file's JSON, if it is in one of Replan's own formats.
    pub fn ours(&self) -> Option<&Node> {
        self.json.as_ref().ok().filter(|json| {
            let is_an_object = |key| {
                json.get(key)
                    .is_some_and(|inner| matches!(inner.shape, Shape::Object(_)))
            };
            let has_a_world =
                json.get("version").is_some() && (is_an_object("tools") || is_an_object("goal"));
            let has_our_key = OUR_KEYS
                .iter()
                .chain(&["progress"])
                .any(|key| json.get(key).is_some());
            json.get("steps").is_none() && (has_a_world || has_our_key)
        })
    }

    /// `None` if it is to be read as a plan.
    fn document(&self) -> Option<Result<Document, ParseError>> {
        let text = &self.text;
        match &self.json {
            Ok(json) => {
                let read = || Document::from_node(json).map_err(|error| error.locate(text, json));
                match json.get("version") {
                    _ if self.ours().is_some() => Some(read()),
                    Some(_) => {
                        Some(read()).filter(|read| read.is_ok() || formats::read(text).is_err())
                    }
                    None => None,
                }
            }
            // A broken scenario holds a plan, which must not be taken for the whole.
            Err(error) => {
                let is_ours = starts_as_json(text)
                    && OUR_KEYS
                        .iter()
                        .any(|key| text.contains(&format!("\"{key}\"")));
                (is_ours || check_document_size(text).is_err()).then(|| Err(error.clone()))
            }
        }
    }
}

impl Session {
    /// Opens a scenario or saved work, or else makes the file's text the plan.
    pub fn open_scenario_or_plan(&mut self, file: &OpenedFile) -> Result<(), ParseError> {
        if let Some(document) = file.document() {
            self.open_file(document?);
            return Ok(());
        }
        formats::read(&file.text)?;
        self.require(Control::Plan)?;
        let plan = file
            .text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let replaces = **self.plan_text() != *plan;
        self.edit(Edit::SetPlan(plan.into()), None)
            .map_err(|error| ParseError::new(error.to_string()))?;
        self.notice = replaces.then(|| {
            Notice::warning(format!(
                "{} has replaced the plan. Undo brings yours back.",
                file.name
            ))
        });
        Ok(())
    }

    /// Refuses a file that would change what the visitor may not edit.
    pub fn require(&self, control: Control) -> Result<(), ParseError> {
        if self.permissions().has(control) {
            Ok(())
        } else {
            Err(ParseError::new(
                "That cannot be edited here. Choose a scenario first.",
            ))
        }
    }
}

fn starts_as_json(text: &str) -> bool {
    let start = text.trim_start_matches(is_space).trim_start_matches('`');
    start
        .trim_start_matches("json")
        .trim_start()
        .starts_with('{')
}
