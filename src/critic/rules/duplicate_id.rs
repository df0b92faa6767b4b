use crate::critic::{Fault, Fix, Review, Rule, Severity};
use crate::data::words::clip;

pub static RULE: Rule = Rule {
    name: "duplicate-id",
    severity: Severity::Error,
    passed: None,
    why: "Other steps find a result by its id, so an id has to mean one step.",
    check,
    fix,
};

fn check(review: &Review) -> Vec<Fault> {
    let fault = |(position, step): (usize, &crate::plan::Step)| {
        let first = review
            .graph
            .position(&step.id)
            .filter(|&first| first != position)?;
        let message = format!(
            "The id {} is already taken by an earlier step.",
            review.name(position)
        );
        Some(Fault {
            steps: vec![position, first],
            ..Fault::new(position, step.source.id, message)
        })
    };
    review.steps().filter_map(fault).collect()
}

fn fix(review: &Review, fault: &Fault) -> Option<Fix> {
    let position = fault.steps[0];
    let id = review.plan.fresh_id(&review.plan.steps[position].id);
    let label = format!("Rename it {}", clip(&id, 40));
    Some(Fix {
        label,
        edits: vec![review.changed(position, |step| step.id = id)],
    })
}
