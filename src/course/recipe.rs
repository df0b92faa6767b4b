//! Writes a lesson file from the present state.

use super::lesson::Attempt;
use super::offer::Control;
use super::reading::lesson_from;
use crate::data::{read_document, to_pretty_json};
use crate::run::Outcome;
use crate::scenario::{Decider, Scenario, Side, VERSION};
use serde::Serialize;

/// What an instructor says about the present state to make a lesson of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub title: String,
    pub text: String,
    pub task: String,
    pub hints: String,
    pub show: Vec<Control>,
    /// How the right lane has to end.
    pub outcome: Outcome,
}

#[derive(Serialize)]
struct LessonFile<'a> {
    version: u32,
    title: &'a str,
    text: Vec<&'a str>,
    show: &'a [Control],
    question: &'a str,
    choices: Vec<OutcomeCheck>,
    task: &'a str,
    hints: Vec<&'a str>,
    win: [OutcomeCheck; 1],
    scenario: &'a Scenario,
}

#[derive(Serialize)]
struct OutcomeCheck {
    #[serde(skip_serializing_if = "str::is_empty")]
    say: &'static str,
    outcome: Outcome,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            title: String::new(),
            text: String::new(),
            task: String::new(),
            hints: String::new(),
            show: vec![Control::Plan, Control::Rules, Control::Switches],
            outcome: Outcome::Complete,
        }
    }
}

impl Recipe {
    pub fn write(&self, scenario: &Scenario) -> String {
        let mut choices = Vec::new();
        if scenario.lanes[Side::Right].decider == Decider::Rules {
            choices.extend(Outcome::ALL.map(|outcome| OutcomeCheck {
                say: outcome.word(),
                outcome,
            }));
        }
        to_pretty_json(&LessonFile {
            version: VERSION,
            title: &self.title,
            text: filled_lines(&self.text),
            show: &self.show,
            question: "How will the right lane end?",
            choices,
            task: &self.task,
            hints: filled_lines(&self.hints),
            win: [OutcomeCheck {
                say: "",
                outcome: self.outcome,
            }],
            scenario,
        })
    }

    /// Whether a learner would have nothing to do.
    pub fn is_already_won(&self, scenario: &Scenario) -> bool {
        let lesson = read_document(&self.write(scenario))
            .ok()
            .and_then(|node| lesson_from(&node).ok());
        lesson.is_some_and(|lesson| {
            lesson
                .complaints(&Attempt {
                    scenario,
                    answers: &[],
                })
                .is_empty()
        })
    }
}

fn filled_lines(text: &str) -> Vec<&str> {
    text.lines()
        .filter(|line| !line.trim().is_empty())
        .collect()
}
