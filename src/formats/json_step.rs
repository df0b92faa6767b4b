//! One step in JSON, whatever its keys are called.

use super::Format;
use crate::data::{Cursor, Node, ParseError, Set, Shape, Text, Value, without_zero_point};
use crate::plan::{Arg, Step};

/// Each field's spellings: our own first, then the likelier before the less likely.
const ID: &[&str] = &["id", "stepid", "taskid", "label", "stepnumber", "step"];
const TOOL: &[&str] = &["tool", "toolname", "function", "action", "name", "task"];
const ARGS: &[&str] = &[
    "args",
    "arg",
    "arguments",
    "toolargs",
    "toolinput",
    "actioninput",
    "parameters",
    "params",
    "input",
    "inputs",
];
const NEEDS: &[&str] = &[
    "dependson",
    "deps",
    "dep",
    "dependencies",
    "after",
    "needs",
    "requires",
    "prerequisites",
    "blockedby",
];
const PURPOSE: &[&str] = &[
    "purpose",
    "content",
    "description",
    "task",
    "title",
    "text",
    "step",
    "action",
    "name",
    "plan",
];
const DONE: &[&str] = &["donewhen", "successcriterion", "successcriteria"];
const CONFIRM: &[&str] = &["needsconfirmation", "requiresconfirmation", "confirm"];
const OURS: [&str; 9] = [
    "id",
    "tool",
    "args",
    "arg",
    "depends_on",
    "deps",
    "purpose",
    "done_when",
    "needs_confirmation",
];

/// `dependsOn`, `Depends-On` and `depends_on` are one key.
pub(super) fn spelling(key: &str) -> String {
    key.chars()
        .filter(|c| !matches!(c, '_' | '-' | ' '))
        .map(|c| c.to_ascii_lowercase())
        .collect()
}

pub(super) fn field<'a>(node: &'a Node, wanted: &str) -> Option<&'a Node> {
    let Shape::Object(fields) = &node.shape else {
        return None;
    };
    let is_wanted = |key: &str| {
        key.bytes()
            .filter(|byte| !b"_- ".contains(byte))
            .map(|byte| byte.to_ascii_lowercase())
            .eq(wanted.bytes())
    };
    fields
        .iter()
        .find(|(key, field)| is_wanted(key) && !field.is_null())
        .map(|(_, field)| field)
}

pub(super) struct Reader<'a> {
    text: &'a str,
    pub ignored: Set,
    pub respelt: Set,
}

/// The keys of a step that no field has taken yet, each with its spelling.
struct Keys<'n>(Vec<(String, &'n Text, &'n Node)>);

