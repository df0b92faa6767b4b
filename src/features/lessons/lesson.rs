//! A lesson, and whether an attempt wins it.

use super::attempt::Attempt;
use super::check::Check;
use super::lab::Lab;
use super::runs::Runs;
use crate::playground::session::{Control, Permission, Permissions};
use engine::data::{Text, Value, is_default, limits};
use engine::scenario::{Scenario, Side};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Lesson {
    pub(super) version: u32,
    pub title: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub order: u32,
    /// For a built-in lesson outside the first course, the id of its own.
    #[serde(skip_serializing_if = "is_default")]
    pub course: Text,
    /// The title of the chapter that this lesson opens.
    #[serde(skip_serializing_if = "is_default")]
    pub chapter: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub source: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub reworded: Option<Rewording>,
    /// With this, the answer is a program, and `show` and the prediction do not apply.
    #[serde(skip_serializing_if = "is_default")]
    pub lab: Option<Lab>,
    pub text: Vec<Text>,
    pub show: Vec<Permission>,
    #[serde(skip_serializing_if = "is_default")]
    pub question: Text,
    /// The right one is the first whose check holds at the start.
    #[serde(skip_serializing_if = "is_default")]
    pub choices: Vec<Check>,
    pub task: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub hints: Vec<Text>,
    pub win: Vec<Check>,
    #[serde(skip_serializing_if = "is_default")]
    pub takeaway: Text,
    /// As written, since only an author's page and the tests need to understand it.
    #[serde(skip_serializing_if = "is_default")]
    pub solution: Option<Value>,
    /// Never empty. The file's `scenario` and `worlds` are read into this.
    #[serde(skip)]
    pub worlds: Vec<LessonWorld>,
    /// The file as it was read, for links.
    #[serde(skip)]
    pub written: Value,
}

