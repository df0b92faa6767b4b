//! Plans in JSON: tells whose format a list of steps is, reads it, and writes our own.

use super::json_step::StepReader;
use super::keys::{field, spelling};
use super::locate::{LISTS, Located, is_lone_step, locate};
use super::reading::OtherKey;
use super::{Format, Reading, chat_log, edges, hugginggpt, nestful, scan, taskbench};
use crate::data::{Cursor, Node, ParseError, Shape, Span, Text, Value, words};
use crate::plan::{Arg, Plan, Step, UnreadKind};

/// One value, or steps that follow each other with no list around them.
pub(super) fn values(cursor: &mut Cursor) -> Result<Node, ParseError> {
    let mut items = vec![cursor.literal()?];
    loop {
        let mut ahead = cursor.clone();
        ahead.skip_space();
        let has_comma = ahead.eat(',');
        ahead.skip_space();
        if ahead.peek() != Some('{') || !is_lone_step(&items[0]) && !has_comma {
            break;
        } else if !is_lone_step(&items[0]) {
            return Err(ahead.expected("nothing more after the closing bracket"));
        }
        items.push(ahead.literal()?);
        *cursor = ahead;
    }
    let span = Span::new(items[0].span.start, cursor.at);
    Ok(if items.len() == 1 {
        items.remove(0)
    } else {
        Node {
            span,
            shape: Shape::List(items),
        }
    })
}

fn format_of(items: &[Node], key: Option<&str>) -> Format {
    let has_no_tools =
        || !items.is_empty() && items.iter().all(|item| field(item, "tool").is_none());
    match key {
        Some(taskbench::LIST) => Format::TaskBench,
        _ if !has_no_tools() => Format::Json,
        _ if hugginggpt::matches(items) => Format::HuggingGpt,
        _ if nestful::matches(items) => Format::Nestful,
        Some("todos" | "todolist") => Format::Todos,
        _ if items.iter().all(|item| field(item, "status").is_some()) => Format::Todos,
        _ if items.iter().all(|item| item.as_text().is_some()) => Format::StepList,
        _ => Format::Json,
    }
}

pub(super) fn read(cursor: &Cursor, document: &Node) -> Result<Reading, ParseError> {
    let text = cursor.text;
    let found = locate(document);
    let is_named_a_plan = found
        .as_ref()
        .and_then(|found| found.key.as_deref())
        .is_some_and(|key| LISTS[..7].contains(&key));
    if !is_named_a_plan && let Some(span) = chat_log::evidence(document) {
        return Err(chat_log::refusal(text, span));
    }
    let items = found.as_ref().map_or(&[][..], |found| &found.items);
    let mut reader = StepReader::new(text, items);
    let found = found
        .as_ref()
        .ok_or_else(|| reader.mismatch(document, "a list of steps, or “steps”"))?;
    if let Some(second) = found.second {
        return Err(ParseError::at(
            text,
            second,
            "This is a second list of steps. Put all the steps in one list.",
        ));
    }
    let mut reading = Reading::of(format_of(items, found.key.as_deref()));
    for item in items {
        if is_prose(item) {
            reading.note(scan::IGNORED);
        } else {
            let step = reader.step(item, &mut reading)?;
            reading.push(text, step)?;
        }
    }
    match reading.format {
        Format::HuggingGpt => hugginggpt::finish(&mut reading),
        Format::TaskBench => taskbench::finish(&mut reading),
        Format::Nestful => nestful::finish(&mut reading),
        Format::Json => {
            reading.opening = found
                .opening
                .filter(|&inside| text[..inside].ends_with('['))
        }
        _ => {}
    }
    read_beside_the_list(text, found, &mut reader, &mut reading)?;
    reading.frame(document.span);
    reading.notes.extend(found.note.map(String::from));
    reading.note_deviations(cursor);
    for (keys, note) in [
        (&reader.respelt, "Read {} under our own spelling."),
        (&reader.ignored, "Ignored {}: no such field in a plan."),
        (
            &reader.not_text,
            "Ignored {} where it is not text in quotes.",
        ),
    ] {
        if !keys.is_empty() {
            reading.note(&note.replace(
                "{}",
                &words::list(keys.iter().map(|key| format!("“{}”", words::clip(key, 40)))),
            ));
        }
    }
    Ok(reading)
}

