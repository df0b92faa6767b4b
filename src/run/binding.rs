//! Turns a step's written arguments into the values that its tool receives.

use super::executor::{Executor, Slot};
use crate::data::{Text, Value, limits, words::clip};
use crate::plan::reference::{self, Mention};
use crate::plan::{Arg, Step};
use crate::world::{Failure, FailureKind, Tool};

pub(super) struct Bound {
    /// What could not be bound stays as written.
    pub args: Vec<Arg>,
    /// The results that the call is made from.
    pub parents: Vec<usize>,
    /// One value for each of the tool's parameters.
    pub values: Result<Vec<Value>, Failure>,
}

impl Bound {
    pub fn signature(&self, tool: &str) -> Text {
        let mut signature = tool.to_owned();
        for value in self.values.iter().flatten() {
            signature.push('\0');
            signature.push_str(&value.plain());
        }
        signature.into()
    }
}

struct Binder<'e, 'a> {
    executor: &'e Executor<'a>,
    in_calculator: bool,
    parents: Vec<usize>,
    bytes: usize,
    failure: Option<Failure>,
}

impl Executor<'_> {
    pub(super) fn bind(&self, position: usize) -> Bound {
        let step = &self.current.plan.steps[position];
        let tool = self.tool(step);
        let in_calculator = tool.is_some_and(|tool| tool.calculate);
        let mut binder = Binder {
            executor: self,
            in_calculator,
            parents: Vec::new(),
            bytes: 0,
            failure: None,
        };
        let bind = |arg: &Arg| Arg {
            name: arg.name.clone(),
            value: arg.value.map_texts(&mut |text| binder.text(text)),
        };
        let mut args: Vec<Arg> = step.args.iter().map(bind).collect();
        let Binder {
            mut parents,
            failure,
            ..
        } = binder;
        let Some(tool) = tool else {
            let failure = Failure::new(
                FailureKind::UnknownTool,
                format!("there is no tool '{}'", clip(step.tool_name(), 60)),
            );
            return Bound {
                args,
                parents,
                values: Err(failure),
            };
        };
        // An action or a summary rests on all that it waited for; a lookup only on what it names.
        if tool.is_action() || tool.collect {
            parents = self.current.graph.needs[position]
                .iter()
                .filter_map(|&need| self.slots[need].result())
                .collect();
        }
        if args.is_empty() {
            args = self.default_args(tool, &parents);
        }
        let values = failure.map_or_else(|| self.arrange(step, tool, &args), Err);
        Bound {
            args,
            parents,
            values,
        }
    }

    pub(super) fn default_args(&self, tool: &Tool, parents: &[usize]) -> Vec<Arg> {
        if tool.collect {
            let shown = |&parent: &usize| {
                let result = &self.results[parent];
                let text = self
                    .job
                    .scenario
                    .tools
                    .get(&result.tool)
                    .map(|tool| tool.display(&result.output));
                Arg {
                    name: None,
                    value: Value::text(text.unwrap_or_default()),
                }
            };
            return parents.iter().map(shown).collect();
        }
        let known = tool
            .parameters()
            .into_iter()
            .enumerate()
            .filter_map(|(slot, name)| {
                Some(Arg {
                    name: (slot > 0 || tool.stand_in).then(|| name.into()),
                    value: self.job.scenario.facts.get(name)?.clone(),
                })
            });
        known.collect()
    }

    pub(super) fn arrange(
        &self,
        step: &Step,
        tool: &Tool,
        args: &[Arg],
    ) -> Result<Vec<Value>, Failure> {
        let names: Vec<_> = args.iter().map(|arg| arg.name.as_deref()).collect();
        let filled = tool.match_arguments(&names).map_err(|complaint| {
            let kind = if step.args.is_empty() {
                FailureKind::MissingInput
            } else {
                FailureKind::Malformed
            };
            Failure::new(kind, format!("{} {complaint}", step.tool_name()))
        })?;
        let value = |(slot, arg): (usize, &Option<usize>)| match arg {
            Some(arg) => args[*arg].value.clone(),
            None => self
                .job
                .scenario
                .facts
                .get(tool.parameters()[slot])
                .cloned()
                .unwrap_or_default(),
        };
        Ok(filled.iter().enumerate().map(value).collect())
    }
}

impl Binder<'_, '_> {
    fn text(&mut self, text: &Text) -> Value {
        if !text.contains('#') {
            return Value::Text(text.clone());
        }
        let graph = &self.executor.current.graph;
        let unescape =
            |bound: &mut String, between: &str| bound.push_str(&between.replace("\\#", "#"));
        Value::text(reference::replace(
            text,
            &|id| graph.has(id),
            unescape,
            &mut |mention| {
                if !graph.is_reference(mention.id, self.in_calculator) {
                    return None;
                }
                self.value_of(text, mention)
                    .map_err(|failure| self.failure.get_or_insert(failure).kind)
                    .ok()
            },
        ))
    }

    fn value_of(&mut self, text: &str, mention: &Mention) -> Result<String, Failure> {
        let id = || clip(mention.id, 40);
        let missing =
            |why: String| Failure::new(FailureKind::MissingInput, format!("missing input: {why}"));
        let Some(step) = self.executor.current.graph.position(mention.id) else {
            return Err(missing(format!("there is no step {}", id())));
        };
        let Slot::Done(Some(result)) = self.executor.slots[step] else {
            return Err(missing(format!("{} has no result", id())));
        };
        let output = &self.executor.results[result].output;
        let value = match mention.field {
            Some(field) => output
                .field(field)
                .ok_or_else(|| missing(format!("{} has no field {}", id(), clip(field, 40))))?,
            None => &output.value,
        };
        let bound = value.plain();
        self.parents.push(result);
        self.bytes += bound.len();
        if self.bytes > limits::VALUE_BYTES {
            return Err(Failure::new(
                FailureKind::Malformed,
                "the arguments grow beyond the limit of 64 KB".into(),
            ));
        }
        if !self.in_calculator {
            return Ok(bound.to_string());
        }
        if value.decimal().is_none() {
            return Err(Failure::new(
                FailureKind::Malformed,
                format!("#{} is “{}”, not a number", id(), clip(&bound, 60)),
            ));
        }
        // Without brackets, `2#E1` would run together into one number.
        let touches = |c: char| c.is_ascii_digit() || matches!(c, '.' | '#');
        let runs_on = text[..mention.span.start].ends_with(touches)
            || text[mention.span.end..].starts_with(touches);
        Ok(if runs_on {
            format!("({bound})")
        } else {
            bound.to_string()
        })
    }
}
