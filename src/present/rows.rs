//! One event as a row of the trace on the page.

use super::lane::call_text;
use super::{Lane, Look};
use crate::data::{Text, words};
use crate::plan::Step;
use crate::run::{Call, Cause, Event, EventKind, Fate, Replan};
use crate::scenario::Style;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub look: Look,
    pub title: String,
    /// The title is a call, in the line notation.
    pub is_call: bool,
    pub detail: String,
    /// Old and new; either may be empty.
    pub swaps: Vec<(String, String)>,
    pub note: Option<String>,
    pub step: Option<Text>,
    /// What an agent wrote first.
    pub thought: Option<String>,
}

impl Lane {
    pub fn row(&self, moment: usize) -> Row {
        let mut row = Row {
            thought: self.thought(moment),
            ..self.plain_row(&self.trace.events[moment])
        };
        let notes = [
            self.is_nudged(moment)
                .then_some("The harness adds its reminder."),
            self.goes_stale(moment)
                .then_some("The list goes stale here."),
        ];
        for note in notes.into_iter().flatten() {
            row.note = Some(
                row.note
                    .map_or(note.into(), |earlier| format!("{earlier} {note}")),
            );
        }
        row
    }

    fn plain_row(&self, event: &Event) -> Row {
        let step = self.trace.step_of(event);
        let row = |look, title: String, detail: String| Row {
            look,
            title,
            is_call: false,
            detail,
            swaps: Vec::new(),
            note: None,
            thought: None,
            step: step.map(|step| step.id.clone()),
        };
        let name = words::clip(step.map_or("", |step| &step.id), 30);
        match &event.what {
            EventKind::Review => match self.trace.versions[0].errors().count() {
                _ if self.trace.policy.is_agent() => row(
                    Look::Plain,
                    "Start".into(),
                    "It has its instructions and the question.".into(),
                ),
                _ if self.trace.policy.style == Style::OneShot => row(
                    Look::Plain,
                    "No plan".into(),
                    "It goes straight to the obvious call.".into(),
                ),
                _ if !self.trace.policy.critic => row(
                    Look::Plain,
                    "No critic".into(),
                    "The plan runs unchecked.".into(),
                ),
                0 => match self.trace.versions[0].findings.len() {
                    0 => row(Look::Good, "Critic".into(), "No problems found.".into()),
                    warnings => row(
                        Look::Good,
                        "Critic".into(),
                        format!("{}. Cleared to run.", words::count(warnings, "warning")),
                    ),
                },
                errors => row(
                    Look::Bad,
                    "Critic".into(),
                    format!("{}. The plan is rejected.", words::count(errors, "problem")),
                ),
            },
            EventKind::Call(call) => {
                let (look, detail) = match &call.reply {
                    Ok(result) => (Look::Good, self.shown_briefly(*result)),
                    Err(failure) => {
                        // The call above already shows the key.
                        let key = failure
                            .retirement
                            .as_ref()
                            .map(|retirement| format!("{} is ", retirement.key));
                        (
                            Look::Bad,
                            self.error(call, failure)
                                .replacen(&key.unwrap_or_default(), "", 1),
                        )
                    }
                };
                Row {
                    is_call: true,
                    note: self.call_note(event, call),
                    ..row(
                        look,
                        format!("{name} {}", call_text(&call.tool, &call.args)),
                        detail,
                    )
                }
            }
            EventKind::Reused { result } => {
                let title = format!(
                    "{name} reuses the result of {}",
                    words::clip(&self.trace.results[*result].step, 30)
                );
                row(Look::Kept, title, self.shown(*result))
            }
            EventKind::Noted => row(
                Look::Plain,
                format!("{name} calls no tool"),
                words::clip(
                    step.and_then(|step| step.purpose.as_deref())
                        .unwrap_or_default(),
                    200,
                ),
            ),
            EventKind::Blocked { by } => row(
                Look::Blocked,
                format!("{name} is blocked"),
                format!(
                    "It needs {}, which has no result.",
                    self.names(event.version, &[*by])
                ),
            ),
            EventKind::Declined => row(
                Look::Stopped,
                format!("{name} was declined"),
                "The call is not made.".into(),
            ),
            EventKind::NeverStarted(steps) => row(
                Look::Blocked,
                format!("Never started: {}", self.names(event.version, steps)),
                "On a cycle, or waiting for a step that is.".into(),
            ),
            EventKind::Replan(replan) => Row {
                swaps: self.swaps(event.version, replan),
                note: self.replan_note(&replan.cause),
                ..row(
                    Look::Revised,
                    format!("Replan #{}", replan.number),
                    words::sentence(&words::capitalize(&self.replan_deed(
                        event.version,
                        replan,
                        "rewrites",
                        "",
                    ))),
                )
            },
            EventKind::RevisionRejected(objections) => row(
                Look::Blocked,
                "Revision rejected".into(),
                objections[..objections.len().min(5)].join(" "),
            ),
            EventKind::Todos(_) | EventKind::Answered(_) | EventKind::Reflected { .. } => {
                let (look, title, detail) = self.habit_row(&event.what);
                row(look, title, detail)
            }
            EventKind::Ended => row(Look::Plain, "Ended".into(), String::new()),
        }
    }

    fn replan_note(&self, cause: &Cause) -> Option<String> {
        let reason = self
            .reason(cause)
            .map(|reason| words::sentence(&words::capitalize(&reason)));
        let is_new_plan = matches!(cause, Cause::Remedy(_) | Cause::Outside);
        let cleared = (is_new_plan && self.trace.policy.critic)
            .then(|| "The critic has cleared the new plan.".to_owned());
        reason
            .into_iter()
            .chain(cleared)
            .reduce(|reason, cleared| format!("{reason} {cleared}"))
    }

    fn call_note(&self, event: &Event, call: &Call) -> Option<String> {
        let notes = [
            call.approved.then(|| "Approved.".to_owned()),
            self.trace.step_of(event).and_then(super::done_when),
            (call.attempt > 1).then(|| {
                format!(
                    "Retry {} of {}.",
                    call.attempt - 1,
                    self.trace.policy.retries
                )
            }),
            (!call.reveals_stale.is_empty()).then(|| {
                format!(
                    "Now stale: {}.",
                    self.names(event.version, &call.reveals_stale)
                )
            }),
        ];
        Some(notes.into_iter().flatten().collect::<Vec<_>>().join(" "))
            .filter(|note| !note.is_empty())
    }

    fn swaps(&self, version: usize, replan: &Replan) -> Vec<(String, String)> {
        const MOST_SHOWN: usize = 8;
        if let Cause::Replacement { old, new, .. } = &replan.cause {
            return vec![(words::clip(old, 60), words::clip(new, 60))];
        }
        let (before, after) = (
            &self.trace.versions[version - 1].plan.steps,
            &self.trace.versions[version].plan.steps,
        );
        let text = |step: &Step| {
            format!(
                "{} {}",
                words::clip(&step.id, 30),
                call_text(step.tool_name(), &step.args)
            )
        };
        let removed = replan
            .removed
            .iter()
            .map(|&old| (text(&before[old]), String::new()));
        let changed = replan
            .steps
            .iter()
            .zip(after)
            .filter(|((_, fate), _)| matches!(fate, Fate::Rewritten | Fate::Added));
        let changed = changed.map(|((origin, _), step)| {
            (
                origin.map(|old| text(&before[old])).unwrap_or_default(),
                text(step),
            )
        });
        removed.chain(changed).take(MOST_SHOWN).collect()
    }
}
