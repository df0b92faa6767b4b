use crate::critic::{Fault, Review, Rule, Severity};
use crate::data::words;
use crate::plan::Step;

pub static RULE: Rule = Rule {
    name: "already-known",
    severity: Severity::Warning,
    passed: None,
    why: "The agent was told this at the start, so the call costs time and adds nothing.",
    check,
    fix: |review, fault| review.deletion(fault.steps[0]),
};

fn check(review: &Review) -> Vec<Fault> {
    let facts = review.critic_context.facts;
    let fault = |(position, step): (usize, &Step)| {
        let tool = review.tool(step)?;
        let fields = tool.read.as_ref().filter(|fields| {
            !fields.is_empty() && fields.iter().all(|field| facts.contains_key(field))
        })?;
        let subject = facts.get(*tool.parameters().first()?)?;
        let message = format!(
            "{} looks up the {}, which the agent already knows.",
            review.subject(position),
            words::list(fields)
        );
        step.args
            .iter()
            .all(|arg| arg.value.plain() == subject.plain())
            .then(|| Fault::new(position, step.source.tool, message))
    };
    review.steps().filter_map(fault).collect()
}
