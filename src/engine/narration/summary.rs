//! A verdict as the page tells it: the outcome, its reason, and where each value came from.

use super::changes::describe;
use super::lane::Lane;
use super::phrases::{as_sentence, spoken, step_name};
use super::remarks::closing_remark;
use super::{verdict_words, world_words};
use crate::data::Value;
use crate::data::{Text, plain_decimal, words};
use crate::plan::StepIndex;
use crate::run::program::Ending;
use crate::run::{Claim, Gap, Outcome, ResultId, Status, Verdict};
use crate::scenario::WorldCondition;
use crate::world::Tool;

/// A verdict in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub outcome: Outcome,
    pub reason: String,
    /// What the run shows about sticking to a plan or repairing it.
    pub remark: Option<String>,
    pub entries: Vec<Entry>,
    /// The number that the goal is about: one in the world, or the calculated value of an answer that looks finished.
    pub bottom_line: Option<String>,
    /// The goal asks for values, and the run has none of them.
    has_nothing: bool,
}

/// One value that the goal asks for, as the run left it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub field: Text,
    pub value: String,
    /// The step that produced the value.
    pub step: Option<Text>,
    /// Where the value came from, in words.
    pub origin: Option<String>,
    /// Why the value is missing or false.
    pub problem: Option<String>,
}

impl Summary {
    /// `None` while the run waits for an answer.
    pub fn of(lane: &Lane) -> Option<Self> {
        let verdict = lane.trace.verdict()?;
        let mut entries = Vec::new();
        if verdict.outcome != Outcome::Rejected {
            entries.extend(verdict.claims.iter().map(|claim| entry(lane, claim)));
        }
        Some(Self {
            outcome: verdict.outcome,
            reason: words::sentence(&lane.starting_a_sentence(&reason(lane, verdict))),
            remark: closing_remark(lane, verdict)
                .map(|remark| as_sentence(&format!("it {remark}"))),
            bottom_line: bottom_line(lane, verdict, &entries)
                .or_else(|| world_words::goal_number(lane, verdict)),
            has_nothing: !verdict.claims.is_empty()
                && verdict.claims.iter().all(|claim| claim.result.is_err()),
            entries,
        })
    }

    /// What ends a lane in large type: "$93.22", or "No quote". `None` if the outcome is all there is to say.
    pub fn figure(&self, label: &str) -> Option<String> {
        let nothing = || self.has_nothing.then(|| format!("No {label}"));
        self.bottom_line.clone().or_else(nothing)
    }

    /// "complete, $93.22".
    pub fn in_brief(&self) -> String {
        match &self.bottom_line {
            Some(value) => format!("{}, {value}", self.outcome.word()),
            None => self.outcome.word().into(),
        }
    }
}

fn bottom_line(lane: &Lane, verdict: &Verdict, entries: &[Entry]) -> Option<String> {
    let is_whole = verdict.claims.iter().all(|claim| claim.result.is_ok());
    if !is_whole || !matches!(verdict.outcome, Outcome::Complete | Outcome::Wrong) {
        return None;
    }
    let fields = &lane.scenario.goal.fields;
    let last = entries.iter().rfind(|entry| {
        let is_source = fields
            .values()
            .any(|field| field.from.contains(&entry.field));
        !is_source
            && lane
                .scenario
                .tool_is(&fields[&entry.field].tool, Tool::is_calculator)
    })?;
    // A bare number says nothing without its field's name.
    Some(match plain_decimal(&last.value) {
        Some(_) => format!("{} {}", last.value, spoken(&last.field)),
        None => last.value.clone(),
    })
}

