//! Moving along the timeline, and looking at a fault without keeping it.

use super::state::Session;
use crate::scenario::Side;
use crate::world::Change;

impl Session {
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
