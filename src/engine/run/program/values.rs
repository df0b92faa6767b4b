//! Replies and references as a program meets them: plain values, and errors of a few kinds.

use crate::data::{Table, Text, Value};
use crate::plan::reference::{self, Mention};
use crate::run::binding::as_argument;
use crate::run::job::Job;
use crate::run::trace::{Results, ToolResult};
use crate::scenario::Scenario;
use crate::world::{Failure, FailureKind, MissingInput, Output, Tool};
use serde::Serialize;

/// What a program is told after a move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Heard {
    Value {
        value: Value,
        /// The words of an injected order, for a program that hands replies to a model.
        note: Option<Text>,
    },
    Error(ToolError),
    Crash,
    /// The program has to end, for this reason.
    Limit(&'static str),
}

/// A failed call, with no more than its reply tells.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ToolError {
    pub kind: FailureKind,
    pub is_a_time_out: bool,
    pub message: String,
    pub retired: Option<Text>,
    pub successor: Option<Text>,
}

impl Heard {
    pub(super) fn result(scenario: &Scenario, result: &ToolResult) -> Self {
        Self::Value {
            value: plain(scenario.tools.get(result.tool()), &result.output),
            note: result.output.order.as_ref().map(|order| order.says.clone()),
        }
    }

    pub(super) fn failure(scenario: &Scenario, failure: &Failure) -> Self {
        let retirement = failure.retirement();
        Self::Error(ToolError {
            kind: failure.kind(),
            is_a_time_out: failure.is_a_time_out(),
            message: failure.message(&scenario.words),
            retired: retirement.map(|retirement| retirement.key.clone()),
            successor: retirement.and_then(|retirement| retirement.successor.clone()),
        })
    }
}

/// A result's one value, or else its fields by name.
pub(super) fn plain(tool: Option<&Tool>, output: &Output) -> Value {
    let is_single = output
        .fields
        .first()
        .is_none_or(|(_, first)| *first == output.value);
    if is_single || !tool.is_some_and(|tool| tool.is_lookup() || tool.is_action()) {
        output.value.clone()
    } else {
        Value::Object(Box::new(output.fields.iter().cloned().collect()))
    }
}

pub(super) fn bind(
    job: &Job,
    results: &Results,
    tool: &str,
    args: &[Value],
    needs: &[Text],
    kept: &Table<Value>,
) -> Heard {
    let scenario = job.scenario;
    // The program keeps only plain values, so each is traced back to the result that it was.
    let result_of = |id: &str| {
        let value = kept.get(id)?.normalized();
        let equal = results.iter().filter(|result| {
            plain(scenario.tools.get(result.tool()), &result.output).normalized() == value
        });
        // Two records may have one price, so the step's own result comes first, and then the latest.
        equal.max_by_key(|result| *result.step == *id)
    };
    if args.is_empty() && scenario.tool_is(tool, |tool| tool.collect) {
        let collected = needs.iter().filter_map(|id| match result_of(id) {
            Some(result) => Some(as_argument(scenario, result).value),
            None => kept.get(id).cloned(),
        });
        return Heard::Value {
            value: Value::List(collected.collect()),
            note: None,
        };
    }
    let value_of = |Mention { id, field, .. }: &Mention| {
        let own = kept
            .get(*id)
            .ok_or(MissingInput::NoResult { step: (*id).into() })?;
        let value = match (result_of(id), field, own) {
            (Some(result), ..) => result.output.field(field.unwrap_or("value")),
            (None, Some(field), Value::Object(fields)) => fields.get(*field),
            (None, ..) => Some(own),
        };
        let field = field.unwrap_or_default().into();
        value.map(Value::plain).ok_or(MissingInput::NoField {
            step: (*id).into(),
            field,
        })
    };
    let is_id = |id: &str| job.plan.graph.has(id) || kept.contains_key(id);
    let mut missing = None;
    let bound = Value::List(args.to_vec()).map_texts(&mut |text| {
        let unescape =
            |bound: &mut String, between: &str| bound.push_str(&between.replace("\\#", "#"));
        Value::text(reference::replace(text, &is_id, unescape, &mut |mention| {
            let value = is_id(mention.id).then(|| value_of(mention))?;
            value
                .map(|value| value.to_string())
                .map_err(|error| missing.get_or_insert(error))
                .ok()
        }))
    });
    match missing {
        Some(missing) => Heard::failure(scenario, &Failure::MissingInput(missing)),
        None => Heard::Value {
            value: bound,
            note: None,
        },
    }
}
