//! A log that is open in place of the scenario. It is only ever in memory.

use super::run::Log;
use super::steps::Pair;
use crate::playground::session::{Command, Position};
use engine::data::Text;
use engine::data::words::{clip, list};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct OpenLog {
    /// One file or two, each with its name.
    files: Vec<(Text, Arc<Log>)>,
    /// The runs of all the files.
    pub log: Arc<Log>,
    /// One run's position, or two.
    pub shown: Vec<usize>,
    pub moment: usize,
    is_playing: bool,
}

impl OpenLog {
    /// A log that is opened while another is on show joins it, beside the run in the first lane.
    pub fn new(name: &str, log: Log, on_show: Option<Self>) -> Self {
        let log = Arc::new(log);
        let mut open = Self {
            files: vec![(name.into(), log.clone())],
            log,
            shown: vec![0],
            moment: 0,
            is_playing: false,
        };
        if let Some(Self {
            mut files, shown, ..
        }) = on_show
        {
            let in_first = files[0].1.runs.len();
            let (file, run) = shown[0]
                .checked_sub(in_first)
                .map_or((0, shown[0]), |run| (1, run));
            let kept = files.swap_remove(file);
            open.shown = vec![run, kept.1.runs.len()];
            open.files.insert(0, kept);
            open.log = Arc::new(Log::joined(&open.files));
        }
        open
    }

    pub fn name(&self) -> String {
        list(self.files.iter().map(|(name, _)| clip(name, 60)))
    }

    pub fn formats(&self) -> String {
        let mut formats = Vec::from_iter(self.files.iter().map(|(_, log)| log.format.names().1));
        formats.dedup();
        list(formats)
    }

    pub fn pair(&self) -> Pair<'_> {
        Pair {
            log: &self.log,
            shown: &self.shown,
        }
    }

    pub fn position(&self) -> Position {
        let pair = self.pair();
        Position {
            moment: self.moment,
            last: pair.last_moment(),
            first_difference: pair.first_difference(),
            label: pair.caption(self.moment).headline,
            is_playing: self.is_playing,
            can_go_back: self.moment > 0,
            can_go_on: self.moment < pair.last_moment(),
            ..Position::default()
        }
    }

    pub fn show(&mut self, run: usize) {
        self.shown = vec![run];
        self.move_to(0, false);
    }

    /// Puts a run beside the first, or takes it away again.
    pub fn compare(&mut self, run: usize) {
        let was_shown = self.shown.contains(&run);
        self.shown.truncate(1);
        self.shown.extend((!was_shown).then_some(run));
        self.move_to(self.moment, false);
    }

    /// Carries out a command of the timeline. Any other would change a scenario that cannot be seen.
    pub fn apply(&mut self, command: &Command) {
        match *command {
            Command::GoTo(moment) => self.move_to(moment, false),
            Command::Next => self.move_to(self.moment + 1, false),
            Command::Back => self.move_to(self.moment.saturating_sub(1), false),
            Command::Play if self.moment == self.pair().last_moment() => self.move_to(0, true),
            Command::Play | Command::Tick => self.move_to(self.moment + 1, true),
            Command::Pause => self.is_playing = false,
            _ => {}
        }
    }

    fn move_to(&mut self, moment: usize, plays_on: bool) {
        let last = self.pair().last_moment();
        (self.moment, self.is_playing) = (moment.min(last), plays_on && moment < last);
    }
}
