//! A learner's progress through the open lesson.

use super::state::Session;
use crate::course::{Attempt, Standing};

impl Session {
    pub(super) fn update_standing(&mut self, change: impl FnOnce(&mut Standing)) {
        let name = self.work().name.clone();
        self.progress = self
            .library
            .update_progress(|progress| change(progress.0.entry(name).or_default()));
    }

    pub(super) fn note_watching(&mut self) {
        let is_at_end = !self.awaits_prediction() && self.moment() == self.last_moment();
        if is_at_end && self.lesson().is_some_and(|state| !state.standing.watched) {
            self.update_standing(|standing| standing.watched = true);
        }
    }

    pub(super) fn enter_world(&mut self, world: usize) {
        let was_at_end = self.moment() == self.last_moment();
        let answers = self.progress.of(&self.work().name).answers_in(world);
        self.open.work.enter_world(world, answers);
        self.save(&self.setup().clone());
        self.try_faults(Vec::new());
        self.go_to(if was_at_end && !self.comparison().is_waiting() {
            self.last_moment()
        } else {
            0
        });
    }

    pub(super) fn check_lesson(&mut self) {
        let Some(mut state) = self.lesson() else {
            return;
        };
        state
            .standing
            .set_answers(state.world, self.setup().answers.clone());
        let attempt = Attempt {
            scenario: &self.setup().scenario,
            answers: &state.standing.answers,
        };
        let complaints = state.lesson.complaints(&attempt);
        self.update_standing(|standing| standing.solved |= complaints.is_empty());
        self.open.complaints = Some(complaints);
    }
}
