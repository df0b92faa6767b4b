//! Questions that a run asks of the outside, and the recorded answers that let it replay.

use super::executor::{Executor, Interrupt};
use crate::data::Text;
use crate::plan::Arg;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub fingerprint: u32,
    /// The step's position in the latest plan.
    pub step: usize,
    pub ask: Ask,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ask {
    /// May the step run with these arguments? `effect` is what an action would report.
    Approval {
        args: Vec<Arg>,
        effect: Option<String>,
    },
    /// Continue, revise, done or stop? `draft` is the unfinished steps, or a rejected revision.
    Decision {
        draft: Text,
        objections: Vec<String>,
    },
    /// The agent's next turn, as JSON.
    Turn,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// The fingerprint of the question that was answered.
    pub question: u32,
    pub answer: Answer,
    /// The remaining steps of a revision, or the reason for a stop.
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
            text: text.into(),
            reply: Text::default(),
        }
    }
}

/// FNV-1a. Saved answers hold these, so neither the hash nor what goes into it may change.
pub fn fingerprint(parts: &[&str]) -> u32 {
    let bytes = parts.iter().flat_map(|part| part.bytes().chain([0]));
    bytes.fold(0x811c_9dc5, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}

impl<'a> Executor<'a> {
    /// The next recorded input if it answers this question. Otherwise the run waits.
    pub(super) fn answer_to(
        &mut self,
        fingerprint: u32,
        step: usize,
        ask: &dyn Fn(&Self) -> Ask,
    ) -> Result<&'a Input, Interrupt> {
        match self.job.inputs.get(self.inputs_used) {
            Some(input) if input.question == fingerprint => {
                self.inputs_used += 1;
                Ok(input)
            }
            _ => Err(Interrupt::Wait(Question {
                fingerprint,
                step,
                ask: ask(self),
            })),
        }
    }
}
