use crate::critic::{Fault, Fix, Review, Rule, Severity};
use crate::data::{Table, Text, Value};
use crate::plan::{Edit, Step, reference};

pub static RULE: Rule = Rule {
    name: "redundant-step",
    severity: Severity::Error,
    passed: Some("No repeated step"),
    why: "The same call would be paid for twice. To check something again on purpose, name the first step in “after”.",
    check,
    fix,
};

fn check(review: &Review) -> Vec<Fault> {
    let signatures: Vec<Option<Text>> = review
        .steps()
        .map(|(_, step)| signature(review, step))
        .collect();
    let mut originals: Table<usize> = Table::default();
    let mut faults = Vec::new();
    for (position, step) in review.steps() {
        let Some(signature) = &signatures[position] else {
            continue;
        };
        let mut declared = step.after.iter().filter_map(|id| review.graph.position(id));
        if declared.any(|need| need != position && signatures[need].as_ref() == Some(signature)) {
            continue;
        }
        let twin = *originals.entry(signature.clone()).or_insert(position);
        if twin != position {
            let message = format!(
                "{} is redundant: it makes the same call as {}.",
                review.name(position),
                review.name(twin)
            );
            faults.push(Fault {
                steps: vec![position, twin],
                ..Fault::new(position, step.source.whole, message)
            });
        }
    }
    faults
}

/// The same for two steps that make the same call, however they name and order its arguments.
fn signature(review: &Review, step: &Step) -> Option<Text> {
    let tool = step.tool.as_ref().filter(|_| !step.args.is_empty())?;
    let names: Vec<_> = step.args.iter().map(|arg| arg.name.as_deref()).collect();
    let described = review
        .tool(step)
        .filter(|tool| !tool.parameters().is_empty());
    let mut parts: Vec<String> = match described.and_then(|tool| tool.match_arguments(&names).ok())
    {
        Some(filled) => (filled.iter().enumerate())
            .filter_map(|(slot, arg)| Some(format!("{slot}={}", step.args[(*arg)?].value.json())))
            .collect(),
        None => (step.args.iter().enumerate())
            .map(|(slot, arg)| {
                format!(
                    "{}={}",
                    arg.name.as_deref().unwrap_or(&slot.to_string()),
                    arg.value.json()
                )
            })
            .collect(),
    };
    parts.sort_unstable();
    Some(format!("{tool}\0{}", parts.join("\0")).into())
}

/// Deletes the repeat and points its users at the original, unless that would close a cycle.
fn fix(review: &Review, fault: &Fault) -> Option<Fix> {
    let (repeat, twin) = (fault.steps[0], fault.steps[1]);
    let (old, new) = (&review.plan.steps[repeat].id, &review.plan.steps[twin].id);
    let mut users = review.graph.users[repeat]
        .iter()
        .filter(|&&user| user != repeat)
        .peekable();
    if users.peek().is_none() {
        return review.deletion(repeat);
    }
    if review.graph.upstream([twin])[repeat] || review.graph.position(new) != Some(twin) {
        return None;
    }
    let redirect = |step: &mut Step| {
        let waits_already = step.after.contains(new);
        step.after.retain(|id| id != old || !waits_already);
        step.after
            .iter_mut()
            .filter(|id| *id == old)
            .for_each(|id| *id = new.clone());
        for arg in &mut step.args {
            arg.value = arg.value.map_texts(&mut |text| {
                Value::text(reference::replace(
                    text,
                    &|id| review.graph.has(id),
                    String::push_str,
                    &mut |mention| {
                        (mention.id == &**old).then(|| reference::write(new, mention.field))
                    },
                ))
            });
        }
    };
    let edits = users
        .map(|&user| review.changed(user, redirect))
        .chain([Edit::Remove(repeat)])
        .collect();
    Some(Fix {
        label: format!("Use {} instead", review.name(twin)),
        edits,
    })
}
