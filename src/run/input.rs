//! Questions that a run asks of the outside, and the recorded answers that let it replay.

use crate::critic::Finding;
use crate::data::{Node, ParseError, Text, object_with, without_thinking, words::clip};
use crate::plan::{Arg, StepIndex};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub fingerprint: u32,
    pub ask: Ask,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ask {
    /// May this step of the latest plan run with these arguments? `effect` is what an action would report.
    Approval {
        step: StepIndex,
        args: Vec<Arg>,
        effect: Option<String>,
    },
    /// Continue, revise, done or stop? `draft` is the unfinished steps, or a rejected revision.
    Decision {
        draft: Text,
        objections: Vec<Objection>,
    },
    /// The agent's next turn, as JSON.
    Turn,
}

/// Why a revision was not put in force.
#[derive(Clone, Debug, PartialEq)]
pub enum Objection {
    Finding(Finding),
    Unreadable(ParseError),
    ChangesFinishedStep(Text),
    TooLong,
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finding(finding) => finding.fmt(f),
            Self::Unreadable(error) => error.fmt(f),
            Self::ChangesFinishedStep(id) => write!(
                f,
                "Step {} is finished, so it cannot change. Give the new step another id, and refer to that.",
                clip(id, 30)
            ),
            Self::TooLong => {
                f.write_str("The revised plan has more than the limit of 10,000 steps.")
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// The fingerprint of the question that was answered.
    pub question: u32,
    pub answer: Answer,
    /// The remaining steps of a revision, the reason for a stop, or the effect that an approval showed.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub text: Text,
    /// What a model wrote, from which the above was read.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub reply: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Approve,
    Decline,
    Continue,
    Revise,
    Done,
    Stop,
}

impl Question {
    pub fn answer(&self, answer: Answer, text: &str) -> Input {
        Input {
            question: self.fingerprint,
            answer,
            text: self.shown_effect().unwrap_or(text).into(),
            reply: Text::default(),
        }
    }

    /// Some saved approvals do not say what they showed, and go by their fingerprint alone.
    pub(super) fn is_answered_by(&self, input: &Input) -> bool {
        let was_shown = |effect: &str| input.text.is_empty() || *input.text == *effect;
        input.question == self.fingerprint && self.shown_effect().is_none_or(was_shown)
    }

    fn shown_effect(&self) -> Option<&str> {
        match &self.ask {
            Ask::Approval { effect, .. } => Some(effect.as_deref().unwrap_or("-")),
            Ask::Decision { .. } | Ask::Turn => None,
        }
    }
}

impl Input {
    /// Why a model decided as it did, if it said.
    pub fn explanation(&self) -> Option<Text> {
        let decision = object_with(without_thinking(&self.reply), "decision")?;
        let explanation = decision.get("explanation").and_then(Node::as_text)?.trim();
        (!explanation.is_empty()).then(|| clip(explanation, 400).into())
    }
}
