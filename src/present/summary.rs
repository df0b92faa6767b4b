//! A verdict in words: the outcome, its reason, and where each value came from.

use super::{Lane, spoken, step_name};
use crate::data::{Text, Value, words};
use crate::run::{Claim, Flaw, Gap, Halt, Outcome, Status, Verdict};
use crate::world::{Output, Tool};

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub outcome: Outcome,
    pub reason: String,
    pub entries: Vec<Entry>,
    /// The calculated value that the goal leads up to, when the answer looks finished.
    pub bottom_line: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub field: Text,
    pub value: String,
    /// The step that produced the value, and in words where it came from.
    pub origin: Option<(Text, String)>,
    /// Why the value is missing or false.
    pub complaint: Option<String>,
}

type Pick = fn(&Claim) -> bool;

fn is_unsupported(claim: &Claim) -> bool {
    matches!(&claim.result, Err(Gap::Unrelated(_, sources)) if !sources.is_empty())
}

impl Summary {
    /// "complete, $93.22".
    pub fn in_brief(&self) -> String {
        self.bottom_line
            .iter()
            .fold(self.outcome.word().into(), |word, value| {
                format!("{word}, {value}")
            })
    }
}

impl Lane {
    pub fn summary(&self, verdict: &Verdict) -> Summary {
        let claims = verdict
            .claims
            .iter()
            .filter(|_| verdict.outcome != Outcome::Rejected);
        let entries: Vec<Entry> = claims.map(|claim| self.entry(claim)).collect();
        let looks_finished = matches!(verdict.outcome, Outcome::Complete | Outcome::Wrong)
            && verdict.claims.iter().all(|claim| claim.result.is_ok());
        let is_figure = |entry: &&Entry| {
            self.scenario.tool_is(
                &self.scenario.goal.fields[&entry.field].tool,
                Tool::is_calculator,
            )
        };
        let is_source = |entry: &Entry| {
            self.scenario
                .goal
                .fields
                .values()
                .any(|field| field.from.contains(&entry.field))
        };
        let last = entries
            .iter()
            .rfind(|entry| is_figure(entry) && !is_source(entry))
            .filter(|_| looks_finished);
        // A bare number says nothing without its field's name.
        let bottom_line = last.map(|entry| match crate::data::plain_decimal(&entry.value) {
            Some(_) => format!("{} {}", entry.value, spoken(&entry.field)),
            None => entry.value.clone(),
        });
        Summary {
            outcome: verdict.outcome,
            reason: words::sentence(&words::capitalize(&self.reason_for(verdict))),
            entries,
            bottom_line,
        }
    }

    pub(super) fn field_name(&self, field: usize) -> Text {
        self.scenario
            .goal
            .fields
            .get_index(field)
            .map(|(name, _)| name.clone())
            .unwrap_or_default()
    }

