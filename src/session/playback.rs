//! Moving along the timeline, and looking at a fault without keeping it.

use super::state::Session;
use crate::present::moment_label;
use crate::scenario::Side;
use crate::world::Change;

/// The timeline of what is on the screen: the lanes, or a log.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub moment: usize,
    pub last: usize,
    /// A run that waits is not over, so its track goes on.
    pub goes_on: bool,
    pub first_difference: Option<usize>,
    pub label: String,
    pub is_playing: bool,
    pub is_asking: bool,
}

impl Session {
    pub fn position(&self) -> Position {
        match &self.viewing {
            Some(viewing) => Position {
                moment: viewing.moment,
                last: viewing.pair().last_moment(),
                goes_on: false,
                first_difference: viewing.pair().first_difference(),
                label: viewing.pair().caption(viewing.moment).headline,
                is_playing: viewing.is_playing,
                is_asking: false,
            },
            None => Position {
                moment: self.moment(),
                last: self.last_moment(),
                goes_on: self.comparison().is_waiting(),
                // The future is hidden until it is reached. A log has none.
                first_difference: self
                    .comparison()
                    .first_difference
                    .filter(|&at| at <= self.moment()),
                label: moment_label(self.comparison(), self.moment()),
                is_playing: self.is_playing(),
                is_asking: self.is_asking(),
            },
        }
    }

    pub(super) fn go_to(&mut self, moment: usize) {
        self.open.timeline.is_playing = false;
        self.move_to(moment);
    }

    pub(super) fn move_to(&mut self, moment: usize) {
        if !self.awaits_prediction() {
            self.open
                .timeline
                .move_to(moment, &self.open.analysis.comparison);
            self.save_moment();
        }
    }

    pub(super) fn play(&mut self) {
        let is_over = self.comparison().is_over_at(self.moment());
        self.open.timeline.is_playing = !self.awaits_prediction();
        self.move_to(if is_over { 0 } else { self.moment() + 1 });
    }

    pub(super) fn save_moment(&mut self) {
        if self.trial().is_empty() {
            let anchor = self.comparison().anchor(self.moment());
            self.library.save_moment(&self.open.work.name, anchor);
        }
    }

    pub(super) fn try_faults(&mut self, faults: Vec<Change>) {
        let first_call = faults.iter().filter_map(|fault| fault.timing.call()).min();
        self.open.trial = faults;
        self.open.refresh();
        self.open.earlier = Default::default();
        if let Some(call) = first_call {
            self.go_to(self.comparison().moment_before_call(call));
        }
    }

    pub(super) fn keep_trial(&mut self) {
        let changes = self.comparison().lanes[Side::Left].scenario.changes.clone();
        self.try_faults(Vec::new());
        self.change_setup(|setup| setup.scenario_mut().changes = changes);
    }
}
