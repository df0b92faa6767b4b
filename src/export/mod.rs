//! Files made from a lane. Whatever the user typed stays text in each of them.

mod diagram;
mod files;
mod markdown;
mod ranking;
mod svg;

pub use diagram::{dot, mermaid};
pub use files::{LANE_EXPORTS, LaneExport, PLAN_EXPORTS, PlanExport, file_name};
pub use markdown::markdown;
pub use ranking::ranking_csv;
pub use svg::svg;
