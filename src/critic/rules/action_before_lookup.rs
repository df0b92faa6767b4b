use crate::critic::{Fault, Fix, Review, Rule, Severity};
use crate::data::{Table, Text, words};

pub static RULE: Rule = Rule {
    name: "action-before-lookup",
    severity: Severity::Warning,
    passed: None,
    why: "An action cannot be taken back, so it should wait for the lookups that say whether it is allowed.",
    check,
    fix,
};

fn callers(review: &Review, tool: &Text) -> Vec<usize> {
    review
        .steps()
        .filter(|(_, step)| step.tool.as_ref() == Some(tool))
        .map(|(position, _)| position)
        .collect()
}

fn check(review: &Review) -> Vec<Fault> {
    let mut follows: Table<Vec<bool>> = Table::default();
    let mut faults = Vec::new();
    for (position, step) in review.steps() {
        let mut skipped = review
            .tool(step)
            .map(|tool| tool.prerequisites.clone())
            .unwrap_or_default();
        skipped.retain(|lookup| {
            !follows
                .entry(lookup.clone())
                .or_insert_with(|| review.graph.downstream(callers(review, lookup)))[position]
        });
        if !skipped.is_empty() {
            let message = format!(
                "{} calls {} without waiting for {}.",
                review.subject(position),
                step.tool_name(),
                words::list(skipped)
            );
            faults.push(Fault::new(position, step.source.tool, message));
        }
    }
    faults
}

/// Safe when the plan has each lookup, and none of them waits for the action.
fn fix(review: &Review, fault: &Fault) -> Option<Fix> {
    let position = fault.steps[0];
    let (before, behind) = (
        review.graph.upstream([position]),
        review.graph.downstream([position]),
    );
    let mut waits: Vec<Text> = Vec::new();
    for lookup in &review.tool(&review.plan.steps[position])?.prerequisites {
        let callers = callers(review, lookup);
        if !callers.iter().any(|&caller| before[caller]) {
            let is_named = |caller: usize| {
                review.graph.position(&review.plan.steps[caller].id) == Some(caller)
            };
            let caller = callers
                .into_iter()
                .find(|&caller| !behind[caller] && is_named(caller))?;
            waits.push(review.plan.steps[caller].id.clone());
        }
    }
    let label = format!("Wait for {}", words::clip(&words::list(&waits), 40));
    Some(Fix {
        label,
        edits: vec![review.changed(position, |step| step.after.extend(waits))],
    })
}
