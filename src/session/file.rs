//! Tells what kind of file some text is, and reads it.

use super::document::Document;
use crate::course::Progress;
use crate::data::{Cursor, Node, ParseError, Table, read_document};
use crate::formats;
use crate::scenario::{is_registry, registry_from};
use crate::world::Tool;

#[derive(Clone, Debug, PartialEq)]
pub enum File {
    Document(Document),
    Progress(Progress),
    Tools(Table<Tool>),
    Plan(String),
}

impl File {
    pub fn read(text: &str) -> Result<Self, ParseError> {
        let is_ours = |document: &Node| {
            let has = |key: &&str| document.get(key).is_some();
            has(&"extends")
                || ["records", "scenario", "lanes", "win"].iter().any(has)
                || has(&"version") && !has(&"steps") && !is_registry(document)
        };
        match read_document(text) {
            Ok(document) if document.get("progress").is_some() && is_ours(&document) => {
                Progress::from_document(&document)
                    .map(Self::Progress)
                    .map_err(|error| error.locate(text, &document))
            }
            Ok(document) if is_ours(&document) => Document::from_node(&document)
                .map(Self::Document)
                .map_err(|error| error.locate(text, &document)),
            Ok(document) if is_registry(&document) => Self::read_tools(text).map(Self::Tools),
            // A broken scenario holds a plan, which must not be taken for the whole.
            Err(error)
                if [
                    "\"version\"",
                    "\"extends\"",
                    "\"records\"",
                    "\"properties\"",
                ]
                .iter()
                .any(|key| text.contains(key)) =>
            {
                Err(error)
            }
            _ if text.trim().is_empty() => Err(ParseError::new("It is empty.")),
            _ => formats::read(text).map(|_| {
                Self::Plan(
                    text.trim_start_matches('\u{feff}')
                        .replace("\r\n", "\n")
                        .replace('\r', "\n"),
                )
            }),
        }
    }

    /// Definitions copied from code may start with `tools =`.
    pub fn read_tools(text: &str) -> Result<Table<Tool>, ParseError> {
        let at = text
            .find(['[', '{'])
            .filter(|&at| text[..at].trim_end().ends_with('='))
            .unwrap_or(0);
        let document = Cursor {
            at,
            allows_long_values: true,
            ..Cursor::new(text)?
        }
        .last_literal()?;
        registry_from(&document).map_err(|error| error.locate(text, &document))
    }
}
