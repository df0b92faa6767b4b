//! A lane's executor as Python: the listing in the Code tab, and a file that runs.
//!
//! The Python itself is in `source/`, where it is linted and type-checked as it stands.

mod coverage;
mod features;
mod file;
mod highlight;
mod lane_data;
mod listing;
mod literal;
mod spelling;
mod template;

pub use coverage::Uncovered;
pub use file::file;
pub use highlight::{Token, tokens};
pub use listing::{Difference, Line, Listing};