impl<'n> Keys<'n> {
    fn take(
        &mut self,
        spellings: &[&str],
        fits: &dyn Fn(&str, &Node) -> bool,
    ) -> Option<(&'n Text, &'n Node)> {
        let place = spellings.iter().find_map(|wanted| {
            self.0
                .iter()
                .position(|(key, _, node)| key == wanted && fits(key, node))
        })?;
        let (_, key, node) = self.0.remove(place);
        Some((key, node))
    }
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            ignored: Set::default(),
            respelt: Set::default(),
        }
    }

    pub fn mismatch(&self, node: &Node, wanted: &str) -> ParseError {
        ParseError::at(
            self.text,
            node.span,
            format!("Expected {wanted}, but found {}.", node.describe()),
        )
    }

    pub fn optional_text(&self, node: &Node) -> Result<Option<Text>, ParseError> {
        match node.as_text() {
            None if !node.is_null() => Err(self.mismatch(node, "text in quotes")),
            text => Ok(text.cloned()),
        }
    }

    fn id(&self, node: &Node) -> Result<Text, ParseError> {
        match &node.shape {
            Shape::Scalar(Value::Text(id)) if !id.trim().is_empty() => Ok(id.clone()),
            Shape::Scalar(Value::Number(digits)) => Ok(without_zero_point(digits).into()),
            _ => Err(self.mismatch(node, "a step's id, as a number or text")),
        }
    }

    pub fn step(
        &mut self,
        node: &Node,
        position: usize,
        format: Format,
    ) -> Result<Step, ParseError> {
        let mut step = Step {
            id: (position + usize::from(format != Format::TaskBench))
                .to_string()
                .into(),
            ..Step::default()
        };
        (step.source.whole, step.source.id) = (node.span, node.span);
        let fields = match (
            &field(node, "function")
                .filter(|call| call.get("name").is_some())
                .unwrap_or(node)
                .shape,
            node.as_text(),
        ) {
            (Shape::Object(fields), _) => fields,
            (_, Some(sentence)) if !sentence.trim().is_empty() => {
                return Ok(Step {
                    purpose: Some(sentence.clone()),
                    ..step
                });
            }
            _ => return Err(self.mismatch(node, r#"a step such as {"id": 1, "tool": "…"}"#)),
        };
        let mut keys = Keys(
            fields
                .iter()
                .filter(|(_, field)| !field.is_null())
                .map(|(key, field)| (spelling(key), key, field))
                .collect(),
        );
        if let Some((_, inner)) = keys
            .take(&["steps", "substeps", "subtasks", "tasks"], &|_, inner| {
                inner.get("0").is_some()
            })
        {
            return Err(ParseError::at(
                self.text,
                inner.span,
                "This step holds steps of its own. Put all the steps in one list.",
            ));
        }
        let has_args = ARGS
            .iter()
            .any(|key| keys.0.iter().any(|(known, ..)| known == key));
        // Under a vaguer key, a sentence is a purpose and a single word is a tool.
        let is_tool = |key: &str, node: &Node| {
            key.starts_with("tool")
                || format != Format::Todos
                    && node.as_text().is_some_and(|name| {
                        has_args || format == Format::TaskBench || !name.contains(' ')
                    })
        };
        let id = keys.take(ID, &|key, node| {
            key != "step"
                || node
                    .as_text()
                    .is_none_or(|text| text.parse::<u32>().is_ok())
        });
        let tool = keys.take(TOOL, &is_tool);
        let purpose = keys.take(PURPOSE, &|key, node| {
            key == "purpose" || node.as_text().is_some()
        });
        let [args, needs, done, confirm] =
            [ARGS, NEEDS, DONE, CONFIRM].map(|spellings| keys.take(spellings, &|_, _| true));
        for (first, spellings) in [
            (id, &ID[..1]),
            (tool, &TOOL[..2]),
            (args, ARGS),
            (needs, NEEDS),
        ] {
            if let Some(((key, _), (other, second))) = first.zip(keys.take(spellings, &|_, _| true))
            {
                return Err(ParseError::at(
                    self.text,
                    second.span,
                    format!("This step has both “{key}” and “{other}”. Keep one of them."),
                ));
            }
        }
        let taken = [id, tool, purpose, args, needs, done, confirm]
            .into_iter()
            .flatten();
        self.respelt.extend(
            taken
                .filter(|(key, _)| format == Format::Json && !OURS.contains(&&***key))
                .map(|(key, _)| key.clone()),
        );
        if let Some((_, id)) = id {
            (step.id, step.source.id) = (self.id(id)?, id.span);
        }
        if let Some((_, tool)) = tool {
            (step.tool, step.source.tool) = (self.optional_text(tool)?, tool.span);
        }
        if let Some((key, args)) = args {
            let unquoted = unquoted(args)
                .filter(|inner| **key == *"arguments" && matches!(inner.shape, Shape::Object(_)));
            (step.args, step.source.args) =
                (arguments(unquoted.as_ref().unwrap_or(args)), args.span);
        }
        needs.map_or(Ok(()), |(_, needs)| self.dependencies(needs, &mut step))?;
        step.purpose = purpose.map_or(Ok(None), |(_, purpose)| self.optional_text(purpose))?;
        step.done_when = done.map_or(Ok(None), |(_, done)| self.optional_text(done))?;
        step.confirm = confirm.is_some_and(|(_, confirm)| confirm.value() == Value::Bool(true));
        for (_, key, field) in keys.0.into_iter().filter(|(key, ..)| {
            format != Format::Todos || !matches!(&**key, "status" | "activeform")
        }) {
            self.ignored.insert(key.clone());
            step.source.other_keys.push((key.clone(), field.value()));
        }
        if step.tool.is_none() && (step.purpose.is_none() || !step.args.is_empty()) {
            return Err(ParseError::at(
                self.text,
                node.span,
                "This step needs a “tool”, or else a “purpose” and no arguments.",
            ));
        }
        Ok(step)
    }

    fn dependencies(&self, field: &Node, step: &mut Step) -> Result<(), ParseError> {
        step.source.lists_dependencies = true;
        let items = match &field.shape {
            Shape::List(items) => items,
            Shape::Scalar(Value::Text(text)) => {
                let ids = text
                    .split(',')
                    .map(str::trim)
                    .filter(|id| !id.is_empty() && !id.eq_ignore_ascii_case("none"));
                step.after.extend(ids.map(Text::from));
                step.source
                    .mentions
                    .extend(step.after.iter().map(|id| (id.clone(), field.span)));
                return Ok(());
            }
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
fn arguments(field: &Node) -> Vec<Arg> {
    let unnamed = |value| Arg { name: None, value };
    match field.value() {
        Value::List(items) => items.into_iter().map(unnamed).collect(),
        Value::Object(fields) => (fields.into_iter().enumerate())
            .map(|(position, (name, value))| Arg {
                name: (*name != position.to_string()).then_some(name),
                value,
            })
            .collect(),
        single => vec![unnamed(single)],
    }
}

/// The JSON that a string holds.
pub(super) fn unquoted(node: &Node) -> Option<Node> {
    let text = node
        .as_text()
        .filter(|text| text.trim_start().starts_with(['[', '{']))?;
    Some(
        Cursor::new(text)
            .ok()?
            .last_literal()
            .ok()?
            .placed_at(node.span),
    )
}
