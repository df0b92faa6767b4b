use crate::critic::{Fault, Fix, Review, Rule, Severity};
use crate::data::{Set, words::clip};

pub static RULE: Rule = Rule {
    name: "undeclared-dependency",
    severity: Severity::Warning,
    passed: None,
    why: "Replan waits for it anyway. An executor that trusts depends_on alone would start this step too early.",
    check,
    fix,
};

fn check(review: &Review) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (position, step) in review
        .steps()
        .filter(|(_, step)| step.source.lists_dependencies)
    {
        let declared: Set = step.after.iter().map(|id| id.clone()).collect();
        for &need in &review.graph.needs[position] {
            let id = &review.plan.steps[need].id;
            if !declared.contains(id) {
                let message = format!(
                    "Step {} uses #{}, but its depends_on leaves that out.",
                    review.name(position),
                    review.name(need)
                );
                faults.push(Fault {
                    subject: Some(id.clone()),
                    ..Fault::new(position, step.mention(id), message)
                });
            }
        }
    }
    faults
}

fn fix(review: &Review, fault: &Fault) -> Option<Fix> {
    let id = fault.subject.clone()?;
    let label = format!("Declare {}", clip(&id, 40));
    Some(Fix {
        label,
        edits: vec![review.changed(fault.steps[0], |step| step.after.push(id))],
    })
}
