//! Files made from a lane. Whatever the user typed stays text in each of them.

mod diagram;
mod svg;

pub use diagram::{dot, mermaid};
pub use svg::svg;

use crate::present::Lane;

pub fn markdown(lane: &Lane) -> String {
    let (scenario, trace) = (&lane.scenario, lane.text());
    let longest = [&*scenario.plan, &trace]
        .iter()
        .flat_map(|text| text.split(|c| c != '`'))
        .map(str::len)
        .max()
        .unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!(
        "# {}: {} {}\n\n{}\n\n## Plan\n\n{fence}text\n{}\n{fence}\n\n## Trace\n\n{fence}text\n{trace}\n{fence}\n",
        inline(&scenario.title),
        lane.name,
        lane.noun(),
        inline(&scenario.goal.text),
        scenario.plan
    )
}

fn inline(text: &str) -> String {
    let escape = |c: char| match c {
        '\n' | '\r' | '\t' => " ".into(),
        _ if c.is_ascii_punctuation() && !matches!(c, ',' | '?' | '%' | '\'') => format!("\\{c}"),
        _ => c.to_string(),
    };
    text.trim().chars().map(escape).collect()
}

/// JSON with one top-level field a line and one entry of each of those, which is how `content/` is laid out.
pub fn spread(value: &crate::data::Value, depth: usize) -> String {
    use crate::data::Value;
    let (open, close, items): (_, _, Vec<String>) = match value {
        Value::Object(fields) if depth < 2 && !fields.is_empty() => (
            '{',
            '}',
            fields
                .iter()
                .map(|(name, field)| {
                    format!(
                        "{}: {}",
                        Value::Text(name.clone()).json(),
                        spread(field, depth + 1)
                    )
                })
                .collect(),
        ),
        Value::List(items) if depth < 2 && !items.is_empty() => (
            '[',
            ']',
            items.iter().map(|item| spread(item, depth + 1)).collect(),
        ),
        _ => return value.json(),
    };
    let indent = "  ".repeat(depth);
    format!(
        "{open}\n{indent}  {}\n{indent}{close}",
        items.join(&format!(",\n{indent}  "))
    )
}
