//! The plan's editor: a textarea over a coloured copy of its text.

mod backdrop;
mod caret;
mod completions;
mod plan_editor;

pub use caret::select_span;
pub use plan_editor::PlanEditor;
