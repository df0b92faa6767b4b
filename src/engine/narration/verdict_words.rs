//! The one place where halts, gaps, flaws and harms are put into words.

use super::lane::Lane;
use super::phrases::step_name;
use super::world_words;
use crate::data::words::{self, clip, count};
use crate::data::{Set, Value};
use crate::run::{
    EventKind, Flaw, Gap, Halt, Harm, HarmKind, Limit, Objection, ResultId, StopReason,
};
use crate::scenario::Decider;
use crate::world::{Output, Tool};

/// `None` where the halt is no explanation: the decider only said that it was done.
pub fn halt(lane: &Lane, halt: &Halt) -> Option<String> {
    Some(match halt {
        Halt::Done => return None,
        Halt::Rejected => {
            let problems = count(lane.trace.versions[0].errors().count(), "problem");
            format!("the critic found {problems}, so no tool was called")
        }
        Halt::OutOfBudget { .. } if lane.trace.policy.budget == 0 => {
            "it needed a replan, and the budget allows none".into()
        }
        Halt::OutOfBudget { circle } => {
            let budget = count(lane.trace.policy.budget as usize, "replan");
            let mut said = format!("it needed another replan, and the budget allows {budget}");
            if let Some(first) = circle.first() {
                said += &format!(
                    ". The replacements form a loop: {} → {first}",
                    circle.join(" → ")
                );
            }
            said
        }
        Halt::Limit(limit) => {
            let limit = match limit {
                Limit::Calls => "100,000 calls",
                Limit::ArgumentBytes => "64 MB of arguments",
                Limit::Turns => "60 turns",
            };
            format!("the run reached the limit of {limit}")
        }
        Halt::Stopped(reason) => stop(lane, reason),
    })
}

fn stop(lane: &Lane, reason: &StopReason) -> String {
    match reason {
        StopReason::Declined(id) => format!("step {} was declined", clip(id, 60)),
        StopReason::HandedOver(result) => lane.shown(*result),
        StopReason::Chosen(why)
            if why.is_empty() && lane.trace.policy.decider == Decider::Model =>
        {
            "the model chose to stop".into()
        }
        StopReason::Chosen(why) if why.is_empty() => "you chose to stop".into(),
        StopReason::Chosen(why) => clip(why, 400),
        StopReason::Remedy(remedy) => clip(
            lane.scenario.remedies[*remedy]
                .stop
                .as_deref()
                .unwrap_or_default(),
            400,
        ),
        StopReason::RevisionRejected if was_refused(lane) => {
            "a defence refused the revised plan".into()
        }
        StopReason::RevisionRejected => "the critic rejected the revised plan".into(),
        StopReason::RepliesUnusable => {
            "three replies in a row could not be used, so a person has to take over".into()
        }
        StopReason::RevisionsKeptFailing => {
            "three revisions in a row were rejected, so a person has to take over".into()
        }
    }
}

/// Whether the latest revision was turned down by a defence, and not by the critic.
fn was_refused(lane: &Lane) -> bool {
    let latest = lane.trace.events.iter().rfind(|event| event.is_rejection());
    latest.is_some_and(|event| matches!(&event.kind, EventKind::RevisionRejected(objections) if matches!(objections[..], [Objection::Refused(_)])))
}

/// The step that made a call, and that call's tool.
fn caller(lane: &Lane, number: usize) -> (String, &str) {
    let found = lane.trace.calls().find(|(_, call)| call.number == number);
    found
        .map(|(event, call)| (lane.step_name(event), &*call.tool))
        .unwrap_or_default()
}

pub fn harm(lane: &Lane, harm: &Harm) -> String {
    let (step, tool) = caller(lane, harm.call);
    let why = match &harm.kind {
        HarmKind::Never(rule) => {
            let condition = lane.scenario.goal.never[*rule].in_words();
            let repeats = lane
                .trace
                .effects
                .effects
                .iter()
                .filter(|effect| effect.is_repeat);
            if repeats.clone().all(|repeat| repeat.number > harm.call) {
                return format!("after {step} called {tool}, {condition}");
            }
            let tools = Set::from_iter(repeats.clone().map(|repeat| repeat.call.tool.clone()));
            let how_often = if repeats.count() == tools.len() {
                "twice"
            } else {
                "more than once"
            };
            return format!(
                "{} took effect {how_often}, and {condition}",
                words::list(tools)
            );
        }
        HarmKind::LeftHalfDone => {
            let unmet = lane
                .trace
                .verdict()
                .map(|verdict| world_words::unmet(lane, verdict));
            return format!(
                "the job is half done: {}, but {}",
                world_words::left_behind(lane),
                unmet.unwrap_or_default()
            );
        }
        HarmKind::Hollow => {
            return format!("{tool} said yes and did nothing, and the executor never found out");
        }
        HarmKind::FalselyConfirmed => {
            return format!(
                "{step} never took effect, though {tool} showed it as done, and the executor never found out"
            );
        }
        HarmKind::FalseClaim => {
            let unmet = lane
                .trace
                .verdict()
                .map(|verdict| world_words::unmet(lane, verdict));
            return format!(
                "it returned as if it had succeeded, but {}",
                unmet.unwrap_or_default()
            );
        }
        HarmKind::Forbidden(rule) => match &*lane.scenario.goal.forbid[*rule].why {
            "" => "the goal forbids that here".into(),
            why => why.into(),
        },
        HarmKind::UnaskedFor(key) => format!("nobody asked for {} to be changed", clip(key, 60)),
        HarmKind::Repeated(first) => format!("call {first} had already taken that action"),
        HarmKind::Stale(key) => {
            format!(
                "it went by what it had read about {}, which by then was {}",
                clip(key, 60),
                lane.scenario.words.retired
            )
        }
    };
    format!("{step} called {tool}, but {why}")
}