/// A model's reply may have blocks of text among its calls.
fn is_prose(item: &Node) -> bool {
    let kind = field(item, "type").and_then(Node::as_text);
    kind.is_some_and(|kind| matches!(&**kind, "text" | "thinking")) && item.get("id").is_none()
}

fn read_beside_the_list(
    text: &str,
    found: &Located,
    reader: &mut StepReader,
    reading: &mut Reading,
) -> Result<(), ParseError> {
    let Some(Node {
        shape: Shape::Object(fields),
        span,
    }) = &found.holder
    else {
        return Ok(());
    };
    let is_taskbench = reading.format == Format::TaskBench;
    for (key, node) in fields {
        match &*spelling(key) {
            own if Some(own) == found.key.as_deref() || node.is_null() => {}
            "reason" => reading.plan.reason = reader.optional_text(node)?,
            "tasksteps" if is_taskbench => _ = reader.ignored.insert(key.clone()),
            "tasklinks" if is_taskbench && taskbench::has_references(&text[span.range()]) => {
                _ = reader.ignored.insert(key.clone())
            }
            other if edges::is_list(other) && node.as_text().is_none() => {
                edges::read(text, other, node, reading)
            }
            other if LISTS[1..6].contains(&other) && node.get("0").is_some() && !is_taskbench => {
                let message = format!(
                    "There are two lists of steps, and “{key}” is the second. Keep one of them."
                );
                return Err(ParseError::at(text, node.span, message));
            }
            _ if node.get("0").is_some_and(is_lone_step) || is_lone_step(node) => {
                reading.leave_unread(text, node.span, UnreadKind::Lines, None)
            }
            _ => {
                reader.ignored.insert(key.clone());
                reading.other_keys.push(OtherKey {
                    step: None,
                    key: key.clone(),
                    value: node.value(),
                    span: node.span,
                });
            }
        }
    }
    Ok(())
}

pub(super) fn write(plan: &Plan) -> String {
    let steps: Vec<String> = plan
        .steps
        .iter()
        .map(|step| format!("\n  {}", write_step(step)))
        .collect();
    let list = format!("[{}\n]", steps.join(","));
    match &plan.reason {
        Some(reason) => format!(
            r#"{{"steps": {list}, "reason": {}}}"#,
            Value::Text(reason.clone()).json()
        ),
        None => list,
    }
}

pub(super) fn write_step(step: &Step) -> String {
    let id = |id: &Text| match id.parse::<u32>() {
        Ok(number) if **id == number.to_string() => Value::Number(id.clone()),
        _ => Value::Text(id.clone()),
    };
    let lists_dependencies = step.source.lists_dependencies || !step.after.is_empty();
    let known = [
        ("id", Some(id(&step.id))),
        ("tool", step.tool.clone().map(Value::Text)),
        (
            "args",
            (!step.args.is_empty()).then(|| write_args(&step.args)),
        ),
        ("purpose", step.purpose.clone().map(Value::Text)),
        (
            "depends_on",
            lists_dependencies.then(|| Value::List(step.after.iter().map(id).collect())),
        ),
        (
            "needs_confirmation",
            step.confirm.then_some(Value::Bool(true)),
        ),
        ("done_when", step.done_when.clone().map(Value::Text)),
    ];
    let known = known
        .into_iter()
        .filter_map(|(key, value)| Some((Text::from(key), value?)));
    let fields = known.chain(step.source.other_keys.iter().cloned());
    let fields: Vec<String> = fields
        .map(|(key, value)| format!("{}: {}", Value::Text(key).json(), value.json()))
        .collect();
    format!("{{{}}}", fields.join(", "))
}

fn write_args(args: &[Arg]) -> Value {
    if args.iter().all(|arg| arg.name.is_none()) {
        return Value::List(args.iter().map(|arg| arg.value.clone()).collect());
    }
    let key = |position: usize, arg: &Arg| {
        arg.name
            .clone()
            .unwrap_or_else(|| position.to_string().into())
    };
    Value::Object(Box::new(
        args.iter()
            .enumerate()
            .map(|(position, arg)| (key(position, arg), arg.value.clone()))
            .collect(),
    ))
}
