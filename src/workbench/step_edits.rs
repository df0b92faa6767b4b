//! Edits to the plan's text for people who would rather not type its syntax.

use super::Workbench;
use crate::data::{Text, Value, read_document};
use crate::formats;
use crate::plan::{Arg, Edit, Step, reference};
use crate::world::Tool;

/// One box of the step form.
#[derive(Clone, Debug, PartialEq)]
pub struct ArgField {
    pub label: String,
    pub text: String,
    /// What an empty box stands for.
    pub fallback: String,
    /// The parameter's position.
    slot: usize,
    /// The position of the argument that fills it.
    arg: Option<usize>,
}

impl Workbench {
    /// `None` while the text cannot be read, because its spans are then out of date.
    pub fn text_with(&self, edits: &[Edit]) -> Option<String> {
        self.error
            .is_none()
            .then(|| formats::apply(&self.scenario().plan, &self.reading, edits))
    }

    fn tool_of(&self, step: &Step) -> Option<&Tool> {
        self.scenario().tools.get(step.tool_name())
    }

    /// A step for `tool` that can run as it is; with no name, one that has only a purpose.
    pub fn new_step(&self, tool: &Text) -> Step {
        let plan = &self.reading.plan;
        let id = plan.fresh_id(plan.steps.last().map_or("E0", |last| &last.id));
        match &**tool {
            "" => Step {
                id,
                purpose: Some("Say what it is for".into()),
                ..Step::default()
            },
            _ => self.with_tool(
                Step {
                    id,
                    ..Step::default()
                },
                tool,
            ),
        }
    }

    /// Keeps the arguments if the new tool takes the same ones.
    pub fn with_tool(&self, mut step: Step, name: &Text) -> Step {
        let before = self.tool_of(&step).map(Tool::parameters);
        step.tool = Some(name.clone());
        let Some(tool) = self.tool_of(&step) else {
            return step;
        };
        if before.map_or(step.args.is_empty(), |before| before != tool.parameters()) {
            let first = if tool.calculate {
                Some(Value::text(self.starting_expression(&step)))
            } else {
                self.known_first_argument(tool)
            };
            step.args = first
                .into_iter()
                .map(|value| Arg { name: None, value })
                .collect();
        }
        step.confirm |= tool.sensitive;
        step
    }

    fn known_first_argument(&self, tool: &Tool) -> Option<Value> {
        self.scenario()
            .facts
            .get(*tool.parameters().first()?)
            .cloned()
    }

    /// The latest number that the plan is known to produce, to build on.
    fn starting_expression(&self, step: &Step) -> String {
        let scenario = self.scenario();
        let is_numeric = |field: &Text| {
            scenario
                .records
                .values()
                .any(|record| matches!(record.get(field), Some(Value::Number(_))))
        };
        let gives_number = |tool: &Tool| {
            tool.calculate || matches!(tool.read.as_deref(), Some([field]) if is_numeric(field))
        };
        let earlier = self
            .reading
            .plan
            .steps
            .iter()
            .take_while(|other| other.id != step.id);
        let source = earlier
            .filter(|other| self.tool_of(other).is_some_and(gives_number))
            .last();
        source.map_or("1 + 1".into(), |source| {
            format!("{} * 1", reference::write(&source.id, None))
        })
    }

    /// A box for each parameter, or for each argument where they do not fit the tool.
    pub fn arg_fields(&self, step: &Step) -> Vec<ArgField> {
        let tool = self.tool_of(step);
        let parameters = tool.map(Tool::parameters).unwrap_or_default();
        let names: Vec<_> = step.args.iter().map(|arg| arg.name.as_deref()).collect();
        let filled = match tool.map(|tool| tool.match_arguments(&step.args)) {
            _ if step.args.is_empty() => vec![None; parameters.len()],
            Some(Ok(filled)) => filled,
            _ => (0..step.args.len()).map(Some).collect(),
        };
        let field = |(slot, arg): (usize, Option<usize>)| {
            let name = arg
                .and_then(|arg| names[arg])
                .or(parameters.get(slot).copied());
            let fact = name.and_then(|name| self.scenario().facts.get(name));
            ArgField {
                label: name.map_or_else(|| format!("argument {}", slot + 1), str::to_owned),
                text: arg
                    .map(|arg| step.args[arg].value.plain().to_string())
                    .unwrap_or_default(),
                fallback: fact
                    .map(|fact| fact.plain().to_string())
                    .unwrap_or_default(),
                slot,
                arg,
            }
        };
        filled.into_iter().enumerate().map(field).collect()
    }
}

impl ArgField {
    /// An emptied box drops its argument. A number or list stays one for as long as it reads as one.
    pub fn set(&self, step: &mut Step, text: &str) {
        match self.arg.filter(|&arg| arg < step.args.len()) {
            Some(arg) if text.is_empty() && arg + 1 == step.args.len() => drop(step.args.pop()),
            Some(arg) => {
                let literal = step.args[arg]
                    .value
                    .as_text()
                    .is_none()
                    .then(|| read_document(text).ok())
                    .flatten();
                step.args[arg].value =
                    literal.map_or_else(|| Value::text(text), |node| node.value());
            }
            None if text.is_empty() => {}
            None => step.args.push(Arg {
                name: (self.slot != step.args.len()).then(|| self.label.as_str().into()),
                value: Value::text(text),
            }),
        }
    }
}
