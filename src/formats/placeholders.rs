//! Other ways in which models name a step, in any format: `{{step_1}}`, `${s1.output}`, `"depends_on": ["step_1"]`.

use super::{Reading, scan};
use crate::data::{Set, Text};
use std::sync::Arc;

const LONGEST: usize = 256;

/// What follows `step`, `step_` or `steps.`.
fn after_step(name: &str) -> Option<&str> {
    let rest = name
        .get(..4)
        .filter(|word| word.eq_ignore_ascii_case("step"))
        .map(|_| &name[4..])?;
    Some(
        rest.strip_prefix("s.")
            .unwrap_or(rest)
            .trim_start_matches(['_', '-', ' ']),
    )
}

/// The id that a name stands for: itself, what follows "step", or that place in the plan.
fn id_for(ids: &Set, name: &str) -> Option<Text> {
    let by_place = |rest: &str| {
        ids.get_index(rest.parse::<usize>().ok()?.checked_sub(1)?)
            .filter(|id| id.parse::<u32>().is_err())
    };
    let found = ids
        .get(name)
        .or_else(|| after_step(name).and_then(|rest| ids.get(rest).or_else(|| by_place(rest))));
    found.cloned()
}

fn placeholder<'t>(ids: &Set, text: &'t str) -> scan::Found<'t> {
    let (open, close) = [("{{", "}}"), ("${", "}")]
        .into_iter()
        .find(|(open, _)| text.starts_with(open))?;
    let rest = &text[2..];
    let length = rest
        .bytes()
        .take(LONGEST)
        .position(|byte| byte == b'}')
        .filter(|&end| rest[end..].starts_with(close))?;
    let inside = rest[..length].trim();
    let inside = inside.strip_prefix("steps.").unwrap_or(inside);
    let (name, path) = inside.split_at(inside.find('.').unwrap_or(inside.len()));
    // `${1}` has a rule of its own in LLMCompiler, and is a shell's argument elsewhere.
    (open == "{{" || name.parse::<u32>().is_err()).then_some(())?;
    let missing = || {
        after_step(name)
            .filter(|number| number.parse::<u32>().is_ok())
            .map(Text::from)
    };
    Some((
        2 + length + close.len(),
        id_for(ids, name).or_else(missing)?,
        if matches!(path, ".result" | ".output") {
            ""
        } else {
            path
        },
    ))
}

pub(super) fn resolve(reading: &mut Reading) {
    let ids: Set = reading
        .plan
        .steps
        .iter()
        .map(|step| step.id.clone())
        .collect();
    let mut has_any = false;
    for step in &reading.plan.steps {
        has_any |= step.after.iter().any(|id| !ids.contains(id))
            || step
                .purpose
                .as_ref()
                .is_some_and(|purpose| purpose.contains('{'));
        step.visit_texts(&mut |text| has_any |= text.contains('{'));
    }
    if !has_any {
        return;
    }
    let before = reading.plan.clone();
    scan::translate_all(reading, false, &|text| placeholder(&ids, text));
    for step in reading.plan.steps.iter_mut().map(Arc::make_mut) {
        for named in step.after.iter_mut().filter(|named| !ids.contains(*named)) {
            if let Some(number) = after_step(named)
                .filter(|rest| rest.parse::<u32>().is_ok())
                .and_then(|rest| ids.get(rest))
            {
                *named = number.clone();
            }
        }
    }
    if reading.plan != before {
        reading.note("Read each placeholder, such as {{step_1}}, as the step that it names.");
    }
}
