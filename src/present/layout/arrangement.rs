//! How the two lanes use the room that they have. It is the same at every moment, so that nothing jumps.

use super::columns::{Columns, Size};
use crate::present::comparison::Comparison;

// All in em.
const NARROWEST_PAIR: f64 = 42.0;
const CAPTION_HEIGHT: f64 = 5.5;
/// A lane's heading and its counts.
const FRAME_HEIGHT: f64 = 5.2;
const SHORTEST_TRACE: f64 = 6.5;
const CHECKLIST_HEIGHT: f64 = 10.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Arrangement {
    /// One lane above the other.
    pub is_stacked: bool,
    /// Otherwise the graph is drawn as rows.
    pub has_columns: bool,
    /// There is room for the trace under the columns. Otherwise it is a tab away.
    pub fits_columns_and_trace: bool,
    /// Likewise under a checklist or an agent's context.
    pub fits_list_and_trace: bool,
}

impl Arrangement {
    /// `stage` holds the caption and both lanes.
    pub fn new(stage: Size, comparison: &Comparison) -> Self {
        let lanes = comparison.sides().len() as f64;
        let is_stacked = lanes > 1.0 && stage.width < NARROWEST_PAIR;
        let (across, down) = if is_stacked {
            (1.0, lanes)
        } else {
            (lanes, 1.0)
        };
        let (width, height) = (
            stage.width / across - 1.0,
            (stage.height - CAPTION_HEIGHT) / down - FRAME_HEIGHT,
        );
        let needs = comparison
            .lanes
            .each_ref()
            .map(|lane| Columns::room_for(lane));
        let columns_fit = |spare: f64| {
            needs.iter().all(|need| {
                need.is_some_and(|need| need.width <= width && need.height + spare <= height)
            })
        };
        Self {
            is_stacked,
            has_columns: columns_fit(0.0),
            fits_columns_and_trace: columns_fit(SHORTEST_TRACE),
            fits_list_and_trace: CHECKLIST_HEIGHT + SHORTEST_TRACE <= height,
        }
    }
}
