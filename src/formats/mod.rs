//! Text to plan and back. Spans point into the text as it was typed.

mod edit;
pub mod highlight;
mod hugginggpt;
mod json;
mod json_step;
pub mod lines;
mod lists;
mod llmcompiler;
mod nestful;
mod placeholders;
mod rewoo;
mod scan;
mod search;
mod syntax;
mod taskbench;

pub use edit::apply;

use crate::data::{Cursor, ParseError, Span, Table, limits, words};
use crate::plan::{Plan, Step, reference};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Lines,
    Json,
    Rewoo,
    LlmCompiler,
    HuggingGpt,
    TaskBench,
    Nestful,
    Todos,
    StepList,
}

impl Format {
    /// Its name in the API, and on the page.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Lines => ("lines", "lines"),
            Self::Json => ("json", "JSON"),
            Self::Rewoo => ("rewoo", "ReWOO"),
            Self::LlmCompiler => ("llmcompiler", "LLMCompiler"),
            Self::HuggingGpt => ("hugginggpt", "HuggingGPT"),
            Self::TaskBench => ("taskbench", "TaskBench"),
            Self::Nestful => ("nestful", "NESTFUL"),
            Self::Todos => ("todos", "a todo list"),
            Self::StepList => ("steplist", "a list of steps"),
        }
    }

    /// Only our two notations are written, so any other format gives lines.
    pub fn write(self, plan: &Plan) -> String {
        if self == Self::Json {
            json::write(plan)
        } else {
            lines::write(plan)
        }
    }

    fn write_step(self, step: &Step) -> String {
        if self == Self::Json {
            json::write_step(step)
        } else {
            lines::write_step(step)
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub plan: Plan,
    pub format: Format,
    /// What was unwrapped or ignored.
    pub notes: Vec<String>,
    /// Where a first step would go. `None` unless the text is in one of our notations and can be edited in place.
    opening: Option<usize>,
}

/// Text that is valid in one of our notations is read as such. Only other text is searched for a plan.
pub fn read(text: &str) -> Result<Reading, ParseError> {
    let mut cursor = Cursor::new(text)?;
    cursor.skip_space();
    let strict = match cursor.peek() {
        Some('[' | '{') => cursor
            .last_literal()
            .map(|document| json::read(&cursor, &document)),
        _ => lines::read(cursor, false).map(Ok),
    };
    let mut reading = match strict {
        Ok(reading) => reading?,
        Err(error) => search::search(text, error)?,
    };
    placeholders::resolve(&mut reading);
    Ok(reading)
}

impl Reading {
    fn of(format: Format) -> Self {
        Self {
            format,
            ..Self::default()
        }
    }

    pub fn is_ours(&self) -> bool {
        self.opening.is_some()
    }

    fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.into());
        }
    }

    fn note_liberties(&mut self, cursor: &Cursor) {
        if !cursor.liberties.is_empty() {
            self.note(&format!("Allowed {}.", words::list(&cursor.liberties)));
        }
    }

    fn push(&mut self, text: &str, mut step: Step) -> Result<(), ParseError> {
        if self.plan.steps.len() == limits::STEPS {
            return Err(ParseError::at(
                text,
                step.source.whole,
                "The plan has more than the limit of 10,000 steps.",
            ));
        }
        // JSON writes an unnamed argument under its position, so a name cannot be one.
        let count = step.args.len();
        let is_position = |name: &str| name.parse::<usize>().is_ok_and(|position| position < count);
        if step.args.iter().any(|arg| arg.name.is_none())
            && step
                .args
                .iter()
                .any(|arg| arg.name.as_deref().is_some_and(is_position))
        {
            return Err(ParseError::at(
                text,
                step.source.args,
                "An argument is named by a number that is also a position. Rename it.",
            ));
        }
        for (position, arg) in step.args.iter_mut().enumerate() {
            arg.name.take_if(|name| **name == position.to_string());
        }
        note_references(text, step.source.args, &mut step.source.mentions);
        self.plan.steps.push(Arc::new(step));
        Ok(())
    }
}

fn note_references(text: &str, args: Span, mentions: &mut Table<Span>) {
    for mention in reference::mentions(&text[args.range()], &|_| false) {
        let span = Span::new(
            args.start + mention.span.start,
            args.start + mention.span.end,
        );
        mentions.entry(mention.id.into()).or_insert(span);
    }
}
