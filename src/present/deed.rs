//! What one executor did at one moment, in words for the caption.

use super::{Lane, step_name};
use crate::data::words;
use crate::run::{Call, Cause, Event, EventKind, Fate, Replan};
use crate::world::{Failure, FailureKind, Tool};

pub(super) struct Deed {
    /// Of two lanes' deeds, the weightier gives the headline.
    pub weight: u8,
    pub headline: String,
    /// Follows "The blind executor".
    pub predicate: String,
    /// Why it matters, for when there is room.
    pub lesson: &'static str,
}

pub(super) fn deed(weight: u8, headline: String, predicate: String, lesson: &'static str) -> Deed {
    Deed {
        weight,
        headline,
        predicate,
        lesson,
    }
}

impl Lane {
    pub(super) fn deed(&self, moment: usize) -> Option<Deed> {
        let event = self.trace.events.get(moment)?;
        let name = self.step_name(event);
        Some(match &event.what {
            EventKind::Review => return None,
            EventKind::Call(call) => self.call_deed(moment, event, call),
            EventKind::Todos(_) | EventKind::Answered(_) | EventKind::Reflected { .. } => {
                self.habit_deed(moment, &event.what)
            }
            EventKind::Reused { result } => {
                let twin = step_name(&self.trace.results[*result].step);
                deed(
                    3,
                    format!("{name} needs no call"),
                    format!(
                        "reuses the result of {twin}, since the rewrite made {name} the same call"
                    ),
                    "",
                )
            }
            EventKind::Noted => deed(
                0,
                format!("{name} calls no tool"),
                format!("passes {name}, which has a purpose and no tool"),
                "",
            ),
            EventKind::Blocked { by } => {
                let need = self.names(event.version, &[*by]);
                deed(
                    3,
                    format!("{name} is blocked"),
                    format!("skips {name}, because {need} has no result"),
                    "No call is wasted on it.",
                )
            }
            EventKind::Declined => deed(
                4,
                format!("{name} is declined"),
                format!("leaves {name} undone, as you asked"),
                "",
            ),
            EventKind::NeverStarted(steps) => {
                let names = self.names(event.version, steps);
                deed(
                    3,
                    format!("{names} can never start"),
                    format!(
                        "cannot start {names}: steps that wait for each other never get a turn"
                    ),
                    "",
                )
            }
            EventKind::Replan(replan) => {
                let headline = format!(
                    "Replan {} of the {} that the budget allows",
                    replan.number, self.trace.policy.budget
                );
                let mut predicate = match &replan.cause {
                    Cause::Replacement { new, .. } => self.replan_deed(
                        event.version,
                        replan,
                        "switches",
                        &format!(" to {}", words::clip(new, 40)),
                    ),
                    _ => self.replan_deed(event.version, replan, "rewrites", ""),
                };
                predicate.extend(
                    self.reason(&replan.cause)
                        .map(|reason| format!(". {}", words::capitalize(&reason))),
                );
                deed(6, headline, predicate, "")
            }
            EventKind::RevisionRejected(objections) => {
                let headline = "The critic rejects the revision".into();
                deed(
                    6,
                    headline,
                    format!(
                        "keeps its plan, and spends no budget. {}",
                        objections.first()?
                    ),
                    "",
                )
            }
            EventKind::Ended => {
                let summary = self.summary(self.trace.verdict()?);
                deed(
                    5,
                    "the run is over".into(),
                    format!("{}. {}", self.ending()?, summary.reason),
                    "",
                )
            }
        })
    }

    /// "ends incomplete", "gives up".
    pub(super) fn ending(&self) -> Option<String> {
        use crate::run::Outcome::*;
        let summary = self.summary(self.trace.verdict()?);
        let verb = match summary.outcome {
            Complete => "ends complete",
            Incomplete => "ends incomplete",
            Wrong => "ends wrong",
            Rejected => "refuses the plan",
            GaveUp => "gives up",
            Stopped => "stops",
        };
        Some(
            summary
                .bottom_line
                .map_or(verb.into(), |value| format!("{verb}, with {value}")),
        )
    }

    /// "rewrites E2 and E3, and keeps E1".
    pub(super) fn replan_deed(
        &self,
        version: usize,
        replan: &Replan,
        verb: &str,
        target: &str,
    ) -> String {
        let part = |verb: &str, version: usize, steps: &[usize], tail: &str| {
            (!steps.is_empty()).then(|| format!("{verb} {}{tail}", self.names(version, steps)))
        };
        let changes = [
            part(verb, version, &replan.with_fate(Fate::Rewritten), target),
            part("drops", version - 1, &replan.removed, ""),
            part("adds", version, &replan.with_fate(Fate::Added), ""),
        ];
        let mut parts: Vec<String> = changes.into_iter().flatten().collect();
        if parts.is_empty() {
            parts.push("changes no step".into());
        }
        parts.extend(part("keeps", version, &replan.with_fate(Fate::Kept), ""));
        parts.extend(part(
            "will run",
            version,
            &replan.with_fate(Fate::Reopened),
            " again",
        ));
        let last = parts.pop().unwrap_or_default();
        if parts.is_empty() {
            last
        } else {
            format!("{}, and {last}", parts.join(", "))
        }
    }

