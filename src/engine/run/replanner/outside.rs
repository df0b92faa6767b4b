//! Asks a learner or a model to decide after a result, and reads their revision.

use super::revision::{self, Revision};
use crate::critic::Checked;
use crate::data::limits;
use crate::plan::StepIndex;
use crate::run::call_log::CallLog;
use crate::run::environment::Interrupt;
use crate::run::fingerprint;
use crate::run::input::{Answer, Ask, Input, Rejection};
use crate::run::job::Job;
use crate::run::objection::Objection;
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
    let is_model = job.policy.decider == Decider::Model;
    let most_tries = if is_model {
        limits::ATTEMPTS
    } else {
        usize::MAX
    };
    let mut rejections: Vec<Rejection> = Vec::new();
    while rejections.len() < most_tries {
        let input = log.environment.ask(fingerprint, || Ask::Decision {
            unfinished: progress.remaining_text(job, &log.results),
            rejections: rejections.clone(),
        })?;
        let asked = is_model.then(|| {
            (
                log.events().len(),
                progress.remaining_text(job, &log.results),
            )
        });
        let remember = |log: &mut CallLog| {
            if let Some((events, unfinished)) = asked {
                log.remember(events, unfinished, input);
            }
            Ok(())
        };
        let (event, objections) = match input.answer {
            Answer::Continue | Answer::Approve | Answer::Decline => return remember(log),
            Answer::Done => return Err(Halt::Done.into()),
            Answer::Stop => {
                return Err(Halt::Stopped(StopReason::Chosen(input.text.clone())).into());
            }
            Answer::Unusable(cause) => (
                EventKind::ReplyUnusable(cause),
                vec![Objection::Unusable(cause)],
            ),
            Answer::Revise if !revision::is_within_budget(job, log) => {
                return Err(Halt::OutOfBudget { circle: Vec::new() }.into());
            }
            Answer::Revise => {
                let adopted = read_revision(job, progress, &log.results, input)
                    .map_err(|objection| vec![objection])
                    .and_then(|revision| revision::adopt(job, progress, log, revision, step));
                let Err(objections) = adopted else {
                    return remember(log);
                };
                (EventKind::RevisionRejected(objections.clone()), objections)
            }
        };
        log.record(None, event);
        rejections.push(Rejection {
            input: input.clone(),
            objections,
        });
    }
    let were_all_revisions = rejections
        .iter()
        .all(|rejection| rejection.input.answer == Answer::Revise);
    let reason = if were_all_revisions {
        StopReason::RevisionsKeptFailing
    } else {
        StopReason::RepliesUnusable
    };
    Err(Halt::Stopped(reason).into())
}

/// A finished step that the text merely repeats stays finished.
fn read_revision(
    job: &Job,
    progress: &Progress,
    results: &Results,
    input: &Input,
) -> Result<Revision, Objection> {
    let reading = job
        .scenario
        .read_plan(&input.text)
        .map_err(Objection::Unreadable)?;
    // A learner is warned in the form. A model has to be told.
    if job.policy.decider == Decider::Model && !reading.plan.unread.is_empty() {
        let checked = Checked::new(reading.plan.clone(), job.scenario.critic_context());
        if let Some(finding) = checked.unread().next() {
            return Err(Objection::Finding(finding.clone()));
        }
    }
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