/// Why the run has its outcome and, if it stopped before its plan did, why it stopped.
fn reason(lane: &Lane, verdict: &Verdict) -> String {
    match lane.program_ending() {
        // A traceback ends with its exception.
        Some(Ending::Error(text)) => {
            let last = words::clip(text.lines().next_back().unwrap_or_default(), 300);
            // A sentence would give a name such as `replan.Timeout` a capital.
            return if last.starts_with(char::is_lowercase) {
                format!("nothing caught {last}")
            } else {
                last
            };
        }
        Some(Ending::GaveUp(why)) if verdict.outcome == Outcome::Incomplete => {
            return match words::clip(why.trim(), 200) {
                why if why.is_empty() => "it gave up".into(),
                why => format!("it gave up, saying “{why}”"),
            };
        }
        Some(Ending::Returned(answer)) if verdict.outcome == Outcome::Incomplete => {
            let missing = verdict.claims.iter().filter(|claim| claim.result.is_err());
            let names =
                missing.filter_map(|claim| lane.scenario.goal.fields.get_index(claim.field));
            return match words::list(names.map(|(name, _)| format!("“{name}”"))) {
                names if names.is_empty() => "it made no call".into(),
                names if *answer == Value::Null => {
                    format!("it returned None, and not a dict with {names}")
                }
                names => format!("it returned, with no value for {names}"),
            };
        }
        _ => {}
    }
    let halted = (verdict.halt.as_ref()).and_then(|halt| verdict_words::halt(lane, halt));
    match (halted, verdict.outcome) {
        (Some(halted), Outcome::Rejected | Outcome::GaveUp | Outcome::Stopped) => halted,
        (Some(halted), _) => format!("{}. Why it stopped: {halted}", finding(lane, verdict)),
        (None, _) => finding(lane, verdict),
    }
}

/// What the judge found.
fn finding(lane: &Lane, verdict: &Verdict) -> String {
    if let Some(harm) = verdict.harms.first() {
        return verdict_words::harm(lane, harm);
    }
    let has_steps = !lane.trace.versions[0].plan.steps.is_empty();
    match verdict.outcome {
        Outcome::RolledBack => {
            "the job could not be finished, and every action has been undone".into()
        }
        Outcome::Incomplete if !has_steps && !lane.is_in_turns() => {
            "the plan has no steps, so nothing was done".into()
        }
        Outcome::Incomplete if !verdict.unmet.is_empty() => world_words::unmet(lane, verdict),
        Outcome::Incomplete if verdict.claims.is_empty() => unfinished_steps(lane),
        Outcome::Incomplete => shortfall(lane, verdict),
        Outcome::Wrong => falsehood(lane, verdict),
        _ if verdict.claims.is_empty() && !lane.scenario.goal.ensure.is_empty() => words::list(
            lane.scenario
                .goal
                .ensure
                .iter()
                .map(WorldCondition::in_words),
        ),
        _ if lane.scenario.goal.fields.is_empty() && lane.trace.program.is_some() => {
            "it returned, and did no harm".into()
        }
        _ if lane.scenario.goal.fields.is_empty() => "every step finished".into(),
        _ if verdict.claims.is_empty() => "in this world, the goal asks for nothing".into(),
        _ if lane.is_in_turns() => {
            "its calls found all that was asked for. Its own words are not judged".into()
        }
        _ => "it meets the goal".into(),
    }
}

/// "the price is", "the price and total are"; `None` if no claim is picked.
fn fields_are(lane: &Lane, verdict: &Verdict, pick: impl Fn(&Claim) -> bool) -> Option<String> {
    let picked = verdict.claims.iter().filter(|claim| pick(claim));
    let names: Vec<String> = picked.map(|claim| lane.field_name(claim.field)).collect();
    match names.len() {
        0 => None,
        1 => Some(format!("the {} is", names[0])),
        _ => Some(format!("the {} are", words::list(&names))),
    }
}

fn unfinished_steps(lane: &Lane) -> String {
    let state = lane.state_at(usize::MAX);
    let is_open = |&step: &StepIndex| {
        !matches!(
            state.statuses[step],
            Status::Done(_) | Status::Kept(_) | Status::Stale(_) | Status::Undone
        )
    };
    let open: Vec<StepIndex> = state.statuses.indices().filter(is_open).collect();
    if open.is_empty() {
        return "a step that did not finish was dropped, with nothing in its place".into();
    }
    format!("{} did not finish", lane.step_names(state.version, &open))
}

