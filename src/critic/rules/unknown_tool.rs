use crate::critic::{Fault, Fix, Review, Rule, Severity};
use crate::data::{Table, Text, words};

pub static RULE: Rule = Rule {
    name: "unknown-tool",
    severity: Severity::Error,
    passed: Some("Tools exist"),
    why: "The agent can only call the tools it was given, so this step is certain to fail.",
    check,
    fix,
};

/// Suggesting compares a name with every tool, so only the first few names get one.
const MOST_SUGGESTIONS: usize = 100;

fn check(review: &Review) -> Vec<Fault> {
    let mut suggestions: Table<Option<(&str, usize)>> = Table::default();
    let mut faults = Vec::new();
    for (position, step) in review.steps() {
        let Some(tool) = step.tool.as_ref().filter(|_| review.tool(step).is_none()) else {
            continue;
        };
        if suggestions.len() < MOST_SUGGESTIONS && !suggestions.contains_key(tool) {
            suggestions.insert(
                tool.clone(),
                words::nearest(tool, review.critic_context.tools.keys().map(|name| &**name)),
            );
        }
        let nearest = suggestions.get(tool).copied().flatten();
        let slip =
            nearest.filter(|(name, distance)| distance * 3 <= name.len() || is_part_of(tool, name));
        let hint = match (slip, nearest) {
            (Some((name, _)), _) => format!(" Did you mean {name}?"),
            (None, Some((name, _))) => format!(" The nearest name is {name}."),
            (None, None) => String::new(),
        };
        let message = format!(
            "{} calls an unknown tool, '{}'.{hint}",
            review.subject(position),
            words::clip(tool, 60)
        );
        let subject = slip.map(|(name, _)| Text::from(name));
        faults.push(Fault {
            subject,
            ..Fault::new(position, step.source.tool, message)
        });
    }
    faults
}

fn is_part_of(typed: &str, name: &str) -> bool {
    typed.len() >= 4 && name.contains(typed)
}

fn fix(review: &Review, fault: &Fault) -> Option<Fix> {
    let position = fault.steps[0];
    let Some(tool) = &fault.subject else {
        return review.deletion(position);
    };
    let edit = review.changed(position, |step| step.tool = Some(tool.clone()));
    Some(Fix {
        label: format!("Use {tool}"),
        edits: vec![edit],
    })
}
