//! What a model can be asked about the open work, and what becomes of its reply.

use super::command::Command;
use super::state::Session;
use crate::data::Text;
use crate::model::{self, Prompt};
use crate::run::Question;
use crate::scenario::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelTask {
    Plan,
    /// A lane's next decision or turn.
    Decide(Side),
}

impl ModelTask {
    /// `None` while there is nothing to ask.
    pub fn prompt(self, session: &Session) -> Option<Prompt> {
        let setup = session.setup();
        match self {
            Self::Plan => Some(model::planning_prompt(&setup.scenario, &setup.drafts)),
            Self::Decide(side) => model::lane_prompt(&session.comparison().lanes[side]),
        }
    }

    /// How many replies to the open question have been sent back.
    pub fn sent_back(self, session: &Session) -> usize {
        let setup = session.setup();
        match self {
            Self::Plan if model::awaits_correction(&setup.scenario, &setup.drafts) => {
                setup.drafts.len()
            }
            Self::Plan => 0,
            Self::Decide(side) => {
                question(session, side).map_or(0, |question| question.rejections().len())
            }
        }
    }

    /// `asked_over` is the plan's text when the model was asked.
    pub fn command(self, session: &Session, reply: &str, asked_over: Text) -> Option<Command> {
        Some(match self {
            Self::Plan => Command::ReceiveDraft {
                reply: reply.into(),
                asked_over,
            },
            Self::Decide(side) => {
                Command::Answer(side, model::read_answer(question(session, side)?, reply))
            }
        })
    }
}

fn question(session: &Session, side: Side) -> Option<&Question> {
    session.comparison().lanes[side].trace.question()
}
