//! What the user is working on: a scenario, its history, and all that is derived from it.

mod derivation;
mod file;
mod history;
mod pieces;
pub mod saved;
mod step_edits;

pub use derivation::Derivation;
pub use file::File;
pub use pieces::Piece;
pub use saved::Document;
pub use step_edits::ArgField;

use crate::course::Lesson;
use crate::critic::Checked;
use crate::data::{ParseError, Text};

use crate::formats::{self, Reading};
use crate::model::{self, Review};
use crate::present::{Comparison, Lane, Summary};
use crate::run::{Answer, Approvals, Input};
use crate::scenario::Scenario;
use history::History;
use std::sync::Arc;

/// Everything that an edit can change, and that Undo restores.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub scenario: Arc<Scenario>,
    /// Each lane's recorded answers.
    pub answers: [Vec<Input>; 2],
    /// A model's replies to the planning prompt and its corrections.
    pub drafts: Vec<Text>,
}

impl Setup {
    pub fn of(scenario: Arc<Scenario>) -> Self {
        Self {
            scenario,
            answers: Default::default(),
            drafts: Vec::new(),
        }
    }

    pub fn scenario_mut(&mut self) -> &mut Scenario {
        Arc::make_mut(&mut self.scenario)
    }
}

#[derive(Clone, Debug)]
pub struct Workbench {
    /// What its edits are kept under.
    pub name: Text,
    /// What it began as.
    pub source: Document,
    history: History<Setup>,
    /// The last text that could be read.
    pub reading: Reading,
    /// Why the present text cannot be read.
    pub error: Option<ParseError>,
    pub comparison: Comparison,
    /// How each lane ended before the latest edit to the world or the rules.
    pub earlier: [Option<Summary>; 2],
}

impl Workbench {
    pub fn new(name: Text, source: Document, edited: Option<Setup>) -> Self {
        let setup = edited.unwrap_or_else(|| source.setup.clone());
        let (mut reading, error, mut comparison) =
            Derivation::new(setup.clone(), Reading::default()).finish();
        if let Some(error) = &error {
            // With no earlier picture to keep, draw the lines before the mistake.
            let before = &setup.scenario.plan[..error.span.map_or(0, |span| span.start)];
            let lines =
                formats::read(&before[..before.rfind('\n').unwrap_or(0)]).unwrap_or_default();
            (reading, _, comparison) = Derivation::new(setup.clone(), lines).finish();
        }
        Self {
            name,
            source,
            comparison,
            earlier: Default::default(),
            history: History::new(setup),
            reading,
            error,
        }
    }

    pub fn setup(&self) -> &Setup {
        self.history.present()
    }

    pub fn scenario(&self) -> &Scenario {
        &self.setup().scenario
    }

    /// The plan as written, with the critic's findings.
    pub fn checked(&self) -> &Arc<Checked> {
        &self.comparison.lanes[0].trace.versions[0]
    }

    pub fn is_edited(&self) -> bool {
        self.source.setup != *self.setup()
    }

    pub fn is_scenario_edited(&self) -> bool {
        self.source.setup.scenario != self.setup().scenario
    }

    /// The same lesson in another of its worlds, with what the learner has made of it so far.
    pub fn in_world(&self, lesson: &Lesson, world: usize, answers: &[Vec<Input>]) -> Self {
        let answers = [0, 1].map(|side| answers.get(side).cloned().unwrap_or_default());
        let source = Document {
            setup: Setup::of(lesson.worlds[world].1.clone()),
            ..self.source.clone()
        };
        Self::new(
            self.name.clone(),
            source,
            Some(Setup {
                answers,
                ..Setup::of(Arc::new(lesson.world_with(world, self.scenario())))
            }),
        )
    }

    /// The setup once a lane's question is answered. Answers that an edit has outdated are dropped.
    pub fn with_answer(&self, side: usize, answer: Answer, text: &str) -> Option<Setup> {
        let (trace, mut setup) = (&self.comparison.lanes[side].trace, self.setup().clone());
        setup.answers[side].truncate(trace.inputs_used);
        setup.answers[side].push(trace.question()?.answer(answer, text));
        Some(setup)
    }

    /// The setup with one more draft, which becomes the plan if the critic clears it.
    pub fn with_draft(&self, reply: &str) -> Setup {
        let mut setup = self.setup().clone();
        if !model::awaits_correction(&setup.scenario, &setup.drafts) {
            setup.drafts.clear();
        }
        setup.drafts.push(reply.into());
        if let Review::Cleared(plan) = model::review(&setup.scenario, reply) {
            setup.scenario_mut().adopt_plan(&plan);
        }
        setup
    }

    /// The lane as it stood when it asked for its answer number `answer`, counted from 0.
    pub fn lane_before(&self, side: usize, answer: usize) -> Lane {
        let Setup {
            scenario, answers, ..
        } = self.setup();
        Lane::run(
            scenario,
            self.checked(),
            scenario.lanes[side],
            &answers[side][..answer],
            Approvals::Ask,
        )
    }

    /// Consecutive edits in the same `run`, such as one burst of typing, are undone together.
    pub fn commit(&mut self, setup: Setup, run: Option<u32>) {
        self.conclude(self.begin(setup), run);
    }

    /// The first half of `commit`, for a caller that takes the stages in between by itself.
    pub fn begin(&self, setup: Setup) -> Derivation {
        Derivation::new(setup, self.reading.clone())
    }

    pub fn conclude(&mut self, derivation: Derivation, run: Option<u32>) {
        if derivation.setup != *self.setup() {
            let earlier = self.history.continues(run).then(|| self.earlier.clone());
            self.history.push(derivation.setup.clone(), run);
            self.show(derivation);
            if let Some(earlier) = earlier {
                self.earlier = earlier;
            }
        }
    }

    /// For a bench that is put away, so that many of them take little memory.
    pub fn shorten_history(&mut self) {
        self.history.shorten(3);
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.history.undo();
        self.show(self.begin(self.setup().clone()));
    }

    pub fn redo(&mut self) {
        self.history.redo();
        self.show(self.begin(self.setup().clone()));
    }

    fn show(&mut self, derivation: Derivation) {
        let comparison;
        (self.reading, self.error, comparison) = derivation.finish();
        let before = std::mem::replace(&mut self.comparison, comparison).lanes;
        let (old, new) = (&*before[0].scenario, self.scenario());
        // Moving or swapping a change keeps the run from before it as the one to compare with.
        let is_adjustment = self.earlier[1].is_some()
            && old.changes.len() == new.changes.len()
            && old.changes != new.changes;
        if old.plan != new.plan || old.goal != new.goal || !self.is_edited() {
            self.earlier = Default::default();
        } else if old != new && !is_adjustment {
            self.earlier = before.map(|lane| Summary::of(&lane));
        }
    }
}
