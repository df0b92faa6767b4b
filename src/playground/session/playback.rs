//! Moving along the timeline, and looking at a fault without keeping it.

use super::command::Command;
use super::document::write_moment;
use super::edit::Edit;
use super::state::Session;
use crate::storage::keys;
use crate::widgets::typed::EditError;
use engine::narration::moment_label;
use engine::scenario::Side;
use engine::world::Change;

/// Where a timeline stands, as its controls show it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Position {
    pub moment: usize,
    pub last: usize,
    /// A run that waits is not over, so its track goes on.
    pub goes_on: bool,
    pub first_difference: Option<usize>,
    pub label: String,
    pub is_playing: bool,
    pub is_asking: bool,
    pub can_go_back: bool,
    pub can_go_on: bool,
}

/// Hands Next and Back to a feature, such as a talk, until another document is opened.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clicker {
    /// The press that waits for the feature.
    pub pressed: Option<Command>,
    pub can_go_back: bool,
    pub can_go_on: bool,
}

impl Session {
    pub fn position(&self) -> Position {
        let (comparison, moment) = (self.comparison(), self.moment());
        let clicker = self.open.clicker.as_ref();
        Position {
            moment,
            last: self.last_moment(),
            goes_on: comparison.is_waiting(),
            // The future is hidden until it is reached.
            first_difference: comparison.first_difference.filter(|&at| at <= moment),
            label: moment_label(comparison, moment),
            is_playing: self.is_playing(),
            is_asking: self.is_asking(),
            can_go_back: clicker.map_or(moment > 0, |clicker| clicker.can_go_back),
            can_go_on: clicker.map_or(moment < self.last_moment(), |clicker| clicker.can_go_on),
        }
    }

    pub fn set_clicker(&mut self, clicker: Clicker) {
        self.open.clicker = Some(clicker);
    }

    pub fn clicker_mut(&mut self) -> Option<&mut Clicker> {
        self.open.clicker.as_mut()
    }

    /// Next or Back.
    pub(super) fn step(&mut self, command: Command) {
        match (&mut self.open.clicker, command) {
            (Some(clicker), command) => clicker.pressed = Some(command),
            (None, Command::Next) => self.go_to(self.moment() + 1),
            (None, _) => self.go_to(self.moment().saturating_sub(1)),
        }
    }

    /// Goes to a moment, and makes it the one that Reset returns to.
    pub fn start_at(&mut self, moment: usize) {
        self.go_to(moment);
        self.open.work.source.moment = self.comparison().anchor(self.moment());
    }

    pub fn go_to(&mut self, moment: usize) {
        self.open.timeline.is_playing = false;
        self.move_to(moment);
    }

    pub(super) fn move_to(&mut self, moment: usize) {
        if !self.is_held() {
            self.open
                .timeline
                .move_to(moment, &self.open.analysis.comparison);
            self.save_moment();
        }
    }

    pub(super) fn play(&mut self) {
        let is_over = self.comparison().is_over_at(self.moment());
        self.open.timeline.is_playing = !self.is_held();
        self.move_to(if is_over { 0 } else { self.moment() + 1 });
    }

    pub(super) fn save_moment(&mut self) {
        if self.trial().is_empty() {
            let anchor = self.comparison().anchor(self.moment());
            self.storage
                .set(&keys::moment(&self.open.work.name), &write_moment(anchor));
        }
    }

    pub fn try_faults(&mut self, faults: Vec<Change>) {
        let first_call = faults.iter().filter_map(|fault| fault.timing.call()).min();
        self.open.trial = faults;
        self.open.refresh();
        self.open.earlier = Default::default();
        if let Some(call) = first_call {
            self.go_to(self.comparison().moment_before_call(call));
        }
    }

    pub(super) fn keep_trial(&mut self) -> Result<(), EditError> {
        let changes = self.comparison().lanes[Side::Left].scenario.changes.clone();
        self.try_faults(Vec::new());
        self.edit(Edit::SetChanges(changes), None)
    }
}
