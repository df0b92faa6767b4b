//! Asks someone outside to decide after a result, and reads their revision.

use super::executor::{Executor, Interrupt};
use super::input::fingerprint;
use super::replanner::Remaining;
use super::revision::Revision;
use super::{Answer, Ask, Cause, EventKind, Halt};
use crate::data::{Text, limits, to_json};
use crate::formats::{self, Format};
use crate::plan::Plan;
use crate::scenario::Decider;
use crate::world::Failure;

impl Executor<'_> {
    pub(super) fn ask_outside(
        &mut self,
        position: usize,
        reply: Option<&Result<usize, Failure>>,
    ) -> Result<(), Interrupt> {
        let seen = match reply {
            Some(Ok(result)) => {
                format!(
                    "{}={}",
                    self.results[*result].signature,
                    self.results[*result].output.value.plain()
                )
            }
            Some(Err(failure)) => to_json(&failure.kind),
            None => String::new(),
        };
        let is_model = self.job.policy.decider == Decider::Model;
        // A model's reply answers its whole prompt, so it is outdated by a change to the goal or the remaining steps too.
        let seen = if is_model {
            format!(
                "{seen}\0{}\0{}",
                self.job.scenario.goal.text,
                self.remaining_text()
            )
        } else {
            seen
        };
        let question = fingerprint(&["decide", &self.current.plan.steps[position].id, &seen]);
        let mut rejected: Option<(Text, Vec<String>)> = None;
        for _ in 0..if is_model {
            limits::ATTEMPTS
        } else {
            usize::MAX
        } {
            let ask = |executor: &Self| {
                let (draft, objections) = rejected
                    .clone()
                    .unwrap_or_else(|| (executor.remaining_text(), Vec::new()));
                Ask::Decision { draft, objections }
            };
            let input = self.answer_to(question, position, &ask)?;
            match input.answer {
                Answer::Revise => self.check_budget(&Cause::Outside)?,
                Answer::Done => return Err(Halt::Done.into()),
                Answer::Stop if input.text.is_empty() => {
                    return Err(Halt::Stopped("you chose to stop".into()).into());
                }
                Answer::Stop => return Err(Halt::Stopped(input.text.to_string()).into()),
                _ => return Ok(()),
            }
            let revision = self.read_revision(&input.text);
            let Err(objections) = revision.and_then(|revision| self.revise(revision, position))
            else {
                return Ok(());
            };
            self.record(None, EventKind::RevisionRejected(objections.clone()));
            rejected = Some((input.text.clone(), objections));
        }
        Err(Halt::Stopped(
            "the critic rejected three revisions in a row, so a person has to take over".into(),
        )
        .into())
    }

    fn remaining_text(&self) -> Text {
        let steps = self.remaining().into_iter().map(|(_, step)| step).collect();
        Format::Lines
            .write(&Plan {
                steps,
                reason: None,
            })
            .into()
    }

    /// A finished step that the text merely repeats stays finished.
    fn read_revision(&self, text: &str) -> Result<Revision, Vec<String>> {
        let steps = formats::read(text)
            .map_err(|error| vec![error.to_string()])?
            .plan
            .steps;
        let mut is_open = self.unfinished();
        let mut remaining = Remaining::new();
        for step in steps {
            match self.current.graph.position(&step.id) {
                Some(old) if std::mem::take(&mut is_open[old]) => remaining.push((Some(old), step)),
                Some(old)
                    if self.slots[old].is_done()
                        && (
                            &self.current.plan.steps[old].tool,
                            &self.current.plan.steps[old].args,
                        ) == (&step.tool, &step.args) => {}
                Some(old) if self.slots[old].is_done() => {
                    let id = crate::data::words::clip(&step.id, 30);
                    return Err(vec![format!(
                        "Step {id} is finished, so it cannot change. Give the new step another id, and refer to that."
                    )]);
                }
                _ => remaining.push((None, step)),
            }
        }
        Ok(Revision {
            cause: Cause::Outside,
            remaining,
        })
    }
}
