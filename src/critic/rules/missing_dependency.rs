use crate::critic::{Fault, Fix, Review, Rule, Severity};
use crate::data::words::clip;

pub static RULE: Rule = Rule {
    name: "missing-dependency",
    severity: Severity::Error,
    passed: Some("Dependencies exist"),
    why: "No step will ever produce that result, so this one would wait for ever or run without its input.",
    check,
    fix,
};

fn check(review: &Review) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (position, step) in review.steps() {
        for id in review.graph.missing(step, review.is_calculation(step)) {
            let message = format!(
                "{} needs {}, but no step has that id.",
                review.name(position),
                clip(&id, 40)
            );
            let fault = Fault::new(position, step.mention(&id), message);
            faults.push(Fault {
                subject: Some(id),
                ..fault
            });
        }
    }
    faults
}

fn fix(review: &Review, fault: &Fault) -> Option<Fix> {
    let (position, id) = (fault.steps[0], fault.subject.as_ref()?);
    if review
        .graph
        .mentioned(&review.plan.steps[position])
        .contains(&&**id)
    {
        return review.deletion(position);
    }
    let edit = review.changed(position, |step| step.after.retain(|need| need != id));
    Some(Fix {
        label: format!("Stop waiting for {}", clip(id, 40)),
        edits: vec![edit],
    })
}
