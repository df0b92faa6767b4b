use crate::critic::{Fault, Fix, Review, Rule, Severity};
use crate::data::words;
use crate::plan::Edit;

pub static RULE: Rule = Rule {
    name: "cycle",
    severity: Severity::Error,
    passed: Some("No cycle"),
    why: "Each step in a cycle waits for another one in it, so none of them can go first.",
    check,
    fix,
};

fn check(review: &Review) -> Vec<Fault> {
    let fault = |members: &Vec<usize>| {
        let names = words::list(members.iter().map(|&member| review.name(member)));
        let needs = if members.len() == 1 {
            "needs itself"
        } else {
            "need each other"
        };
        let spans = members.iter().flat_map(|&member| {
            let within = review.graph.needs[member]
                .iter()
                .filter(|need| members.binary_search(need).is_ok());
            within.map(move |&need| review.plan.steps[member].mention(&review.plan.steps[need].id))
        });
        let message = format!("{names} {needs}, which is a cycle.");
        Fault {
            steps: members.clone(),
            message,
            spans: spans.collect(),
            subject: None,
        }
    };
    review.graph.cycles.iter().map(fault).collect()
}

/// Drops the declared waits that point down the list, or else those that point up it.
fn fix(review: &Review, fault: &Fault) -> Option<Fix> {
    let members = &fault.steps;
    let edits = cut(review, members, |step, need| need >= step)
        .or_else(|| cut(review, members, |step, need| need <= step))?;
    let label = match edits[..] {
        [Edit::Replace(position, _)] if members.len() > 1 => {
            format!("Let {} go first", review.name(position))
        }
        _ => "Remove the circular wait".into(),
    };
    Some(Fix { label, edits })
}

/// `None` if a step uses a result that it would stop waiting for.
fn cut(
    review: &Review,
    members: &[usize],
    points_wrong: fn(usize, usize) -> bool,
) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    for &member in members {
        let is_cut =
            |need: usize| points_wrong(member, need) && members.binary_search(&need).is_ok();
        if review
            .graph
            .referred(&review.plan.steps[member])
            .into_iter()
            .any(is_cut)
        {
            return None;
        }
        if review.graph.needs[member].iter().any(|&need| is_cut(need)) {
            edits.push(review.changed(member, |step| {
                step.after
                    .retain(|id| !review.graph.position(id).is_some_and(is_cut))
            }));
        }
    }
    Some(edits)
}