/// Two revisions that differ only in wording, and so count as one. Any further edit makes a new revision.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rewording {
    pub from: u32,
    pub to: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LessonWorld {
    pub title: Text,
    pub scenario: Arc<Scenario>,
    /// Only the author's copy of a lab has it. These come after the others.
    pub is_hidden: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FailedCheck {
    /// Its position in `win`.
    pub check: usize,
    pub world: usize,
    pub problem: String,
}

impl LessonWorld {
    pub fn of(scenario: Arc<Scenario>) -> Self {
        Self {
            title: Text::default(),
            scenario,
            is_hidden: false,
        }
    }
}

impl Lesson {
    pub fn permissions(&self) -> Permissions {
        self.show
            .iter()
            .copied()
            .filter(|_| !self.is_lab())
            .collect()
    }

    pub fn is_lab(&self) -> bool {
        self.lab.is_some()
    }

    pub fn asks_for_a_prediction(&self) -> bool {
        !self.choices.is_empty() && !self.is_lab()
    }

    /// A world with the parts that this lesson lets the learner edit taken from theirs. Nothing else can help them.
    pub fn world_with(&self, world: usize, theirs: &Scenario) -> Arc<Scenario> {
        let (mut scenario, permissions) = (
            Scenario::clone(&self.worlds[world].scenario),
            self.permissions(),
        );
        if permissions.has(Control::Plan) {
            scenario.plan = theirs.plan.clone();
        }
        if permissions.has(Control::World) {
            scenario.records.clone_from(&theirs.records);
            scenario.tools.clone_from(&theirs.tools);
            scenario.facts.clone_from(&theirs.facts);
        }
        if permissions.has(Control::World) || permissions.has(Control::Break) {
            scenario.changes.clone_from(&theirs.changes);
            scenario.drop_orphaned_changes();
        }
        if permissions.has(Control::Rules) {
            scenario.lanes = theirs.lanes;
        }
        // Twice, because one setting can give a lane other switches.
        for _ in 0..2 {
            // One answer serves every world, so it also holds the switches that only another world has.
            let all = self
                .worlds
                .iter()
                .map(|world| &*world.scenario)
                .chain([&scenario]);
            let settings = Vec::from_iter(all.flat_map(|scenario| permissions.settings(scenario)));
            for side in Side::BOTH {
                scenario.lanes[side] =
                    scenario.lanes[side].moved_towards(&theirs.lanes[side], &settings);
            }
        }
        Arc::new(scenario)
    }

    /// A world as a learner who has changed nothing meets it.
    pub fn unanswered(&self, world: usize) -> Arc<Scenario> {
        match world {
            0 => self.worlds[0].scenario.clone(),
            _ => self.world_with(world, &self.worlds[0].scenario),
        }
    }

    pub fn right_choice(&self) -> Option<usize> {
        let calls_left = Cell::new(limits::CALLS_TO_MARK);
        let mut runs = Runs::new(
            self.worlds[0].scenario.clone(),
            Default::default(),
            &calls_left,
        )
        .ok()?;
        self.choices
            .iter()
            .position(|choice| choice.problem(&mut runs).is_none())
    }

    /// A fault that rules out a choice, where the run on the screen does not.
    pub fn counterexample(&self) -> Option<String> {
        let calls_left = Cell::new(limits::CALLS_TO_MARK);
        let mut runs = Runs::new(
            self.worlds[0].scenario.clone(),
            Default::default(),
            &calls_left,
        )
        .ok()?;
        self.choices[..self.right_choice()?]
            .iter()
            .find_map(|choice| {
                let choice = Check {
                    say: Text::default(),
                    ..choice.clone()
                };
                let holds_on_screen = Check {
                    every_fault: false,
                    every_crash: false,
                    ..choice.clone()
                }
                .problem(&mut runs)
                .is_none();
                choice.problem(&mut runs).filter(|_| holds_on_screen)
            })
    }

    /// By world, and then by check. Empty when the lesson is won. Only the lab can tell that of a lab.
    pub fn failed_checks(&self, attempt: &Attempt) -> Vec<FailedCheck> {
        if self.is_lab() {
            let problem = "The code has not been run.".into();
            return vec![FailedCheck {
                check: 0,
                world: 0,
                problem,
            }];
        }
        let calls_left = Cell::new(limits::CALLS_TO_MARK);
        let theirs = attempt
            .scenario(self)
            .map_err(|error| format!("The edited world cannot be run. {error}"));
        let mut failed = Vec::new();
        for world in 0..self.worlds.len() {
            let mut runs = theirs.as_ref().map_err(String::clone).and_then(|theirs| {
                let mut runs = Runs::new(
                    self.world_with(world, theirs),
                    attempt.answers_in(world),
                    &calls_left,
                )?;
                if runs.plan.plan.steps.is_empty() && self.permissions().has(Control::Plan) {
                    return Err("The plan has no steps, so there is nothing to check.".into());
                }
                runs.decide(attempt.decisions.get(world).map_or(&[], Vec::as_slice))?;
                Ok(runs)
            });
            let applies =
                |(_, check): &(usize, &Check)| check.world.is_none_or(|only| only == world + 1);
            for (position, check) in self.win.iter().enumerate().filter(applies) {
                let problem = match &mut runs {
                    Ok(runs) => check.problem(runs),
                    Err(problem) => Some(problem.clone()),
                };
                failed.extend(problem.map(|problem| FailedCheck {
                    check: position,
                    world,
                    problem,
                }));
            }
        }
        failed
    }

    /// For a lab, this takes the attempt's own word, which is good enough for a learner's own progress.
    pub fn is_won_by(&self, attempt: &Attempt) -> bool {
        match self.lab {
            Some(_) => attempt.passed_in == Some(self.fingerprint()),
            None => self.failed_checks(attempt).is_empty(),
        }
    }

    /// What a learner is told: at most one thing for each world.
    pub fn feedback(&self, failed: &[FailedCheck]) -> Vec<String> {
        let firsts = failed
            .chunk_by(|one, next| one.world == next.world)
            .map(|world| &world[0]);
        self.in_words(&firsts.collect::<Vec<_>>())
    }

    /// One thing for each check, from the first world in which it failed.
    pub fn reasons(&self, failed: &[FailedCheck]) -> Vec<String> {
        let reason = |check: usize| {
            let worlds: Vec<_> = failed
                .iter()
                .filter(|failure| failure.check == check)
                .collect();
            self.in_words(&worlds).into_iter().next()
        };
        (0..self.win.len()).filter_map(reason).collect()
    }

    /// Given at most one for each world, names their worlds, unless every world has the same.
    fn in_words(&self, failed: &[&FailedCheck]) -> Vec<String> {
        let is_alike = |other: &&FailedCheck| other.problem == failed[0].problem;
        if self.is_lab() {
            // A lab's problem names its own world.
            return Vec::from_iter(failed.iter().map(|failure| failure.problem.clone()));
        } else if failed.len() == self.worlds.len() && failed.iter().all(is_alike) {
            return vec![failed[0].problem.clone()];
        }
        let titled = |failure: &&FailedCheck| {
            format!("{}: {}", self.worlds[failure.world].title, failure.problem)
        };
        failed.iter().map(titled).collect()
    }
}
