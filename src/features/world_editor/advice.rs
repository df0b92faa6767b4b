//! What the author of a world should hear about it.

use engine::critic::Checked;
use engine::narration::{Comparison, Lane, Summary, remedies_used};
use engine::run::Approvals;
use engine::scenario::{Remedy, Scenario, Side, Trigger};
use std::sync::Arc;

/// Empty when there is nothing to say. The rules decide both runs, and every approval is granted.
pub fn advice(scenario: &Arc<Scenario>, plan: &Arc<Checked>) -> Vec<String> {
    if scenario.tools.is_empty() {
        return vec!["Start with some records and a tool that uses them. Then set the goal, and write a plan in the Plan tab.".into()];
    } else if plan.plan.steps.is_empty() {
        return vec!["The plan has no steps yet. Write one in the Plan tab.".into()];
    }
    let run = |side: Side| {
        Lane::run(
            scenario,
            plan,
            scenario.lanes[side].unattended(),
            &[],
            Approvals::Grant,
        )
    };
    let comparison = Comparison::new(Side::BOTH.map(run));
    let [Some(left), Some(right)] = comparison.lanes.each_ref().map(|lane| Summary::of(lane))
    else {
        return Vec::new();
    };
    let mut advice = Vec::new();
    let goal = &scenario.goal;
    if goal.fields.is_empty() && goal.ensure.is_empty() {
        advice.push("The goal asks for nothing, so a run is complete if its steps finish.".into());
    }
    let mut verdicts = comparison
        .lanes
        .iter()
        .filter_map(|lane| lane.trace.verdict());
    if !verdicts.any(|verdict| verdict.is_right) {
        advice.push(format!(
            "Neither lane meets the goal. The second ends “{}”. {}",
            right.outcome.word(),
            right.reason
        ));
    }
    if comparison.first_difference.is_none() && left.outcome == right.outcome {
        advice.push("The lanes do not differ. For that, something has to go wrong, and one lane needs a way to repair it.".into());
    }
    let used: Vec<usize> = comparison
        .lanes
        .iter()
        .flat_map(|lane| remedies_used(lane))
        .collect();
    let unused = scenario
        .remedies
        .iter()
        .enumerate()
        .filter(|(position, _)| !used.contains(position));
    advice.extend(unused.map(|(position, remedy)| {
        format!(
            "Remedy {} never fires: {}.",
            position + 1,
            why_unused(remedy, &comparison)
        )
    }));
    advice
}

fn why_unused(remedy: &Remedy, comparison: &Comparison) -> String {
    let (tool, lanes) = (&remedy.on.tool, &comparison.lanes);
    let replanning = || lanes.iter().filter(|lane| lane.trace.policy.can_replan());
    let is_cued = |lane: &Arc<Lane>| {
        lane.trace.calls().any(|(_, call)| {
            let reply = call
                .reply
                .as_ref()
                .map(|result| &lane.trace.results[*result].output);
            remedy.on.matches(&call.tool, reply)
        })
    };
    if replanning().next().is_none() {
        "neither lane replans".into()
    } else if replanning().all(|lane| lane.trace.calls().all(|(_, call)| call.tool != *tool)) {
        format!("no lane that replans calls {tool}")
    } else if !replanning().any(is_cued) {
        format!("{tool} never replies like that")
    } else if remedy.on.fails.is_empty()
        && replanning().all(|lane| lane.trace.policy.replan_on == Trigger::Error)
    {
        "the lanes replan only after errors, which the Policy tab can change".into()
    } else {
        "it would change no step, or another rule or the budget comes first".into()
    }
}
