//! What a visitor can do in the playground, and where each command is carried out.

use super::edit::Edit;
use super::history::History;
use super::state::Session;
use crate::widgets::typed::EditError;
use engine::data::Text;
use engine::run::Input;
use engine::scenario::Side;
use engine::world::Change;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// The address now has this fragment.
    Follow(String),
    /// A choice from the picker.
    Open(Text),
    /// Removes the open file or link from this browser.
    Delete,
    /// Another tab has written to the storage.
    Sync,

    Edit(Edit),
    /// An edit by a keystroke. Those close in time are undone together.
    Type {
        edit: Edit,
        at_ms: f64,
    },
    /// Does one more stage of the work that a long plan has left.
    Advance,
    Undo,
    Redo,
    Reset,
    Answer(Side, Input),
    ClearAnswers(Side),

    GoTo(usize),
    Next,
    Back,
    Play,
    Pause,
    /// The player's timer has fired.
    Tick,
    Present(bool),

    /// Shows the runs with these faults added, and saves nothing. With none, shows the scenario itself.
    Try(Vec<Change>),
    /// Makes the faults on trial part of the scenario.
    KeepTrial,
    DismissNotice,
}

impl Session {
    /// A refused command changes nothing.
    pub fn apply(&mut self, command: Command) -> Result<(), EditError> {
        match &command {
            Command::Advance => {}
            Command::Type {
                edit: Edit::SetPlan(_),
                ..
            } => self.open.pending = None,
            _ => self.finish_pending(),
        }
        match command {
            Command::Follow(fragment) if fragment == self.fragment => {}
            Command::Follow(fragment) => self.follow(&fragment),
            Command::Open(name) => self.open_by_name(&name),
            Command::Delete => self.delete(),
            Command::Sync => self.sync(),
            Command::Edit(edit) => self.edit(edit, None)?,
            Command::Type { edit, at_ms } => self.edit(edit, Some(at_ms))?,
            Command::Advance => self.advance(),
            Command::Undo => self.undo_or_redo(History::undo),
            Command::Redo => self.undo_or_redo(History::redo),
            Command::Reset => self.reset(),
            Command::Answer(side, input) => self.answer(side, input),
            Command::ClearAnswers(side) => self.change_setup(|setup| setup.answers[side].clear()),
            Command::GoTo(moment) => self.go_to(moment),
            Command::Next | Command::Back => self.step(command),
            Command::Play => self.play(),
            Command::Pause => self.open.timeline.is_playing = false,
            Command::Tick => self.move_to(self.moment() + 1),
            Command::Present(is_presenting) => self.is_presenting = is_presenting,
            Command::Try(faults) => self.try_faults(faults),
            Command::KeepTrial => self.keep_trial()?,
            Command::DismissNotice => self.notice = None,
        }
        self.report_unreadable();
        Ok(())
    }
}