    fn reason_for(&self, verdict: &Verdict) -> String {
        let fields = |pick: Pick| {
            let names: Vec<String> = verdict
                .claims
                .iter()
                .filter(|claim| pick(claim))
                .map(|claim| spoken(&self.field_name(claim.field)))
                .collect();
            format!(
                "the {} {}",
                words::list(&names),
                if names.len() == 1 { "is" } else { "are" }
            )
        };
        if let Some((result, flaw)) = verdict.harms.first() {
            let produced = &self.trace.results[*result];
            return format!(
                "{} called {}, but {}",
                step_name(&produced.step),
                produced.tool,
                self.flaw(flaw, *result)
            );
        }
        match (&verdict.halt, verdict.outcome) {
            (Some(Halt::Rejected), _) => {
                format!(
                    "the critic found {}, so no tool was called",
                    words::count(self.trace.versions[0].errors().count(), "problem")
                )
            }
            (Some(Halt::OutOfBudget { circle }), _) => {
                let budget = words::count(self.trace.policy.budget as usize, "replan");
                let path: Vec<&str> = circle
                    .iter()
                    .chain(circle.first())
                    .map(|key| &**key)
                    .collect();
                let circle = if path.is_empty() {
                    String::new()
                } else {
                    format!(". The replacements form a loop: {}", path.join(" → "))
                };
                match self.trace.policy.budget {
                    0 => "it needed a replan, and the budget allows none".into(),
                    _ => {
                        format!("it needed another replan, and the budget allows {budget}{circle}")
                    }
                }
            }
            (Some(Halt::Limit(limit)), _) => format!("the run reached the limit of {limit}"),
            (Some(Halt::Stopped(reason)), _) => words::clip(reason, 400),
            (_, Outcome::Complete) if self.scenario.goal.fields.is_empty() => {
                "every step finished".into()
            }
            (_, Outcome::Incomplete) if verdict.claims.is_empty() => {
                let state = self.state_at(usize::MAX);
                let is_open = |&step: &usize| {
                    !matches!(
                        state.statuses[step],
                        Status::Done(_) | Status::Kept(_) | Status::Stale(_)
                    )
                };
                format!(
                    "{} did not finish",
                    self.names(
                        state.version,
                        &(0..state.statuses.len())
                            .filter(is_open)
                            .collect::<Vec<_>>()
                    )
                )
            }
            (_, Outcome::Incomplete) => {
                match verdict
                    .claims
                    .iter()
                    .filter_map(|claim| self.unasked(claim))
                    .collect::<Vec<_>>()
                {
                    unasked if unasked.is_empty() => {
                        let kinds: [(Pick, &str); 2] = [
                            (
                                |claim| claim.result.is_err() && !is_unsupported(claim),
                                "missing",
                            ),
                            (is_unsupported, "not backed up"),
                        ];
                        let found = kinds
                            .into_iter()
                            .filter(|(pick, _)| verdict.claims.iter().any(pick));
                        found
                            .map(|(pick, state)| format!("{} {state}", fields(pick)))
                            .collect::<Vec<_>>()
                            .join(", and ")
                    }
                    unasked => format!(
                        "it {} {}",
                        self.omission(),
                        words::list(unasked.iter().map(|question| format!("“{question}”")))
                    ),
                }
            }
            (_, Outcome::Wrong) => {
                let luck = self.unseen.map(|change| {
                    let change = &self.scenario.changes[change];
                    let what = super::describe(&change.kind, &self.scenario.words);
                    format!(
                        ". That is bad luck: before call {}, {what}, and no later call could see it",
                        change.before_call
                    )
                });
                format!(
                    "it looks finished, but {} not right{}",
                    fields(|claim| claim.flaw.is_some()),
                    luck.unwrap_or_default()
                )
            }
            _ => match self.trace.replans() {
                0 => "everything asked for is there, and true".into(),
                replans => {
                    format!(
                        "everything asked for is there, and true, after {}",
                        words::count(replans, "replan")
                    )
                }
            },
        }
    }

