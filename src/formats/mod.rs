//! Text to plan and back. Spans point into the text as it was typed.

mod edit;
pub mod highlight;
mod json;
pub mod lines;

pub use edit::apply;

use crate::data::{Cursor, Problem, Span, Table, limits};
use crate::plan::{Plan, Step, reference};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Lines,
    Json,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Json => "json",
        }
    }

    pub fn write(self, plan: &Plan) -> String {
        match self {
            Self::Lines => lines::write(plan),
            Self::Json => json::write(plan),
        }
    }

    fn write_step(self, step: &Step) -> String {
        match self {
            Self::Lines => lines::write_step(step),
            Self::Json => json::write_step(step),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub plan: Plan,
    pub format: Format,
    /// What was unwrapped or ignored.
    pub notes: Vec<String>,
    /// Where a first step would go.
    opening: usize,
}

pub fn read(text: &str) -> Result<Reading, Problem> {
    let mut cursor = Cursor::new(text)?;
    cursor.skip_space();
    if matches!(cursor.peek(), Some('[' | '{')) { json::read(cursor) } else { lines::read(cursor) }
}

impl Reading {
    fn push(&mut self, text: &str, mut step: Step) -> Result<(), Problem> {
        if self.plan.steps.len() == limits::STEPS {
            return Err(Problem::at(text, step.source.whole, "The plan has more than the limit of 10,000 steps."));
        }
        note_references(text, step.source.args, &mut step.source.mentions);
        self.plan.steps.push(Arc::new(step));
        Ok(())
    }
}

fn note_references(text: &str, args: Span, mentions: &mut Table<Span>) {
    for mention in reference::mentions(&text[args.range()], &|_| false) {
        let span = Span::new(args.start + mention.span.start, args.start + mention.span.end);
        mentions.entry(mention.id.into()).or_insert(span);
    }
}
