use crate::critic::{Fault, Review, Rule, Severity};
use crate::data::words::clip;

pub static RULE: Rule = Rule {
    name: "empty-plan",
    severity: Severity::Warning,
    passed: None,
    why: "A plan with no steps breaks no rule, and reaches no goal.",
    check,
    fix: |_, _| None,
};

fn check(review: &Review) -> Vec<Fault> {
    if !review.plan.steps.is_empty() {
        return Vec::new();
    }
    let message = match &review.plan.reason {
        Some(reason) => format!("The planner declined: {}", clip(reason, 400)),
        None => "The plan has no steps.".into(),
    };
    vec![Fault {
        message,
        ..Fault::default()
    }]
}
