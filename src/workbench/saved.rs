//! The versioned form in which work is kept between visits, saved to a file, and packed into a link.

use super::Setup;
use crate::course::{self, Lesson};
use crate::data::{Node, ParseError, SchemaError, Text, from_node, read_document, to_json};
use crate::present::Anchor;
use crate::run::Input;
use crate::scenario::{self, VERSION};
use serde::Deserialize;
use std::sync::Arc;

/// Something to open: work as it stood, or a lesson.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub setup: Setup,
    pub moment: Anchor,
    pub hide: Vec<Text>,
    pub present: bool,
    pub lesson: Option<Arc<Lesson>>,
}

impl Document {
    pub fn of(setup: Setup) -> Self {
        Self {
            setup,
            moment: Anchor::default(),
            hide: Vec::new(),
            present: false,
            lesson: None,
        }
    }

    pub fn of_lesson(lesson: Arc<Lesson>) -> Self {
        Self {
            lesson: Some(lesson.clone()),
            ..Self::of(Setup::of(lesson.worlds[0].1.clone()))
        }
    }

    pub fn title(&self) -> &str {
        match self
            .lesson
            .as_ref()
            .map_or(&self.setup.scenario.title, |lesson| &lesson.title)
            .trim()
        {
            "" => "Untitled",
            title => title,
        }
    }

    /// The same whenever the same thing is opened, whatever the moment, so that edits to it are found again.
    pub fn name(&self) -> Text {
        let content = Self {
            moment: Anchor::default(),
            ..self.clone()
        }
        .write();
        format!("opened-{:08x}", crate::run::hash(&[&content])).into()
    }

    /// Only an unedited built-in goes by its name, so edited work opens the same after the built-ins change.
    pub fn write(&self) -> String {
        if let Some(lesson) = &self.lesson {
            return lesson.written.json();
        }
        let scenario = match scenario::builtins()
            .iter()
            .find(|(_, original)| *original == self.setup.scenario)
        {
            Some((name, _)) => to_json(name),
            None => to_json(&self.setup.scenario),
        };
        let fields = [
            ("scenario", Some(scenario)),
            ("answers", Some(to_json(&self.setup.answers[..]))),
            (
                "drafts",
                (!self.setup.drafts.is_empty()).then(|| to_json(&self.setup.drafts)),
            ),
            (
                "moment",
                (self.moment != Anchor::default()).then(|| to_json(&self.moment)),
            ),
            ("hide", (!self.hide.is_empty()).then(|| to_json(&self.hide))),
            ("present", self.present.then(|| "true".into())),
        ];
        let fields: String = fields
            .into_iter()
            .filter_map(|(name, json)| Some(format!(r#","{name}":{}"#, json?)))
            .collect();
        format!(r#"{{"version":{VERSION}{fields}}}"#)
    }

    /// Reads a lesson, saved work or a scenario file.
    pub fn read(text: &str) -> Result<Self, ParseError> {
        let document = read_document(text)?;
        Self::from_node(&document).map_err(|error| error.locate(text, &document))
    }

    pub fn from_node(document: &Node) -> Result<Self, SchemaError> {
        if ["win", "task", "worlds"]
            .iter()
            .any(|key| document.get(key).is_some())
        {
            return Ok(Self::of_lesson(Arc::new(course::lesson_from(document)?)));
        }
        let Some(scenario) = document.get("scenario") else {
            return Ok(Self::of(Setup::of(Arc::new(scenario::scenario_from(
                document,
            )?))));
        };
        scenario::check_version(document)?;
        let scenario =
            Arc::new(scenario::scenario_from(scenario).map_err(|error| error.within("scenario"))?);
        let mut answers = optional::<Vec<Vec<Input>>>(document, "answers")?.into_iter();
        let mut drafts: Vec<Text> = optional(document, "drafts")?;
        drafts.truncate(crate::data::limits::ATTEMPTS);
        let setup = Setup {
            scenario,
            answers: [(); 2].map(|()| answers.next().unwrap_or_default()),
            drafts,
        };
        let (moment, hide, present) = (
            optional(document, "moment")?,
            optional(document, "hide")?,
            optional(document, "present")?,
        );
        Ok(Self {
            setup,
            moment,
            hide,
            present,
            lesson: None,
        })
    }
}

fn optional<'a, T: Deserialize<'a> + Default>(
    document: &'a Node,
    name: &str,
) -> Result<T, SchemaError> {
    document
        .get(name)
        .map_or(Ok(T::default()), from_node)
        .map_err(|error| error.within(name))
}

/// The moment is kept apart, so that stepping does not write the whole scenario again.
pub fn write_moment(moment: Anchor) -> String {
    format!(r#"{{"version":{VERSION},"moment":{}}}"#, to_json(&moment))
}

pub fn read_moment(text: &str) -> Option<Anchor> {
    let document = read_document(text).ok()?;
    scenario::check_version(&document)
        .and_then(|()| optional(&document, "moment"))
        .ok()
}