    fn call_deed(&self, moment: usize, event: &Event, call: &Call) -> Deed {
        let name = if event.step.is_none() && call.attempt > 1 {
            "the call".into()
        } else {
            self.step_name(event)
        };
        let mut deed = match &call.reply {
            Ok(result) => self.success(&name, call, *result),
            Err(failure) => self.failure(moment, &name, call, failure),
        };
        if !call.reveals_stale.is_empty() {
            deed.predicate += &format!(
                ". That makes what it read in {} stale",
                self.names(event.version, &call.reveals_stale)
            );
            deed.lesson = "";
        }
        if self.goes_stale(moment) {
            (deed.weight, deed.headline) = (6, "the list has gone stale".into());
            deed.predicate += ". It has moved on without updating its list";
        }
        deed
    }

    /// "SKU-1 is discontinued".
    fn retired(&self, key: &str) -> String {
        format!(
            "{} is {}",
            words::clip(key, 40),
            self.scenario.words.retired
        )
    }

    fn success(&self, name: &str, call: &Call, result: usize) -> Deed {
        let (produced, shown) = (
            &self.trace.results[result],
            words::clip(&self.shown_briefly(result), 90),
        );
        let is_action = self.scenario.tool_is(&call.tool, Tool::is_action);
        let about = produced
            .output
            .subject
            .as_ref()
            .map(|subject| format!(" for {}", words::clip(subject, 40)))
            .unwrap_or_default();
        let is_repeat = self.trace.results[..result]
            .iter()
            .any(|earlier| earlier.signature == produced.signature);
        match &produced.output.retirement {
            _ if is_repeat => {
                let what = if is_action {
                    "takes the same action"
                } else {
                    "makes the same call"
                };
                deed(
                    4,
                    format!("{name} repeats earlier work"),
                    format!("{what} again in {name}, and pays for it again"),
                    "",
                )
            }
            Some(retirement) => {
                let headline = format!("{name} reports that {}", self.retired(&retirement.key));
                deed(
                    2,
                    headline,
                    format!("runs {name} and reads “{shown}”"),
                    "That is bad news, but no error: the call itself worked.",
                )
            }
            None if is_action => deed(
                4,
                format!("{name} changes the world"),
                format!("acts in {name}: “{shown}”"),
                "An action cannot be taken back.",
            ),
            None if call.attempt > 1 => deed(
                2,
                format!("A retry gets {name} through"),
                format!("retries {name} and gets “{shown}”"),
                "Retries spend no replans.",
            ),
            None if self.trace.policy.is_agent() => {
                let called = words::clip(&super::call_text(&call.tool, &call.args), 90);
                let is_search = self.scenario.tool_is(&call.tool, Tool::is_search);
                let page = produced
                    .output
                    .subject
                    .as_deref()
                    .map_or(name.into(), |page| words::clip(page, 40));
                let headline = if is_search {
                    format!("a search finds {page}")
                } else {
                    format!("it reads {page}")
                };
                deed(1, headline, format!("calls {called}"), "")
            }
            None => {
                let headline = if shown.contains(' ') && shown.chars().count() <= 40 {
                    format!("{name} returns “{shown}”")
                } else if shown.chars().count() <= 40 {
                    format!("{name} returns {shown}")
                } else {
                    format!("{name} succeeds")
                };
                deed(
                    1,
                    headline,
                    format!("calls {}{about} in {name} and gets “{shown}”", call.tool),
                    "",
                )
            }
        }
    }

    fn failure(&self, moment: usize, name: &str, call: &Call, failure: &Failure) -> Deed {
        let failed_before = |event: &Event| {
            event
                .call()
                .is_some_and(|earlier| earlier.reply.as_ref().is_err_and(|other| other == failure))
        };
        let (message, tool) = (
            words::clip(&failure.message, 120),
            words::clip(&call.tool, 40),
        );
        match (&failure.retirement, failure.kind) {
            (Some(retirement), _) if self.trace.events[..moment].iter().any(failed_before) => {
                let predicate = format!(
                    "asks about {} again in {name}, and gets the same error",
                    words::clip(&retirement.key, 40)
                );
                deed(
                    2,
                    format!("{name} fails for the same reason"),
                    predicate,
                    "",
                )
            }
            (Some(retirement), _) => {
                let headline = format!("{name} fails, because {}", self.retired(&retirement.key));
                deed(
                    3,
                    headline,
                    format!("calls {tool} in {name} and is refused: {message}"),
                    "The error is permanent, so trying the same call again cannot help.",
                )
            }
            (_, FailureKind::MissingInput) => {
                let why = message.trim_start_matches("missing input: ");
                deed(
                    2,
                    format!("{name} has nothing to work with"),
                    format!("runs {name} without its input, and it fails: {why}"),
                    "",
                )
            }
            (_, FailureKind::Transient) if call.attempt > 1 => deed(
                2,
                format!("{name} fails again"),
                format!("retries {name}, and {message}"),
                "",
            ),
            (_, FailureKind::Transient) => deed(
                3,
                format!("{name} hits a transient error"),
                format!("runs {name}, and {message}"),
                "Such an error may pass if the call is simply tried again.",
            ),
            _ => deed(
                3,
                format!("{name} fails"),
                format!("calls {tool} in {name}, and it fails: {message}"),
                "",
            ),
        }
    }
}
