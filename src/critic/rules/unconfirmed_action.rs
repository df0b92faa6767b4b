use crate::critic::{Fault, Fix, Review, Rule, Severity};
use crate::plan::Step;

pub static RULE: Rule = Rule {
    name: "unconfirmed-action",
    severity: Severity::Error,
    passed: None,
    why: "This tool moves money, changes data or contacts someone. The list of tools says so, whatever the planner thinks.",
    check,
    fix,
};

fn check(review: &Review) -> Vec<Fault> {
    let is_unconfirmed = |(_, step): &(usize, &Step)| {
        !step.confirm && review.tool(step).is_some_and(|tool| tool.sensitive)
    };
    let fault = |(position, step): (usize, &Step)| {
        let message = format!(
            "{} calls {} without asking for confirmation.",
            review.subject(position),
            step.tool_name()
        );
        Fault::new(position, step.source.tool, message)
    };
    review.steps().filter(is_unconfirmed).map(fault).collect()
}

fn fix(review: &Review, fault: &Fault) -> Option<Fix> {
    Some(Fix {
        label: "Ask first".into(),
        edits: vec![review.changed(fault.steps[0], |step| step.confirm = true)],
    })
}
