//! The parts of a plan's text that were not understood.

use crate::data::{Span, Text};

#[derive(Clone, Debug, PartialEq)]
pub struct Unread {
    pub kind: UnreadKind,
    pub span: Span,
    pub text: Text,
    /// The id of the step that it belongs to.
    pub step: Option<Text>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum UnreadKind {
    /// Lines among the steps, or lines that look like steps.
    Lines,
    /// A key of no known meaning, whose value names a step.
    Key,
    /// It looks like a reference, in a spelling that is not known.
    Reference,
    /// Words about the order of steps.
    Dependency,
    ArgumentsWithoutTool,
    InnerSteps,
    OtherPlan,
    /// Why the block does not parse.
    BrokenBlock(String),
    AfterTheEnd,
}
