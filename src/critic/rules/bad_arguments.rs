use crate::critic::{Fault, Review, Rule, Severity};
use crate::plan::{Step, reference};
use crate::world::calculator;

pub static RULE: Rule = Rule {
    name: "bad-arguments",
    severity: Severity::Error,
    passed: None,
    why: "The tool would refuse this call, and that can be seen without making it.",
    check,
    fix: |_, _| None,
};

fn check(review: &Review) -> Vec<Fault> {
    let fault = |(position, step): (usize, &Step)| {
        let message = format!(
            "In {}, {}.",
            review.name(position),
            complaint(review, step)?
        );
        Some(Fault::new(
            position,
            if step.args.is_empty() {
                step.source.tool
            } else {
                step.source.args
            },
            message,
        ))
    };
    review.steps().filter_map(fault).collect()
}

fn complaint(review: &Review, step: &Step) -> Option<String> {
    let tool = review.tool(step).filter(|tool| {
        !step.args.is_empty()
            || tool
                .required
                .iter()
                .flatten()
                .any(|name| !review.critic_context.facts.contains_key(name))
    })?;
    let names: Vec<_> = step.args.iter().map(|arg| arg.name.as_deref()).collect();
    let filled = match tool.match_arguments(&names) {
        Ok(filled) => filled,
        Err(complaint) => return Some(format!("{} {complaint}", step.tool_name())),
    };
    let expression = step.args[(*filled.first().filter(|_| tool.calculate)?)?]
        .value
        .plain();
    let with_numbers = reference::replace(
        &expression,
        &|id| review.graph.has(id),
        String::push_str,
        &mut |_| Some(" 1 ".into()),
    );
    match calculator::evaluate(&with_numbers) {
        Err(calculator::Error::Syntax(message)) => {
            Some(format!("the expression does not parse: {message}"))
        }
        _ => None,
    }
}
