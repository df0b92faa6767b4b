//! `replan.mark`.

use super::attempt::Attempt;
use super::reading::lesson_in_a_course;
use super::syllabus::Entry;
use engine::data::{Node, ParseError, SchemaError};
use serde::Serialize;
use std::sync::Arc;

#[derive(Debug, Serialize)]
pub struct MarkReport {
    pub passed: bool,
    pub reasons: Vec<String>,
}

pub fn mark(lesson: Option<&Node>, work: Option<&Node>) -> Result<MarkReport, ParseError> {
    let node = lesson.ok_or_else(|| SchemaError::new("name a lesson, such as “budget”"))?;
    let lesson = match node.as_text() {
        Some(name) => Entry::builtin(name)?.lesson,
        None => Arc::new(lesson_in_a_course(node).map_err(|error| error.within("lesson"))?),
    };
    if lesson.is_lab() {
        return Err(ParseError::new(
            "This lesson is a lab, and code runs only on a press. Mark it under “Teach your own course”.",
        ));
    }
    let work = work
        .map(Attempt::from_node)
        .transpose()
        .map_err(|error| error.within("work"))?;
    let failed = lesson.failed_checks(&work.unwrap_or_default());
    Ok(MarkReport {
        passed: failed.is_empty(),
        reasons: lesson.reasons(&failed),
    })
}
