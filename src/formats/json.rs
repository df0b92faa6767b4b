//! Plans in JSON: finds the list of steps, tells whose format it is, and writes our own.

use super::json_step::{Reader, field, spelling, unquoted};
use super::{Format, Reading, hugginggpt, nestful, taskbench};
use crate::data::{Cursor, Node, ParseError, Shape, Span, Text, Value, words};
use crate::plan::{Arg, Plan, Step};

const LISTS: [&str; 11] = [
    taskbench::LIST,
    "steps",
    "plan",
    "todos",
    "todolist",
    "tasks",
    "subtasks",
    "actions",
    "nodes",
    "toolcalls",
    "output",
];
const MOST_WRAPPERS: usize = 8;

/// One value, or steps that follow each other with no list around them.
pub(super) fn values(cursor: &mut Cursor) -> Result<Node, ParseError> {
    let mut items = vec![cursor.literal(0)?];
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
        items.push(ahead.literal(0)?);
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

pub(super) fn is_lone_step(node: &Node) -> bool {
    let has = |key: &str| field(node, key).is_some();
    let is_call = has("tool")
        || (has("name") || has("task")) && (has("arguments") || has("args") || has("dep"));
    (is_call || has("content") && has("status") || has("purpose"))
        && !LISTS
            .iter()
            .any(|key| field(node, key).is_some_and(|list| list.get("0").is_some()))
}

/// Whether a value met in prose is meant as a plan.
pub(super) fn holds_steps(node: &Node) -> bool {
    let is_step = |item: &Node| {
        item.as_text().is_some()
            || is_lone_step(item)
            || ["id", "step", "task", "content", "function"]
                .iter()
                .any(|key| field(item, key).is_some())
    };
    locate(node, 0)
        .is_some_and(|found| found.key.is_some() || found.items.first().is_some_and(is_step))
}

#[derive(Default)]
struct Located {
    items: Vec<Node>,
    /// The key that the list stood under.
    key: Option<String>,
    /// The object that had that key.
    holder: Option<Node>,
    /// Inside the list's bracket, if the list is there as written.
    opening: Option<usize>,
    note: Option<&'static str>,
    /// Another list of steps beside this one.
    second: Option<Span>,
}

fn locate(node: &Node, depth: usize) -> Option<Located> {
    let fields = match &node.shape {
        _ if depth > MOST_WRAPPERS => return None,
        Shape::List(items) => {
            return Some(Located {
                items: items.clone(),
                opening: Some(node.span.start + 1),
                ..Located::default()
            });
        }
        Shape::Scalar(_) => {
            return Some(Located {
                opening: None,
                note: Some("Read the JSON inside a string."),
                ..locate(&unquoted(node)?, depth + 1)?
            });
        }
        Shape::Object(fields) => fields,
    };
    let alone = |item: &Node| Located {
        items: vec![item.clone()],
        note: Some("Read one step as a list of one."),
        ..Located::default()
    };
    let is_step = is_lone_step(node);
    let under = |key: &&str| {
        let found = locate(field(node, key).filter(|_| !is_step)?, depth + 1)?;
        Some(if found.key.is_some() {
            found
        } else {
            Located {
                key: Some((*key).into()),
                holder: Some(node.clone()),
                ..found
            }
        })
    };
    let wrapped = || {
        let others = fields
            .iter()
            .filter(|(key, _)| !LISTS.contains(&&*spelling(key)));
        let inner = others.flat_map(|(_, inner)| {
            if let Shape::List(items) = &inner.shape {
                &items[..]
            } else {
                std::slice::from_ref(inner)
            }
        });
        let mut found = inner
            .filter(|inner| !matches!(inner.shape, Shape::List(_)))
            .filter_map(|inner| Some((locate(inner, depth + 1)?, inner.span)))
            .filter(|(found, _)| {
                found.key.is_some() || found.opening.is_none() && found.items.len() > 1
            });
        let (first, _) = found.next()?;
        Some(Located {
            note: Some("Read the plan from inside a larger object."),
            second: first.second.or(found.next().map(|(_, span)| span)),
            ..first
        })
    };
    let by_id = || {
        let with_id = |(id, step): (&Text, &Node)| {
            let mut step = Some(step).filter(|step| is_lone_step(step))?.clone();
            if let Shape::Object(own) = &mut step.shape {
                own.entry("id".into()).or_insert(Node {
                    span: step.span,
                    shape: Shape::Scalar(Value::Text(id.clone())),
                });
            }
            Some(step)
        };
        let items: Vec<Node> = fields.iter().map(with_id).collect::<Option<_>>()?;
        (!items.is_empty()).then(|| Located {
            items,
            note: Some("Read each key as a step's id."),
            ..Located::default()
        })
    };
    let is_own_call = is_step
        && field(node, "tool")
            .or(field(node, "name"))
            .and_then(Node::as_text)
            .is_none_or(|tool| !crate::agent::todos::is_tool(tool));
    let sentence = || {
        LISTS[1..5].iter().find_map(|key| {
            Some(Located {
                key: Some((*key).into()),
                ..alone(field(node, key).filter(|one| one.as_text().is_some())?)
            })
        })
    };
    LISTS
        .iter()
        .find_map(under)
        .or_else(|| {
            if is_own_call {
                Some(alone(node))
            } else {
                by_id().or_else(wrapped)
            }
        })
        .or_else(sentence)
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
    let mut reader = Reader::new(cursor.text);
    let found = locate(document, 0)
        .ok_or_else(|| reader.mismatch(document, "a list of steps, or “steps”"))?;
    if let Some(second) = found.second {
        return Err(ParseError::at(
            cursor.text,
            second,
            "This is a second list of steps. Put all the steps in one list.",
        ));
    }
    let mut reading = Reading::of(format_of(&found.items, found.key.as_deref()));
    if let Some(Node {
        shape: Shape::Object(fields),
        ..
    }) = &found.holder
    {
        for (key, node) in fields
            .iter()
            .filter(|(key, _)| Some(spelling(key)) != found.key)
        {
            match &*spelling(key) {
                "reason" => reading.plan.reason = reader.optional_text(node)?,
                other
                    if LISTS[1..6].contains(&other)
                        && node.get("0").is_some()
                        && reading.format != Format::TaskBench =>
                {
                    return Err(ParseError::at(
                        cursor.text,
                        node.span,
                        format!(
                            "There are two lists of steps, and “{key}” is the second. Keep one of them."
                        ),
                    ));
                }
                _ => _ = reader.ignored.insert(key.clone()),
            }
        }
    }
    let is_prose = |item: &&Node| {
        field(item, "type")
            .and_then(Node::as_text)
            .is_some_and(|kind| matches!(&**kind, "text" | "thinking"))
            && item.get("id").is_none()
    };
    if found.items.iter().any(|item| is_prose(&item)) {
        reading.note(super::scan::IGNORED);
    }
    for (position, item) in found
        .items
        .iter()
        .filter(|item| !is_prose(item))
        .enumerate()
    {
        reading.push(cursor.text, reader.step(item, position, reading.format)?)?;
    }
    match reading.format {
        Format::HuggingGpt => hugginggpt::finish(&mut reading),
        Format::TaskBench => taskbench::finish(&mut reading),
        Format::Nestful => nestful::finish(&mut reading),
        Format::Json => {
            reading.opening = found
                .opening
                .filter(|&inside| cursor.text[..inside].ends_with('['))
        }
        _ => {}
    }
    reading.notes.extend(found.note.map(String::from));
    reading.note_liberties(cursor);
    for (keys, note) in [
        (&reader.respelt, "Read {} under our own spelling."),
        (&reader.ignored, "Ignored {}: no such field in a plan."),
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
