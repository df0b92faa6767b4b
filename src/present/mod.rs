//! Words and pictures derived from traces. Nothing here knows of the browser.

mod caption;
mod cards;
mod changes;
mod comparison;
mod deed;
mod habits;
mod lane;
pub mod layout;
mod plain;
mod rows;
mod score;
mod summary;
mod text;

pub use caption::Caption;
pub use cards::{Card, LevelSummary};
pub use changes::{Marker, describe};
pub use comparison::{Anchor, Comparison};
pub use habits::{Checklist, ContextLine};
pub use lane::{Lane, call_text};
pub use plain::plain_steps;
pub use rows::Row;
pub use score::{SCORES, WASTED};
pub use summary::{Entry, Summary};
pub use text::level_line;

use crate::data::words::clip;
use crate::run::Outcome;

/// How something went. The page gives each look a colour and an icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Plain,
    Good,
    Kept,
    Bad,
    Revised,
    Added,
    Stale,
    Blocked,
    Stopped,
    /// A budget ran out.
    Spent,
    Missing,
    Removed,
    /// The critic objects to the step.
    Flagged,
}

impl From<Outcome> for Look {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Complete => Self::Good,
            Outcome::Incomplete => Self::Bad,
            Outcome::Wrong => Self::Stale,
            Outcome::Rejected => Self::Blocked,
            Outcome::GaveUp => Self::Spent,
            Outcome::Stopped => Self::Stopped,
        }
    }
}

/// A step's id in a sentence: "E2", but "step 2".
fn step_name(id: &str) -> String {
    let prefix = if id.starts_with(|c: char| c.is_ascii_digit()) {
        "step "
    } else {
        ""
    };
    format!("{prefix}{}", clip(id, 30))
}

/// A field's name in a sentence.
pub fn spoken(name: &str) -> String {
    name.replace('_', " ")
}

/// A step's success criterion, as a sentence.
pub fn done_when(step: &crate::plan::Step) -> Option<String> {
    let criterion = step
        .done_when
        .as_ref()
        .filter(|text| !text.trim().is_empty())?;
    Some(crate::data::words::sentence(&format!(
        "Done when {}",
        clip(criterion, 160)
    )))
}