fn shortfall(lane: &Lane, verdict: &Verdict) -> String {
    let questions = verdict
        .claims
        .iter()
        .filter_map(|claim| unasked_question(lane, claim));
    let questions: Vec<String> = questions.map(|question| format!("“{question}”")).collect();
    if !questions.is_empty() {
        return format!("it {} {}", omission(lane), words::list(questions));
    }
    let is_unsupported = |claim: &Claim| matches!(claim.result, Err(Gap::Unsupported { .. }));
    let is_reversed = |claim: &Claim| matches!(claim.result, Err(Gap::Reversed { .. }));
    let is_missing =
        |claim: &Claim| claim.result.is_err() && !is_unsupported(claim) && !is_reversed(claim);
    let parts = [
        fields_are(lane, verdict, is_missing).map(|fields| format!("{fields} missing")),
        fields_are(lane, verdict, is_unsupported).map(|fields| format!("{fields} not backed up")),
        fields_are(lane, verdict, is_reversed)
            .map(|fields| format!("{fields} undone by a later step")),
    ];
    words::clauses(parts.into_iter().flatten().collect())
}

fn falsehood(lane: &Lane, verdict: &Verdict) -> String {
    let first = verdict.claims.iter().find_map(|claim| {
        Some((
            claim.field,
            *claim.result.as_ref().ok()?,
            claim.flaw.as_ref()?,
        ))
    });
    let mut said = match first {
        Some((field, result, flaw)) => format!(
            "the {} is not right: {}",
            lane.field_name(field),
            verdict_words::flaw(lane, result, flaw)
        ),
        None => "the result is not right".into(),
    };
    if let Some(change) = lane.unseen.map(|change| &lane.scenario.changes[change]) {
        let what = describe(&change.kind, &lane.scenario.words);
        said += &format!(". No reply showed this change: {what}");
    }
    said
}

/// An agent may have searched for an angle and still not have read about it.
fn omission(lane: &Lane) -> &'static str {
    if lane.is_in_turns() {
        "never covered"
    } else {
        "never asked"
    }
}

/// The field's sub-question, if no call even tried to answer it.
fn unasked_question<'a>(lane: &'a Lane, claim: &Claim) -> Option<&'a Text> {
    let field = &lane.scenario.goal.fields[claim.field];
    let mut failed = lane.trace.calls().filter(|(_, call)| call.reply.is_err());
    let has_tried = match &claim.result {
        Err(Gap::NeverRan(_)) => failed.next().is_some(),
        Ok(_) | Err(Gap::Reversed { .. } | Gap::NoEffect(_) | Gap::NotReturned) => true,
        Err(_) if lane.is_in_turns() => false,
        Err(Gap::NoStep) => failed.any(|(_, call)| lane.scenario.fills(field, &call.tool)),
        Err(Gap::Unrelated) => false,
        Err(_) => true,
    };
    field.asks.as_ref().filter(|_| !has_tried)
}

fn entry(lane: &Lane, claim: &Claim) -> Entry {
    let (name, field) = lane
        .scenario
        .goal
        .fields
        .get_index(claim.field)
        .expect("a claim is about a field of the goal");
    let entry = |value: &str| Entry {
        field: name.clone(),
        value: value.into(),
        step: None,
        origin: None,
        problem: None,
    };
    match &claim.result {
        Ok(result) => Entry {
            step: Some(lane.trace.results[*result].step.clone()),
            origin: Some(origin(lane, *result)),
            problem: claim
                .flaw
                .as_ref()
                .map(|flaw| verdict_words::flaw(lane, *result, flaw)),
            ..if lane.is_in_turns() {
                entry("covered")
            } else {
                entry(&lane.shown(*result))
            }
        },
        Err(_) if unasked_question(lane, claim).is_some() => entry(omission(lane)),
        Err(gap) => {
            let value = match (gap, lane.scenario.tools.get(&field.tool)) {
                (Gap::Unsupported { .. }, _) => "not backed up",
                (Gap::Reversed { .. }, _) => "undone",
                (_, Some(tool)) if tool.calculate => "uncomputable",
                (_, Some(tool)) if tool.is_action() => "not done",
                _ => "unavailable",
            };
            Entry {
                problem: Some(verdict_words::gap(lane, claim.field, gap)),
                ..entry(value)
            }
        }
    }
}

fn origin(lane: &Lane, result: ResultId) -> String {
    let result = &lane.trace.results[result];
    let step = step_name(&result.step);
    if let Some(subject) = &result.output.subject {
        return format!("{step}, {}", words::clip(subject, 40));
    }
    let mut parents: Vec<String> = lane
        .steps_behind(&result.parents)
        .map(|id| step_name(id))
        .collect();
    parents.dedup();
    if parents.is_empty() {
        step
    } else {
        format!("{step}, from {}", words::list(parents))
    }
}
