use crate::critic::{Fault, Review, Rule, Severity};
use crate::plan::Step;

pub static RULE: Rule = Rule {
    name: "no-success-criterion",
    severity: Severity::Error,
    passed: None,
    why: "Without one, an agent can move on after a step that failed, or repeat a step that worked.",
    check,
    fix: |_, _| None,
};

fn check(review: &Review) -> Vec<Fault> {
    let lacks_one = |(_, step): &(usize, &Step)| {
        review.critic_context.standards.done_when
            && step
                .done_when
                .as_ref()
                .is_none_or(|text| text.trim().is_empty())
    };
    let fault = |(position, step): (usize, &Step)| {
        let message = format!(
            "{} does not say when it is done. Add done '…', or done_when in JSON.",
            review.subject(position)
        );
        Fault::new(position, step.source.id, message)
    };
    review.steps().filter(lacks_one).map(fault).collect()
}
