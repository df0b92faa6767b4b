//! A lesson, and whether an attempt wins it.

use super::check::Check;
use super::offer::{Control, Offer, Offers};
use crate::data::{Text, Value};
use crate::run::Input;
use crate::scenario::Scenario;
use schemars::JsonSchema;
use serde::Deserialize;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Lesson {
    version: u32,
    pub title: Text,
    pub order: u32,
    pub source: Text,
    pub text: Vec<Text>,
    pub show: Vec<Offer>,
    pub question: Text,
    /// The right one is the first whose check holds at the start.
    pub choices: Vec<Check>,
    pub task: Text,
    pub hints: Vec<Text>,
    pub win: Vec<Check>,
    pub takeaway: Text,
    /// Never empty. The file's `scenario` and `worlds` are read into this.
    #[serde(skip)]
    pub worlds: Vec<LessonWorld>,
    /// The file as it was read, for links.
    #[serde(skip)]
    pub written: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LessonWorld {
    pub title: Text,
    pub scenario: Arc<Scenario>,
}

/// What the learner has made: their scenario, and their answers in each world and lane.
pub struct Attempt<'a> {
    pub scenario: &'a Scenario,
    pub answers: &'a [Vec<Vec<Input>>],
}

impl Lesson {
    pub fn offers(&self) -> Offers {
        self.show.iter().copied().collect()
    }

    pub fn asks_for_a_prediction(&self) -> bool {
        !self.choices.is_empty()
    }

    /// A world with the parts that this lesson lets the learner edit taken from theirs. Nothing else can help them.
    pub fn world_with(&self, world: usize, theirs: &Scenario) -> Arc<Scenario> {
        let (mut scenario, offers) = (Scenario::clone(&self.worlds[world].scenario), self.offers());
        if offers.has(Control::Plan) {
            scenario.plan = theirs.plan.clone();
        }
        if offers.has_any_setting() || offers.has(Control::Switches) {
            scenario.lanes = theirs.lanes;
        }
        if offers.has(Control::World) {
            scenario.records.clone_from(&theirs.records);
            scenario.tools.clone_from(&theirs.tools);
            scenario.facts.clone_from(&theirs.facts);
        }
        if offers.has(Control::World) || offers.has(Control::Break) {
            scenario.changes.clone_from(&theirs.changes);
            scenario.drop_orphaned_changes();
        }
        Arc::new(scenario)
    }

    pub fn right_choice(&self) -> Option<usize> {
        let first = &self.worlds[0].scenario;
        self.choices
            .iter()
            .position(|choice| choice.complaint(first, &[]).is_none())
    }

    /// What is still wrong: at most one thing for each world. Empty when the lesson is won.
    pub fn complaints(&self, attempt: &Attempt) -> Vec<String> {
        let each: Vec<Option<String>> = (0..self.worlds.len())
            .map(|world| self.complaint(world, attempt))
            .collect();
        if each.iter().all(|complaint| *complaint == each[0]) {
            return each.into_iter().take(1).flatten().collect();
        }
        let titled = |(world, complaint): (&LessonWorld, Option<String>)| {
            Some(format!("{}: {}", world.title, complaint?))
        };
        self.worlds.iter().zip(each).filter_map(titled).collect()
    }

    fn complaint(&self, world: usize, attempt: &Attempt) -> Option<String> {
        let scenario = self.world_with(world, attempt.scenario);
        let answers = attempt.answers.get(world).map_or(&[][..], Vec::as_slice);
        let mut checks = self
            .win
            .iter()
            .filter(|check| check.world.is_none_or(|only| only == world + 1));
        checks.find_map(|check| check.complaint(&scenario, answers))
    }
}
