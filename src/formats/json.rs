//! The JSON notation: a list of steps, alone or under `steps`.

use super::{Format, Reading};
use crate::data::{Cursor, Node, Problem, Shape, Table, Text, Value, words};
use crate::plan::{Arg, Plan, Step};

pub(super) fn read(mut cursor: Cursor) -> Result<Reading, Problem> {
    let document = cursor.last_literal()?;
    let mut reader = Reader { text: cursor.text, ignored: Table::default() };
    let mut reading = Reading { format: Format::Json, ..Reading::default() };
    let mut list = &document;
    if let Shape::Object(fields) = &document.shape {
        list = fields.get("steps").ok_or_else(|| reader.mismatch(&document, "a list of steps, or “steps”"))?;
        for (key, node) in fields {
            match &**key {
                "steps" => {}
                "reason" => reading.plan.reason = reader.optional_text(node)?,
                _ => drop(reader.ignored.insert(key.clone(), ())),
            }
        }
    }
    let Shape::List(items) = &list.shape else { return Err(reader.mismatch(list, "a list of steps")) };
    reading.opening = list.span.start + 1;
    for (position, item) in items.iter().enumerate() {
        reading.push(cursor.text, reader.step(item, position)?)?;
    }
    if !cursor.liberties.is_empty() {
        reading.notes.push(format!("Read as JSON, allowing {}.", words::list(&cursor.liberties)));
    }
    if !reader.ignored.is_empty() {
        let keys = reader.ignored.keys().map(|key| format!("“{}”", words::clip(key, 40)));
        reading.notes.push(format!("Ignored {}: no such field in a plan.", words::list(keys)));
    }
    Ok(reading)
}

struct Reader<'a> {
    text: &'a str,
    ignored: Table<()>,
}

impl Reader<'_> {
    fn mismatch(&self, node: &Node, wanted: &str) -> Problem {
        Problem::at(self.text, node.span, format!("Expected {wanted}, but found {}.", node.describe()))
    }

    fn optional_text(&self, node: &Node) -> Result<Option<Text>, Problem> {
        match node.as_text() {
            None if !node.is_null() => Err(self.mismatch(node, "text in quotes")),
            text => Ok(text.cloned()),
        }
    }

    fn id(&self, node: &Node) -> Result<Text, Problem> {
        match &node.shape {
            Shape::Scalar(Value::Text(id) | Value::Number(id)) if !id.trim().is_empty() => Ok(id.clone()),
            _ => Err(self.mismatch(node, "a step's id, as a number or text")),
        }
    }

    fn step(&mut self, node: &Node, position: usize) -> Result<Step, Problem> {
        let Shape::Object(fields) = &node.shape else {
            return Err(self.mismatch(node, r#"a step such as {"id": 1, "tool": "…"}"#));
        };
        for (key, alias) in [("args", "arg"), ("depends_on", "deps")] {
            if let (Some(_), Some(second)) = (fields.get(key), fields.get(alias)) {
                let message = format!("This step has both “{key}” and “{alias}”. Keep one of them.");
                return Err(Problem::at(self.text, second.span, message));
            }
        }
        let mut step = Step { id: (position + 1).to_string().into(), ..Step::default() };
        (step.source.whole, step.source.id) = (node.span, node.span);
        for (key, field) in fields.iter().filter(|(_, field)| !field.is_null()) {
            match &**key {
                "id" => (step.id, step.source.id) = (self.id(field)?, field.span),
                "tool" => (step.tool, step.source.tool) = (self.optional_text(field)?, field.span),
                "args" | "arg" => (step.args, step.source.args) = (args(field), field.span),
                "depends_on" | "deps" => self.dependencies(field, &mut step)?,
                "purpose" => step.purpose = self.optional_text(field)?,
                "done_when" => step.done_when = self.optional_text(field)?,
                "needs_confirmation" => step.confirm = field.value() == Value::Bool(true),
                _ => {
                    self.ignored.insert(key.clone(), ());
                    step.source.other_keys.push((key.clone(), field.value()));
                }
            }
        }
        if step.tool.is_none() && (step.purpose.is_none() || !step.args.is_empty()) {
            let message = "This step needs a “tool”, or else a “purpose” and no arguments.";
            return Err(Problem::at(self.text, node.span, message));
        }
        Ok(step)
    }

    fn dependencies(&self, field: &Node, step: &mut Step) -> Result<(), Problem> {
        step.source.lists_dependencies = true;
        let items = match &field.shape {
            Shape::List(items) => items,
            _ => std::slice::from_ref(field),
        };
        for item in items {
            let id = self.id(item)?;
            step.source.mentions.entry(id.clone()).or_insert(item.span);
            step.after.push(id);
        }
        Ok(())
    }
}

/// In an object, a key that is the argument's own position (from 0) stands for no name.
fn args(field: &Node) -> Vec<Arg> {
    let unnamed = |value| Arg { name: None, value };
    match field.value() {
        Value::List(items) => items.into_iter().map(unnamed).collect(),
        Value::Object(fields) => (fields.into_iter().enumerate())
            .map(|(position, (name, value))| Arg { name: (*name != position.to_string()).then_some(name), value })
            .collect(),
        single => vec![unnamed(single)],
    }
}

pub(super) fn write(plan: &Plan) -> String {
    let steps: Vec<String> = plan.steps.iter().map(|step| format!("\n  {}", write_step(step))).collect();
    let list = format!("[{}\n]", steps.join(","));
    match &plan.reason {
        Some(reason) => format!(r#"{{"steps": {list}, "reason": {}}}"#, Value::Text(reason.clone()).json()),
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
        ("args", (!step.args.is_empty()).then(|| write_args(&step.args))),
        ("purpose", step.purpose.clone().map(Value::Text)),
        ("depends_on", lists_dependencies.then(|| Value::List(step.after.iter().map(id).collect()))),
        ("needs_confirmation", step.confirm.then_some(Value::Bool(true))),
        ("done_when", step.done_when.clone().map(Value::Text)),
    ];
    let known = known.into_iter().filter_map(|(key, value)| Some((Text::from(key), value?)));
    let fields = known.chain(step.source.other_keys.iter().cloned());
    let fields: Vec<String> =
        fields.map(|(key, value)| format!("{}: {}", Value::Text(key).json(), value.json())).collect();
    format!("{{{}}}", fields.join(", "))
}

fn write_args(args: &[Arg]) -> Value {
    if args.iter().all(|arg| arg.name.is_none()) {
        return Value::List(args.iter().map(|arg| arg.value.clone()).collect());
    }
    let key = |position: usize, arg: &Arg| arg.name.clone().unwrap_or_else(|| position.to_string().into());
    Value::Object(Box::new(
        args.iter().enumerate().map(|(position, arg)| (key(position, arg), arg.value.clone())).collect(),
    ))
}
