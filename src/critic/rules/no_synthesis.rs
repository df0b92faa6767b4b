use crate::critic::{Fault, Fix, Review, Rule, Severity};
use crate::plan::{Edit, Step};

pub static RULE: Rule = Rule {
    name: "no-synthesis",
    severity: Severity::Warning,
    passed: None,
    why: "Results are not an answer. Without a last step that puts them together, the run ends on a loose number.",
    check,
    fix,
};

/// The last step to run, if it collects results or is a judgment on them.
pub(super) fn synthesis(review: &Review) -> Option<usize> {
    let is_synthesis = |&position: &usize| {
        let step = &review.plan.steps[position];
        let judges = step.tool.is_none() || review.tool(step).is_some_and(|tool| tool.collect);
        judges
            && !review.graph.needs[position].is_empty()
            && review.graph.users[position].is_empty()
    };
    review.graph.order.iter().rev().copied().find(is_synthesis)
}

fn check(review: &Review) -> Vec<Fault> {
    let last = review
        .graph
        .order
        .last()
        .filter(|_| review.critic_context.standards.synthesis && synthesis(review).is_none());
    let fault = |&last: &usize| {
        Fault::new(
            last,
            review.plan.steps[last].source.id,
            "No last step puts the results together.".into(),
        )
    };
    last.map(fault).into_iter().collect()
}

fn fix(review: &Review, fault: &Fault) -> Option<Fix> {
    let (tool, _) = review
        .critic_context
        .tools
        .iter()
        .find(|(_, tool)| tool.collect)?;
    let id = review.plan.fresh_id(&review.plan.steps[fault.steps[0]].id);
    let after = review.plan.ids(&review.graph.order).cloned().collect();
    let step = Step {
        id,
        tool: Some(tool.clone()),
        after,
        ..Step::default()
    };
    Some(Fix {
        label: format!("Add {tool}"),
        edits: vec![Edit::Append(step)],
    })
}
