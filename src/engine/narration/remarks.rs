//! What the text trace remarks on: an error that changes nothing, and a whole run.

use super::lane::Lane;
use super::phrases::step_names;
use crate::data::{Set, words};
use crate::run::{Call, Event, Fate, Outcome, Verdict};
use crate::scenario::Style;
use crate::world::{Failure, FailureKind, Tool};

/// After a permanent error that the lane has no way to act on.
pub fn fed_back(lane: &Lane, event: &Event, call: &Call) -> Option<String> {
    let (policy, failure) = (lane.trace.policy, call.reply.as_ref().err()?);
    let is_calculation = lane.scenario.tool_is(&call.tool, Tool::is_calculator);
    if policy.can_replan()
        || policy.style != Style::Plan
        || is_calculation
        || failure.kind() != FailureKind::Permanent
    {
        return None;
    }
    let step = lane.trace.step_of(event)?;
    let dead_key = failure.retirement().map(|retirement| &retirement.key);
    Some(
        match dead_key.filter(|key| step.args.iter().any(|arg| arg.value.plain() == **key)) {
            Some(key) => format!(
                "fed back as an observation (Part 2), but the plan still names a dead {}",
                kind_of_key(lane, call, key)
            ),
            None => "fed back as an observation, but the plan stays as it is".into(),
        },
    )
}

/// "SKU" for the key SKU-1 of a parameter called `sku`. Otherwise the world's word for a record.
fn kind_of_key(lane: &Lane, call: &Call, key: &str) -> String {
    let parameter = lane
        .scenario
        .tools
        .get(&call.tool)
        .and_then(|tool| tool.key.as_deref());
    let acronym = parameter
        .map(str::to_ascii_uppercase)
        .filter(|acronym| key.starts_with(acronym));
    acronym.unwrap_or_else(|| lane.scenario.words.record.to_string())
}

/// What the run shows about sticking to a plan or repairing it, if it shows either. It follows "It".
pub fn closing_remark(lane: &Lane, verdict: &Verdict) -> Option<String> {
    let policy = lane.trace.policy;
    match verdict.outcome {
        Outcome::Complete if lane.trace.replans() > 0 => Some(repair_remark(lane)),
        Outcome::Incomplete | Outcome::Wrong
            if policy.style == Style::Plan && !policy.can_replan() =>
        {
            let mut failures = lane
                .trace
                .calls()
                .filter_map(|(_, call)| call.reply.as_ref().err());
            let key = words::clip(&failures.find_map(Failure::retirement)?.key, 60);
            let retired = &lane.scenario.words.retired;
            Some(format!(
                "had been told that {key} was {retired}, but had no way to change its plan"
            ))
        }
        _ => None,
    }
}

fn repair_remark(lane: &Lane) -> String {
    let [
        mut rewritten,
        mut dropped,
        mut added,
        mut repeated,
        mut reused,
    ]: [Set; 5] = Default::default();
    for event in &lane.trace.events {
        let Some(replan) = event.replan() else {
            continue;
        };
        let (before, after) = (
            &lane.trace.versions[event.version - 1].plan,
            &lane.trace.versions[event.version].plan,
        );
        dropped.extend(before.ids(&replan.removed).cloned());
        for (step, (_, fate)) in after.steps.iter().zip(&replan.steps) {
            match fate {
                Fate::Rewritten => rewritten.insert(step.id.clone()),
                Fate::Added => added.insert(step.id.clone()),
                Fate::Reopened => repeated.insert(step.id.clone()),
                Fate::Kept if step.tool.is_some() => reused.insert(step.id.clone()),
                Fate::Kept | Fate::Pending | Fate::Settled => false,
            };
        }
    }
    reused.retain(|id| !repeated.contains(id) && !rewritten.contains(id));
    let kinds = [
        ("rewrote", rewritten, ""),
        ("dropped", dropped, ""),
        ("added", added, ""),
        ("ran", repeated, " again"),
        ("reused what", reused, " had found"),
    ];
    let mut deeds = Vec::new();
    for (before, ids, after) in kinds {
        if !ids.is_empty() {
            deeds.push(format!("{before} {}{after}", step_names(&ids)));
        }
    }
    let replans = words::count(lane.trace.replans(), "replan");
    if deeds.is_empty() {
        return format!("spent {replans} without changing any step");
    }
    format!("made {replans}: it {}", words::clauses(deeds))
}
