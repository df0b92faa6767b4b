use super::no_synthesis::synthesis;
use crate::critic::{Fault, Fix, Review, Rule, Severity};
use crate::plan::Step;

pub static RULE: Rule = Rule {
    name: "unused-result",
    severity: Severity::Warning,
    passed: None,
    why: "The call is paid for, and what it finds never reaches the answer.",
    check,
    fix,
};

fn check(review: &Review) -> Vec<Fault> {
    let Some(last) = synthesis(review).filter(|_| review.critic_context.standards.synthesis) else {
        return Vec::new();
    };
    let is_unused = |&(position, step): &(usize, &Step)| {
        position != last
            && review.graph.users[position].is_empty()
            && review.tool(step).is_some_and(|tool| !tool.is_action())
    };
    let fault = |(position, step): (usize, &Step)| {
        Fault::new(
            position,
            step.source.id,
            format!(
                "{} has a result that no other step uses.",
                review.subject(position)
            ),
        )
    };
    review.steps().filter(is_unused).map(fault).collect()
}

fn fix(review: &Review, fault: &Fault) -> Option<Fix> {
    let id = review.plan.steps[fault.steps[0]].id.clone();
    let last = synthesis(review).filter(|&last| {
        review.plan.steps[last].args.is_empty()
            && review.graph.position(&id) == Some(fault.steps[0])
    })?;
    Some(Fix {
        label: format!("Give it to {}", review.name(last)),
        edits: vec![review.changed(last, |step| step.after.push(id))],
    })
}
