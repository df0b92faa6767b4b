//! Words and pictures derived from traces, as plain data. Nothing here knows of the browser.

mod agent_view;
mod caption;
mod caption_part;
mod cards;
mod changes;
mod comparison;
mod lane;
pub mod layout;
mod look;
mod phrases;
mod plain;
mod policy_words;
mod remarks;
mod rows;
mod score;
mod summary;
mod text;
mod verdict_words;

pub use agent_view::{Angle, Checklist, ContextLine, Speaker, Task, angles, context};
pub use caption::{Caption, moment_label};
pub use cards::{Card, LevelSummary, cards, level_summaries};
pub use changes::{Arrival, Marker, describe, markers};
pub use comparison::{Anchor, Comparison};
pub use lane::Lane;
pub use look::Look;
pub use phrases::{call_text, done_when, spoken};
pub use plain::plain_steps;
pub use policy_words::{explanation, tagline};
pub use rows::{Reason, Row, Swap};
pub use score::{SCORES, WASTED};
pub use summary::{Entry, Summary};
pub use text::{level_line, trace_line, trace_text};
