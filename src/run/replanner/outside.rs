//! Asks a learner or a model to decide after a result, and reads their revision.

use super::revision::{self, Revision};
use crate::data::{Text, limits};
use crate::formats;
use crate::plan::StepIndex;
use crate::run::call_log::CallLog;
use crate::run::environment::Interrupt;
use crate::run::fingerprint;
use crate::run::input::{Answer, Ask, Input, Objection};
use crate::run::job::Job;
use crate::run::progress::{Progress, Remaining};
use crate::run::trace::{Cause, EventKind, Reply, Results};
use crate::run::verdict::{Halt, StopReason};
use crate::scenario::Decider;

pub fn decide(
    job: &Job,
    progress: &mut Progress,
    log: &mut CallLog,
    step: StepIndex,
    reply: Option<&Reply>,
) -> Result<(), Interrupt> {
    let fingerprint =
        fingerprint::decision(job, progress, &log.results, &progress.step(step).id, reply);
    let most_tries = if job.policy.decider == Decider::Model {
        limits::ATTEMPTS
    } else {
        usize::MAX
    };
    let mut rejected: Option<(Text, Vec<Objection>)> = None;
    for _ in 0..most_tries {
        let input = log.environment.ask(fingerprint, || {
            let (draft, objections) = rejected
                .take()
                .unwrap_or_else(|| (progress.remaining_text(job, &log.results), Vec::new()));
            Ask::Decision { draft, objections }
        })?;
        match input.answer {
            Answer::Revise if revision::is_within_budget(job, log) => {}
            Answer::Revise => return Err(Halt::OutOfBudget { circle: Vec::new() }.into()),
            Answer::Done => return Err(Halt::Done.into()),
            Answer::Stop => {
                return Err(Halt::Stopped(StopReason::Chosen(input.text.clone())).into());
            }
            Answer::Continue | Answer::Approve | Answer::Decline => return Ok(()),
        }
        let adopted = match read_revision(job, progress, &log.results, input) {
            Ok(revision) => revision::adopt(job, progress, log, revision, step),
            Err(objection) => Err(vec![objection]),
        };
        let Err(objections) = adopted else {
            return Ok(());
        };
        log.record(None, EventKind::RevisionRejected(objections.clone()));
        rejected = Some((input.text.clone(), objections));
    }
    Err(Halt::Stopped(StopReason::RevisionsKeptFailing).into())
}

/// A finished step that the text merely repeats stays finished.
fn read_revision(
    job: &Job,
    progress: &Progress,
    results: &Results,
    input: &Input,
) -> Result<Revision, Objection> {
    let reading = formats::read(&input.text).map_err(Objection::Unreadable)?;
    let mut is_open = progress.unfinished(job, results);
    let mut remaining = Remaining::new();
    for step in reading.plan.steps {
        match progress.graph().position(&step.id) {
            Some(old) if is_open[old] => {
                is_open[old] = false;
                remaining.push((Some(old), step));
            }
            Some(old) if progress.slots[old].is_done() => {
                let finished = progress.step(old);
                if (&finished.tool, &finished.args) != (&step.tool, &step.args) {
                    return Err(Objection::ChangesFinishedStep(step.id.clone()));
                }
            }
            _ => remaining.push((None, step)),
        }
    }
    Ok(Revision {
        cause: Cause::Outside {
            explanation: input.explanation(),
        },
        remaining,
    })
}