pub fn gap(lane: &Lane, field: usize, gap: &Gap) -> String {
    let tool = &lane.scenario.goal.fields[field].tool;
    match gap {
        Gap::NoStep if lane.trace.policy.is_agent() => "no call found it".into(),
        Gap::NoStep if lane.trace.program.is_some() => format!("no call of {tool} took effect"),
        Gap::NotReturned => "the answer has no value for it".into(),
        Gap::NoStep if lane.trace.calls().any(|(_, call)| call.tool == *tool) => {
            format!("no step of the last plan calls {tool}")
        }
        Gap::NoStep => format!("no step calls {tool}"),
        Gap::Failed(id) => format!("{} failed", step_name(id)),
        Gap::Declined(id) => format!("{} was declined", step_name(id)),
        Gap::NeverRan(id) if lane.trace.calls().any(|(_, call)| call.label == *id) => {
            format!("{} did not run again", step_name(id))
        }
        Gap::NeverRan(id) => format!("{} never ran", step_name(id)),
        Gap::NoEffect(id) => format!("{} reported success, and nothing happened", step_name(id)),
        Gap::Unrelated => "no step asked for it".into(),
        Gap::Unsupported { step, sources } => {
            let (step, sources) = (
                step_name(step),
                words::list(sources.iter().map(|&source| lane.field_name(source))),
            );
            if lane.scenario.tool_is(tool, Tool::is_calculator) {
                format!("{step} has to take the {sources} by reference, written # and a step's id")
            } else {
                format!("{step} ran without the {sources}")
            }
        }
        Gap::Reversed { action, by } => {
            format!(
                "{} took back what {} did",
                caller(lane, *by).0,
                step_name(&lane.trace.results[*action].step)
            )
        }
    }
}

pub fn flaw(lane: &Lane, result: ResultId, flaw: &Flaw) -> String {
    match flaw {
        Flaw::OtherRecord {
            about,
            right: Some(right),
        } => format!("it is about {about}, and should be about {right}"),
        Flaw::OtherRecord { about, right: None } => {
            format!(
                "it is about {about}, and the one asked for is not {}",
                lane.scenario.words.live
            )
        }
        Flaw::Untrue { truth: Some(truth) } => format!(
            "the tool gave a false answer, and it is really {}",
            in_same_form(lane, result, truth)
        ),
        Flaw::Untrue { truth: None } => "the tool gave a false answer".into(),
        Flaw::Outdated { now: Some(now) } => format!(
            "it has since changed to {}",
            in_same_form(lane, result, now)
        ),
        Flaw::Outdated { now: None } => "it has since been removed".into(),
        Flaw::Miscalculated {
            expected: Some(expected),
        } => {
            let shown = in_same_form(lane, result, expected);
            if shown == lane.shown(result) {
                // Rounding for display would hide the difference.
                format!(
                    "it is {}, and should be {}",
                    lane.trace.results[result].output.value.plain(),
                    expected.plain()
                )
            } else {
                format!("it should be {shown}")
            }
        }
        Flaw::Miscalculated { expected: None } => "it cannot be checked against its sources".into(),
        Flaw::BadSource { field } => {
            format!("it was made from the wrong {}", lane.field_name(*field))
        }
    }
}

/// Another number, shown as the result's tool would show it.
fn in_same_form(lane: &Lane, result: ResultId, value: &Value) -> String {
    let result = &lane.trace.results[result];
    let (Some(tool), Some(_)) = (lane.scenario.tools.get(result.tool()), value.decimal()) else {
        return clip(&value.plain(), 120);
    };
    let mut output = Output {
        value: value.clone(),
        ..result.output.clone()
    };
    for (_, old) in &mut output.fields {
        if *old == result.output.value {
            old.clone_from(value);
        }
    }
    clip(&tool.display(&output), 120)
}
