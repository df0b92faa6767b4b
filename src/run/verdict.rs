//! How a run ended, and why.

use crate::data::{Text, Value};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Complete,
    Incomplete,
    Wrong,
    Rejected,
    GaveUp,
    Stopped,
}

impl Outcome {
    pub const ALL: [Self; 6] = [
        Self::Complete,
        Self::Incomplete,
        Self::Wrong,
        Self::Rejected,
        Self::GaveUp,
        Self::Stopped,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Incomplete => "incomplete",
            Self::Wrong => "wrong",
            Self::Rejected => "rejected",
            Self::GaveUp => "gave up",
            Self::Stopped => "stopped",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub outcome: Outcome,
    /// `None` when the plan ran to its end.
    pub halt: Option<Halt>,
    /// One for each field that the goal asks for in this world.
    pub claims: Vec<Claim>,
    /// Actions that should not have happened, by their position in the results.
    pub harms: Vec<(usize, Flaw)>,
}

/// Why a run ended before its plan did.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    Rejected,
    /// `circle` holds the keys of a loop of replacements, if the run met one.
    OutOfBudget {
        circle: Vec<Text>,
    },
    Limit(&'static str),
    /// The decider said that the goal was reached.
    Done,
    Stopped(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    /// A position in the goal's fields.
    pub field: usize,
    /// A position in the results, or why there is none.
    pub result: Result<usize, Gap>,
    pub flaw: Option<Flaw>,
}

/// Why a field has no value. The text is a step's id.
#[derive(Clone, Debug, PartialEq)]
pub enum Gap {
    NoStep,
    Failed(Text),
    Declined(Text),
    NeverRan(Text),
    /// The step succeeded, but was not made from these source fields or, with none, was about something else.
    Unrelated(Text, Vec<usize>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    /// `right` is the record now in force, if there is one.
    OtherRecord {
        about: Text,
        right: Option<Text>,
    },
    /// The world has changed since the value was read.
    Outdated {
        now: Option<Value>,
    },
    Miscalculated {
        expected: Option<Value>,
    },
    /// Made from a value of this field that is not the true one.
    BadSource {
        field: usize,
    },
    /// A position in the goal's forbidden actions.
    Forbidden(usize),
    /// An action taken on results about this record, which turned out to be retired.
    StaleAction(Text),
    RepeatedAction,
}
