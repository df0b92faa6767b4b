//! What the step form shows, for people who would rather not type a plan's syntax.

use crate::playground::session::PlanText;
use engine::data::{Table, Text, Value, read_document};
use engine::plan::{Arg, Step, reference};
use engine::scenario::Scenario;
use engine::world::{ArgumentError, Tool};

/// A step for `tool` that can run as it is. With no tool, one that has only a purpose.
pub fn new_step(text: &PlanText, tool: Option<&Text>) -> Step {
    let last_id = text.plan().steps.last().map_or("E0", |last| &last.id);
    let mut step = Step {
        id: text.plan().fresh_id(last_id),
        ..Step::default()
    };
    match tool {
        Some(tool) => ArgumentMemory::default().switch_tool(text, &mut step, tool),
        None => step.purpose = Some("Say what it is for".into()),
    }
    step
}

/// The arguments that a step had under each tool, so that trying another tool loses nothing.
#[derive(Clone, Debug, Default)]
pub struct ArgumentMemory(Table<Vec<Arg>>);

impl ArgumentMemory {
    pub fn switch_tool(&mut self, text: &PlanText, step: &mut Step, name: &Text) {
        let tools = &text.scenario.tools;
        let old_parameters = tools.get(step.tool_name()).map(Tool::parameters);
        self.0.insert(step.tool_name().into(), step.args.clone());
        step.tool = Some(name.clone());
        let Some(tool) = tools.get(name) else { return };
        let still_fit =
            old_parameters.map_or(!step.args.is_empty(), |old| old == tool.parameters());
        if !still_fit {
            step.args = self
                .0
                .get(name)
                .cloned()
                .unwrap_or_else(|| starting_arguments(text, step, tool));
        }
        step.confirm |= tool.sensitive;
    }
}

fn starting_arguments(text: &PlanText, step: &Step, tool: &Tool) -> Vec<Arg> {
    let first = if tool.calculate {
        Some(Value::text(starting_expression(text, step)))
    } else {
        tool.parameters()
            .first()
            .and_then(|name| text.scenario.facts.get(*name))
            .cloned()
    };
    first
        .into_iter()
        .map(|value| Arg { name: None, value })
        .collect()
}

/// The latest number that the plan is known to produce, to build on.
fn starting_expression(text: &PlanText, step: &Step) -> String {
    let Scenario { records, tools, .. } = &*text.scenario;
    let is_numeric = |field: &Text| {
        records
            .values()
            .any(|record| matches!(record.get(field), Some(Value::Number(_))))
    };
    let gives_number = |tool: &Tool| {
        tool.calculate || matches!(tool.read.as_deref(), Some([field]) if is_numeric(field))
    };
    let earlier = text
        .plan()
        .steps
        .iter()
        .take_while(|other| other.id != step.id);
    let source = earlier
        .filter(|other| tools.get(other.tool_name()).is_some_and(gives_number))
        .last();
    source.map_or("1 + 1".into(), |source| {
        format!("{} * 1", reference::write(&source.id, None))
    })
}

/// One box of the step form.
#[derive(Clone, Debug, Default, PartialEq)]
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

/// A box for each parameter, or for each argument where they do not fit the tool.
pub fn arg_fields(scenario: &Scenario, step: &Step) -> Vec<ArgField> {
    let tool = scenario.tools.get(step.tool_name());
    let parameters = tool.map(Tool::parameters).unwrap_or_default();
    let filled = match tool.map(|tool| (tool, tool.match_arguments(&step.args))) {
        _ if step.args.is_empty() => vec![None; parameters.len()],
        Some((_, Ok(filled))) => filled,
        Some((tool, Err(ArgumentError::Lacking(_)))) => {
            let known = Vec::from_iter(
                parameters
                    .iter()
                    .map(|name| tool.argument_for(name, &step.args)),
            );
            let extra = (0..step.args.len())
                .map(Some)
                .filter(|arg| !known.contains(arg));
            known.iter().copied().chain(extra).collect()
        }
        _ => (0..step.args.len()).map(Some).collect(),
    };
    let field = |(slot, arg): (usize, Option<usize>)| {
        let name = arg
            .and_then(|arg| step.args[arg].name.as_deref())
            .or(parameters.get(slot).copied());
        let fact = name.and_then(|name| scenario.facts.get(name));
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

impl ArgField {
    /// An emptied box drops its argument. A number or list stays one for as long as it reads as one.
    pub fn set(&self, step: &mut Step, text: &str) {
        match self.arg.filter(|&arg| arg < step.args.len()) {
            Some(arg) if text.is_empty() && arg + 1 == step.args.len() => step.args.truncate(arg),
            Some(arg) => {
                let value = &mut step.args[arg].value;
                *value = match read_document(text) {
                    Ok(literal) if value.as_text().is_none() => literal.value(),
                    _ => Value::text(text),
                };
            }
            None if text.is_empty() => {}
            None => step.args.push(Arg {
                name: (self.slot != step.args.len()).then(|| self.label.as_str().into()),
                value: Value::text(text),
            }),
        }
    }
}
