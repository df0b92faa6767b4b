use crate::critic::{Fault, Review, Rule, Severity};

pub static RULE: Rule = Rule {
    name: "too-many-steps",
    severity: Severity::Error,
    passed: None,
    why: "A long plan is hard to review, and its later steps are out of date before they are reached.",
    check,
    fix: |_, _| None,
};

fn check(review: &Review) -> Vec<Fault> {
    let steps = &review.plan.steps;
    let fault = |most: usize| {
        let message = format!(
            "The plan has {} steps, and this scenario allows {most}.",
            steps.len()
        );
        Some(Fault::new(most, steps.get(most)?.source.whole, message))
    };
    review
        .critic_context
        .standards
        .max_steps
        .and_then(fault)
        .into_iter()
        .collect()
}
