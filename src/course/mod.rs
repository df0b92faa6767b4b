//! Lessons as data, the checks that decide them, and a learner's progress.

mod check;
mod progress;
mod reading;

pub use check::Check;
pub use progress::{Progress, Standing};
pub use reading::{Recipe, lesson_from, lessons};

use crate::data::{Text, Value};
use crate::run::Input;
use crate::scenario::Scenario;
use serde::Deserialize;
use std::sync::Arc;

/// What a link may hide, and what a lesson may show, with the page's name for each.
pub const CONTROLS: [(&str, &str); 7] = [
    ("plan", "Editing the plan"),
    ("world", "World tab"),
    ("rules", "Rules tab"),
    ("switches", "Budget and switches"),
    ("break", "Break the world"),
    ("sweep", "Try every failure"),
    ("picker", "Other scenarios"),
];

/// A lesson may name these instead of the whole Rules tab.
pub const SETTINGS: [&str; 14] = [
    "preset",
    "decider",
    "critic",
    "replan_on",
    "budget",
    "memoize",
    "recheck_stale",
    "retries",
    "replan_on_transient",
    "todos",
    "briefing",
    "nudge",
    "attention",
    "reflect",
];

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lesson {
    version: u32,
    pub title: Text,
    pub order: u32,
    pub source: Text,
    pub text: Vec<Text>,
    pub show: Vec<Text>,
    pub question: Text,
    /// The right one is the first whose check holds at the start.
    pub choices: Vec<Check>,
    pub task: Text,
    pub hints: Vec<Text>,
    pub win: Vec<Check>,
    pub takeaway: Text,
    /// Never empty. The file's `scenario` and `worlds` are read into this.
    #[serde(skip)]
    pub worlds: Vec<(Text, Arc<Scenario>)>,
    /// The file as it was read, for links.
    #[serde(skip)]
    pub written: Value,
}

/// What the learner has made: the scenario on their bench, and their answers in each world.
pub struct Attempt<'a> {
    pub scenario: &'a Scenario,
    pub answers: &'a [Vec<Vec<Input>>],
}

impl Lesson {
    pub fn shows(&self, control: &str) -> bool {
        let names = |wanted: &str| self.show.iter().any(|shown| **shown == *wanted);
        match control {
            "rules" => names("rules") || SETTINGS.into_iter().any(names),
            _ => names(control) || SETTINGS.contains(&control) && names("rules"),
        }
    }

    /// A world with the parts that this lesson lets the learner edit taken from theirs. Nothing else can help them.
    pub fn world_with(&self, world: usize, theirs: &Scenario) -> Scenario {
        let mut scenario = Scenario::clone(&self.worlds[world].1);
        if self.shows("plan") {
            scenario.plan = theirs.plan.clone();
        }
        if self.shows("rules") || self.shows("switches") {
            scenario.lanes.clone_from(&theirs.lanes);
        }
        if self.shows("world") {
            (scenario.records, scenario.tools, scenario.facts) = (
                theirs.records.clone(),
                theirs.tools.clone(),
                theirs.facts.clone(),
            );
        }
        if self.shows("world") || self.shows("break") {
            scenario.changes.clone_from(&theirs.changes);
            scenario.drop_orphaned_changes();
        }
        scenario
    }

    pub fn right_choice(&self) -> Option<usize> {
        self.choices
            .iter()
            .position(|choice| choice.complaint(&self.worlds[0].1, &[]).is_none())
    }

    /// What is still wrong: at most one thing for each world. Empty when the lesson is won.
    pub fn complaints(&self, attempt: &Attempt) -> Vec<String> {
        let first = |(number, (title, _)): (usize, &(Text, Arc<Scenario>))| {
            let world = self.world_with(number, attempt.scenario);
            let answers = attempt.answers.get(number).map_or(&[][..], Vec::as_slice);
            let mut checks = self
                .win
                .iter()
                .filter(|check| check.world.is_none_or(|only| only == number + 1));
            let complaint = checks.find_map(|check| check.complaint(&world, answers))?;
            Some((title.clone(), complaint))
        };
        let found: Vec<(Text, String)> = self.worlds.iter().enumerate().filter_map(first).collect();
        match &found[..] {
            [(_, same), others @ ..]
                if found.len() == self.worlds.len()
                    && others.iter().all(|(_, other)| other == same) =>
            {
                vec![same.clone()]
            }
            _ => found
                .into_iter()
                .map(|(title, complaint)| format!("{title}: {complaint}"))
                .collect(),
        }
    }
}