    /// An agent may have searched for an angle and still not have read about it.
    fn omission(&self) -> &'static str {
        if self.trace.policy.is_agent() {
            "never covered"
        } else {
            "never asked"
        }
    }

    /// The field's sub-question, if no call even tried to answer it.
    fn unasked(&self, claim: &Claim) -> Option<&Text> {
        let field = &self.scenario.goal.fields[claim.field];
        let has_tried = match claim.result {
            Err(Gap::NoStep) if !self.trace.policy.is_agent() => self
                .trace
                .calls()
                .any(|(_, call)| field.accepts(&call.tool) && call.reply.is_err()),
            Err(Gap::NeverRan(_)) => self.trace.calls().any(|(_, call)| call.reply.is_err()),
            Err(_) if self.trace.policy.is_agent() => false,
            Err(Gap::Unrelated(_, ref sources)) => !sources.is_empty(),
            _ => true,
        };
        field.asks.as_ref().filter(|_| !has_tried)
    }

    fn entry(&self, claim: &Claim) -> Entry {
        let field = self.field_name(claim.field);
        match claim.result {
            Ok(result) => {
                let complaint = claim.flaw.as_ref().map(|flaw| self.flaw(flaw, result));
                let origin = Some((self.trace.results[result].step.clone(), self.origin(result)));
                let value = if self.trace.policy.is_agent() {
                    "covered".into()
                } else {
                    self.shown(result)
                };
                Entry {
                    field,
                    value,
                    origin,
                    complaint,
                }
            }
            Err(_) if self.unasked(claim).is_some() => Entry {
                field,
                value: self.omission().into(),
                origin: None,
                complaint: None,
            },
            Err(ref gap) => {
                let tool = self
                    .scenario
                    .tools
                    .get(&self.scenario.goal.fields[claim.field].tool);
                let value = match tool {
                    _ if is_unsupported(claim) => "not backed up",
                    Some(tool) if tool.calculate => "uncomputable",
                    Some(tool) if tool.is_action() => "not done",
                    _ => "unavailable",
                };
                Entry {
                    field,
                    value: value.into(),
                    origin: None,
                    complaint: Some(self.gap(claim.field, gap)),
                }
            }
        }
    }

    fn origin(&self, result: usize) -> String {
        let produced = &self.trace.results[result];
        let step = step_name(&produced.step);
        let mut parents: Vec<String> = produced
            .parents
            .iter()
            .map(|&parent| step_name(&self.trace.results[parent].step))
            .collect();
        parents.dedup();
        match &produced.output.subject {
            Some(subject) => format!("{step}, {}", words::clip(subject, 40)),
            None if parents.is_empty() => step,
            None => format!("{step}, from {}", words::list(parents)),
        }
    }

    fn gap(&self, field: usize, gap: &Gap) -> String {
        let field = &self.scenario.goal.fields[field];
        match gap {
            Gap::NoStep if self.trace.policy.is_agent() => "no call found it".into(),
            Gap::NoStep => format!("no step calls {}", field.tool),
            Gap::Failed(id) => format!("{} failed", step_name(id)),
            Gap::Declined(id) => format!("{} was declined", step_name(id)),
            Gap::NeverRan(id) => format!("{} never ran", step_name(id)),
            Gap::Unrelated(_, sources) if sources.is_empty() => "no step asked for it".into(),
            Gap::Unrelated(id, sources) => {
                let sources = words::list(
                    sources
                        .iter()
                        .map(|&source| spoken(&self.field_name(source))),
                );
                match self.scenario.tool_is(&field.tool, Tool::is_calculator) {
                    true => {
                        format!(
                            "{} has to take the {sources} by reference, written # and a step's id",
                            step_name(id)
                        )
                    }
                    false => format!("{} ran without the {sources}", step_name(id)),
                }
            }
        }
    }

    fn flaw(&self, flaw: &Flaw, result: usize) -> String {
        let (produced, retired) = (&self.trace.results[result], &self.scenario.words.retired);
        let in_same_form = |value: &Value| {
            let fields = produced.output.fields.iter().map(|(name, old)| {
                (
                    name.clone(),
                    if *old == produced.output.value {
                        value
                    } else {
                        old
                    }
                    .clone(),
                )
            });
            let output = Output {
                value: value.clone(),
                fields: fields.collect(),
                ..Output::default()
            };
            let tool = self
                .scenario
                .tools
                .get(&produced.tool)
                .filter(|_| value.decimal().is_some());
            words::clip(
                &tool.map_or_else(|| value.plain().to_string(), |tool| tool.display(&output)),
                120,
            )
        };
        match flaw {
            Flaw::OtherRecord {
                about,
                right: Some(right),
            } => {
                format!("it is about {about}, and should be about {right}")
            }
            Flaw::OtherRecord { about, right: None } => {
                format!(
                    "it is about {about}, and the one asked for is not {}",
                    self.scenario.words.live
                )
            }
            Flaw::Outdated { now: Some(now) } => {
                format!("it has since changed to {}", in_same_form(now))
            }
            Flaw::Outdated { now: None } => "it has since been removed".into(),
            Flaw::Miscalculated {
                expected: Some(expected),
            } => {
                let (shown, exact) = (in_same_form(expected), expected.plain());
                if shown == self.shown(result) {
                    format!(
                        "it is {}, and should be {exact}",
                        produced.output.value.plain()
                    )
                } else {
                    format!("it should be {shown}")
                }
            }
            Flaw::Miscalculated { expected: None } => {
                "it cannot be checked against its sources".into()
            }
            Flaw::BadSource { field } => format!(
                "it was made from the wrong {}",
                spoken(&self.field_name(*field))
            ),
            Flaw::Forbidden(rule) => match &*self.scenario.goal.forbid[*rule].why {
                "" => "the goal forbids that here".into(),
                why => why.into(),
            },
            Flaw::StaleAction(key) => {
                format!("it acted on {key}, which turned out to be {retired}")
            }
            Flaw::RepeatedAction => "that action had already been taken once".into(),
        }
    }
}
