//! Checklists, reflection, and what an agent has in its context and has covered.

use super::deed::{Deed, deed};
use super::{Lane, Look, call_text, spoken};
use crate::agent::todos::{self, Status, Todo};
use crate::agent::{Message, leads};
use crate::data::{
    Text,
    words::{self, clip, count},
};
use crate::plan::Arg;
use crate::run::{Event, EventKind};
use crate::scenario::Decider;
use crate::world::Tool;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checklist {
    /// Each task, and whether it is stale: worked on and left behind, yet still open.
    pub tasks: Vec<(Todo, bool)>,
    /// Leads that the agent has read about and has not listed.
    pub unlisted: Vec<Text>,
    pub writes: usize,
}

impl Checklist {
    pub fn is_stale(&self) -> bool {
        !self.unlisted.is_empty() || self.tasks.iter().any(|(_, is_stale)| *is_stale)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ContextLine {
    pub speaker: &'static str,
    pub text: String,
    pub is_heeded: bool,
}

impl Lane {
    fn events_by(&self, moment: usize) -> &[Event] {
        &self.trace.events[..=moment.min(self.last_moment())]
    }

    /// The list as last written. It is judged by what had happened before the present event.
    pub fn checklist(&self, moment: usize) -> Checklist {
        let events = self.events_by(moment);
        let mut lists = events.iter().filter_map(|event| {
            if let EventKind::Todos(Ok(list)) = &event.what {
                Some(list)
            } else {
                None
            }
        });
        let writes = lists.clone().count();
        let Some(list) = lists.next_back() else {
            return Checklist::default();
        };
        let calls = || {
            events
                .iter()
                .filter_map(Event::call)
                .filter(|_| self.trace.policy.is_agent())
        };
        let is_search = |tool: &Text| self.scenario.tool_is(tool, Tool::is_search);
        let mut queries: Vec<Text> = calls()
            .filter(|call| is_search(&call.tool) && call.attempt == 1)
            .filter_map(|call| Some(call.args.first()?.value.plain()))
            .collect();
        if !events
            .iter()
            .any(|event| matches!(event.what, EventKind::Answered(_)))
        {
            queries.pop();
        }
        let earlier = events[..events.len() - 1].iter().filter_map(|event| {
            event
                .call()?
                .reply
                .as_ref()
                .ok()
                .filter(|_| event.step.is_none())
        });
        let mut unlisted: Vec<Text> = earlier
            .flat_map(|&result| leads(&self.shown(result)).collect::<Vec<_>>())
            .collect();
        unlisted.retain(|lead| list.iter().all(|todo| todo.content != *lead));
        unlisted.dedup();
        let task = |todo: &Todo| {
            (
                todo.clone(),
                todo.status != Status::Completed && queries.contains(&todo.content),
            )
        };
        Checklist {
            tasks: list.iter().map(task).collect(),
            unlisted,
            writes,
        }
    }

    /// Each thing that the goal asks about, and whether a result so far covers it.
    pub fn angles(&self, moment: usize) -> Vec<(String, bool)> {
        let results: Vec<usize> = self
            .events_by(moment)
            .iter()
            .filter_map(|event| event.call()?.reply.as_ref().ok().copied())
            .collect();
        let angle = |(number, (name, field)): (usize, (&Text, &crate::scenario::Field))| {
            let claim = self
                .trace
                .verdict()
                .and_then(|verdict| verdict.claims.iter().find(|claim| claim.field == number));
            let covers = |&result: &usize| {
                let produced = &self.trace.results[result];
                let is_about =
                    produced.output.subject == field.of.as_ref().map(|of| self.scenario.key_of(of));
                field.accepts(&produced.tool) && is_about
                    || claim.is_some_and(|claim| claim.result == Ok(result))
            };
            (
                field
                    .asks
                    .as_deref()
                    .map_or_else(|| spoken(name), str::to_owned),
                results.iter().any(covers),
            )
        };
        let is_asked = |number: usize| {
            self.trace
                .verdict()
                .is_none_or(|verdict| verdict.claims.iter().any(|claim| claim.field == number))
        };
        self.scenario
            .goal
            .fields
            .iter()
            .enumerate()
            .filter(|(number, _)| is_asked(*number))
            .map(angle)
            .collect()
    }

    /// The context that the agent's next turn is made from.
    pub fn context(&self, moment: usize) -> Vec<ContextLine> {
        let messages = &self.trace.context[..self
            .trace
            .context
            .partition_point(|(event, _)| *event <= moment)];
        let attention = if self.trace.policy.decider == Decider::Rules {
            self.trace.policy.attention as usize
        } else {
            usize::MAX
        };
        let line = |(number, (_, message)): (usize, &(usize, Message))| {
            let (speaker, text) = match message {
                Message::Instructions(text) => ("System", text.to_string()),
                Message::Question(text) => ("User", text.to_string()),
                Message::Reply { text, .. } => ("Tool", text.to_string()),
                Message::Reminder(text) => ("Harness", text.to_string()),
                Message::Turn(turn) => {
                    let calls = turn
                        .calls
                        .iter()
                        .map(|call| match todos::is_tool(&call.tool) {
                            true => format!(" {}(…)", call.tool),
                            false => format!(
                                " {}",
                                call_text(
                                    &call.tool,
                                    &[Arg {
                                        name: None,
                                        value: call.args.clone()
                                    }]
                                )
                            ),
                        });
                    (
                        "Agent",
                        calls.fold(turn.text.to_string(), |text, call| text + &call),
                    )
                }
            };
            ContextLine {
                speaker,
                text: clip(&text, 600),
                is_heeded: messages.len() - number <= attention,
            }
        };
        messages.iter().enumerate().map(line).collect()
    }

    /// What the agent wrote before the call at `moment`.
    pub(super) fn thought(&self, moment: usize) -> Option<String> {
        self.trace
            .context
            .iter()
            .find_map(|(event, message)| match message {
                Message::Turn(turn)
                    if *event == moment && !turn.calls.is_empty() && !turn.text.is_empty() =>
                {
                    Some(clip(&turn.text, 400))
                }
                _ => None,
            })
    }

    pub(super) fn is_nudged(&self, moment: usize) -> bool {
        self.trace
            .context
            .iter()
            .any(|(event, message)| *event == moment && matches!(message, Message::Reminder(_)))
    }

    pub(super) fn goes_stale(&self, moment: usize) -> bool {
        self.trace.policy.is_agent()
            && moment > 0
            && self.checklist(moment).is_stale()
            && !self.checklist(moment - 1).is_stale()
    }

    /// The look, title and detail of a row for a list, an answer or a reflection.
    pub(super) fn habit_row(&self, what: &EventKind) -> (Look, String, String) {
        let tool = if self.trace.policy.is_agent() {
            todos::TOOL
        } else {
            todos::ALIAS
        };
        let fields = |fields: &[usize]| {
            words::list(fields.iter().map(|&field| spoken(&self.field_name(field))))
        };
        match what {
            EventKind::Todos(Ok(list)) => {
                let marks: Vec<&str> = list
                    .iter()
                    .take(20)
                    .map(|todo| todo.status.mark())
                    .collect();
                (
                    Look::Kept,
                    tool.into(),
                    format!(
                        "writes the whole list: {}",
                        marks.join(" ").replace("[ ]", "[\u{a0}]")
                    ),
                )
            }
            EventKind::Todos(Err(complaint)) => {
                (Look::Bad, tool.into(), format!("is refused: {complaint}"))
            }
            EventKind::Answered(text) => (Look::Plain, "Answer".into(), clip(text, 1200)),
            EventKind::Reflected { added, lacking } => {
                let mended = (!added.is_empty()).then(|| {
                    format!(
                        "The draft left out the {}, so it is revised.",
                        fields(added)
                    )
                });
                let unknown = (!lacking.is_empty()).then(|| {
                    format!(
                        "The draft lacks the {}, and rewording cannot supply what was never found.",
                        fields(lacking)
                    )
                });
                let look = if !lacking.is_empty() {
                    Look::Bad
                } else if added.is_empty() {
                    Look::Good
                } else {
                    Look::Revised
                };
                let said = mended
                    .into_iter()
                    .chain(unknown)
                    .reduce(|one, other| format!("{one} {other}"));
                (
                    look,
                    "Reflection".into(),
                    said.unwrap_or_else(|| {
                        "The draft covers all that was asked, so it stands.".into()
                    }),
                )
            }
            _ => (Look::Plain, String::new(), String::new()),
        }
    }

    pub(super) fn habit_deed(&self, moment: usize, what: &EventKind) -> Deed {
        match what {
            EventKind::Todos(Ok(list)) => {
                let (before, done) = (
                    self.checklist(moment - 1),
                    list.iter()
                        .filter(|todo| todo.status == Status::Completed)
                        .count(),
                );
                match list.len().checked_sub(before.tasks.len()) {
                    _ if before.writes == 0 => deed(
                        4,
                        "the plan is written down".into(),
                        format!("lists {}", count(list.len(), "task")),
                        "What is skipped will stay in sight, unticked.",
                    ),
                    Some(more @ 1..) => deed(
                        5,
                        "the list grows".into(),
                        format!("rewrites its whole list, with {} more", count(more, "task")),
                        "",
                    ),
                    _ => deed(
                        1,
                        format!("{done} of {} done", count(list.len(), "task")),
                        "rewrites its whole list".into(),
                        "That costs a model call, and keeps the list true.",
                    ),
                }
            }
            EventKind::Answered(_) => {
                let angles = self.angles(moment);
                let covered = angles.iter().filter(|(_, is_covered)| *is_covered).count();
                deed(
                    5,
                    "it calls the work done".into(),
                    format!(
                        "answers, having covered {covered} of {}",
                        count(angles.len(), "angle")
                    ),
                    "",
                )
            }
            EventKind::Reflected { .. } => deed(
                6,
                "the draft is checked against the question".into(),
                format!(
                    "reflects, for one more model call. {}",
                    self.habit_row(what).2
                ),
                "",
            ),
            _ => deed(
                3,
                "the list is refused".into(),
                format!("writes a list that {}", self.habit_row(what).2),
                "",
            ),
        }
    }
}
