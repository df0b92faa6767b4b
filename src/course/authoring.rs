//! What an author does to a lesson, and whether it is ready for a class.

use super::attempt::Attempt;
use super::check::Check;
use super::lesson::{Lesson, LessonWorld};
use super::offer::{Control, Offer};
use crate::data::{SchemaError, Text, to_node, words::capitalize};
use crate::run::Outcome;
use crate::scenario::{Scenario, VERSION};
use std::sync::Arc;

/// One thing that was confirmed about a lesson, or that is still wrong with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Readiness {
    pub is_met: bool,
    pub text: String,
}

impl Lesson {
    /// A first draft, which is won when the right lane completes.
    pub fn about(scenario: Arc<Scenario>) -> Self {
        Self {
            version: VERSION,
            title: scenario.title.clone(),
            show: [Control::Plan, Control::Switches]
                .map(Offer::Control)
                .into(),
            win: vec![Check::completes()],
            worlds: vec![LessonWorld {
                title: Text::default(),
                scenario,
            }],
            ..Self::default()
        }
    }

    /// A copy of the first.
    pub fn add_world(&mut self) {
        self.worlds.push(LessonWorld {
            title: Text::default(),
            ..self.worlds[0].clone()
        });
        for (world, number) in self
            .worlds
            .iter_mut()
            .zip(1..)
            .filter(|(world, _)| world.title.is_empty())
        {
            world.title = format!("World {number}").into();
        }
    }

    /// Checks for that world alone go with it. The last world stays.
    pub fn remove_world(&mut self, world: usize) {
        if self.worlds.len() < 2 || world >= self.worlds.len() {
            return;
        }
        self.worlds.remove(world);
        self.win.retain(|check| check.world != Some(world + 1));
        for number in self
            .win
            .iter_mut()
            .chain(&mut self.choices)
            .filter_map(|check| check.world.as_mut())
        {
            *number -= usize::from(*number > world.max(1));
        }
        if self.win.is_empty() {
            self.win.push(Check::completes());
        }
    }

    /// Asks how the right lane ends, with its real ending among the choices.
    pub fn add_prediction(&mut self) {
        let choice = |outcome: Outcome| Check {
            say: capitalize(outcome.word()).into(),
            outcome: Some(outcome),
            ..Check::default()
        };
        self.question = "How will the right lane end?".into();
        self.choices = Outcome::ALL.map(choice).into();
        let real = self.right_choice().map(|right| Outcome::ALL[right]);
        let is_worth_asking = |outcome: &Outcome| {
            matches!(
                outcome,
                Outcome::Complete | Outcome::Incomplete | Outcome::Wrong
            ) || real == Some(*outcome)
        };
        self.choices = Outcome::ALL
            .into_iter()
            .filter(is_worth_asking)
            .map(choice)
            .collect();
    }

    pub fn without_prediction(&self) -> Self {
        Self {
            question: Text::default(),
            choices: Vec::new(),
            ..self.clone()
        }
    }

    pub fn set_offered(&mut self, offer: Offer, is_offered: bool) {
        self.show.retain(|shown| *shown != offer);
        self.show.extend(is_offered.then_some(offer));
    }

    /// `None` if there is none.
    pub fn solution(&self) -> Option<Result<Attempt, SchemaError>> {
        Some(to_node(self.solution.as_ref()?).and_then(|node| Attempt::from_node(&node)))
    }

    pub fn readiness(&self) -> Vec<Readiness> {
        let mut found = vec![
            match self.complaints(&self.failed_checks(&Attempt::default())).first() {
                Some(complaint) => Ok(format!("The starting state fails, as it should. {complaint}")),
                None => Err("The starting state already passes, so there is nothing to do. Break something in a world, or ask for more.".into()),
            },
            self.solution_readiness(),
        ];
        if self.asks_for_a_prediction() {
            found.push(match self.right_choice() {
                Some(right) => Ok(format!(
                    "The right prediction is “{}”.",
                    self.choices[right].say
                )),
                None => Err("None of the prediction's choices is right.".into()),
            });
        }
        let is_blank = |text: &Text| text.trim().is_empty();
        let blanks = [
            (is_blank(&self.title), "It has no title."),
            (
                is_blank(&self.task),
                "It has no task, so learners will not know what to do.",
            ),
            (
                self.choices.iter().any(|choice| is_blank(&choice.say)),
                "One of the prediction's choices has no wording.",
            ),
        ];
        found.extend(
            blanks
                .into_iter()
                .filter(|(is_blank, _)| *is_blank)
                .map(|(_, text)| Err(text.into())),
        );
        let entry = |found: Result<String, String>| Readiness {
            is_met: found.is_ok(),
            text: found.unwrap_or_else(|text| text),
        };
        found.into_iter().map(entry).collect()
    }

    fn solution_readiness(&self) -> Result<String, String> {
        let solution = self
            .solution()
            .ok_or("No solution is recorded, so nothing shows that it can be won.")?
            .map_err(|error| format!("The solution cannot be read. {error}"))?;
        match self.complaints(&self.failed_checks(&solution)).first() {
            Some(complaint) => Err(format!("The solution fails. {complaint}")),
            None => Ok("The solution passes.".into()),
        }
    }
}
