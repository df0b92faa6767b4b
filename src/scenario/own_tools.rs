//! The user's own tools: imported from a registry, or declared from a plan, as stand-ins.

use super::{Goal, Lanes, Scenario};
use crate::data::{Node, SchemaError, Shape, Table, Text, from_node, words::clip};
use crate::formats::Format;
use crate::plan::Plan;
use crate::world::Tool;

const SCHEMAS: [&str; 3] = ["parameters", "input_schema", "inputSchema"];

fn definitions(document: &Node) -> (Option<&'static str>, &[Node]) {
    let holder = document.get("result").unwrap_or(document);
    let key = ["tools", "functions"]
        .into_iter()
        .find(|key| holder.get(key).is_some());
    let list = key.and_then(|key| holder.get(key)).unwrap_or(holder);
    (
        key,
        if let Shape::List(items) = &list.shape {
            items
        } else {
            std::slice::from_ref(list)
        },
    )
}

/// Tells a list of tool definitions from a plan, whose steps may also have a name and parameters.
pub fn is_registry(document: &Node) -> bool {
    let has_schema = |item: &Node| {
        let definition = item.get("function").unwrap_or(item);
        SCHEMAS
            .iter()
            .filter_map(|key| definition.get(key))
            .any(|schema| {
                schema
                    .get("type")
                    .and_then(Node::as_text)
                    .is_some_and(|kind| **kind == *"object")
            })
    };
    document.get("steps").is_none() && definitions(document).1.iter().any(has_schema)
}

/// Reads OpenAI function definitions, Anthropic tools, or an MCP `tools/list` result.
pub fn registry_from(document: &Node) -> Result<Table<Tool>, SchemaError> {
    let (key, items) = definitions(document);
    let mut tools = Table::default();
    for (position, item) in items.iter().enumerate() {
        let place = |error: SchemaError| {
            [key, document.get("result").map(|_| "result")]
                .into_iter()
                .flatten()
                .fold(error.within(position), SchemaError::within)
        };
        let (name, tool) = definition(item.get("function").unwrap_or(item)).map_err(place)?;
        if tools.insert(name.clone(), tool).is_some() {
            return Err(place(SchemaError::new(format!(
                "a second tool is named “{}”",
                clip(&name, 60)
            ))));
        }
    }
    if tools.is_empty() {
        Err(SchemaError::new("the list has no tools"))
    } else {
        Ok(tools)
    }
}

fn definition(node: &Node) -> Result<(Text, Tool), SchemaError> {
    let name = node
        .get("name")
        .or(node
            .get("type")
            .filter(|_| node.get("description").is_none()))
        .and_then(Node::as_text)
        .filter(|name| !name.trim().is_empty());
    let name =
        name.ok_or_else(|| SchemaError::new("expected a tool's definition, with a “name”"))?;
    let schema = SCHEMAS
        .iter()
        .find_map(|key| node.get(key))
        .filter(|schema| !schema.is_null());
    let mut params: Vec<Text> = match schema
        .and_then(|schema| schema.get("properties"))
        .map(|properties| &properties.shape)
    {
        Some(Shape::Object(properties)) => properties.keys().cloned().collect(),
        _ => Vec::new(),
    };
    let required = schema
        .and_then(|schema| schema.get("required"))
        .filter(|required| !required.is_null());
    let required: Vec<Text> = required
        .map_or(Ok(Vec::new()), from_node)
        .map_err(|error| error.within("required"))?;
    for name in &required {
        params.extend((!params.contains(name)).then(|| name.clone()));
    }
    // Where the schema's names are elsewhere, or it allows others, the arguments cannot be checked.
    let is_open = |schema: &Node| {
        ["$ref", "anyOf", "oneOf", "allOf"]
            .iter()
            .any(|key| schema.get(key).is_some())
            || schema
                .get("additionalProperties")
                .is_some_and(|extra| extra.value() != crate::data::Value::Bool(false))
    };
    let about = clip(
        node.get("description")
            .and_then(Node::as_text)
            .map_or("", |about| about),
        300,
    )
    .into();
    let required = schema.filter(|schema| !is_open(schema)).map(|_| required);
    Ok((
        name.clone(),
        Tool {
            about,
            stand_in: true,
            params,
            required,
            cost: 1,
            ..Tool::default()
        },
    ))
}

impl Scenario {
    /// A world of just these tools, whose goal is to finish the plan.
    pub fn adopt_tools(&mut self, tools: Table<Tool>) {
        let goal = Goal {
            text: "Finish every step. The tools are stand-ins, and their results are mock.".into(),
            label: "run".into(),
            ..Goal::default()
        };
        let lanes = if self
            .lanes
            .iter()
            .all(|lane| lane.style == super::Style::Plan)
        {
            self.lanes
        } else {
            Lanes::default()
        };
        *self = Self {
            version: self.version,
            title: "Your own tools".into(),
            tools,
            goal,
            plan: self.plan.clone(),
            lanes,
            ..Self::default()
        };
    }

    /// Whether the plan is about something other than this scenario's goal.
    pub fn is_foreign(&self, plan: &Plan) -> bool {
        let uses_world = |tool: &str| {
            self.tools
                .get(tool)
                .is_some_and(|tool| !tool.calculate && !tool.collect)
        };
        !plan.steps.iter().any(|step| uses_world(step.tool_name()))
    }

    pub fn declare_stand_ins(&mut self, plan: &Plan) {
        if self.is_foreign(plan) && !self.goal.fields.is_empty() {
            self.adopt_tools(Table::default());
        }
        self.declare_built_ins(plan);
        for name in plan
            .steps
            .iter()
            .filter_map(|step| step.tool.clone())
            .filter(|name| !name.is_empty())
        {
            self.tools.entry(name).or_insert_with(|| Tool {
                stand_in: true,
                cost: 1,
                ..Tool::default()
            });
        }
    }

    pub fn adopt_plan(&mut self, plan: &Plan) {
        self.declare_built_ins(plan);
        self.plan = Format::Lines.write(plan).into();
    }

    /// Tools that a pasted format supplies have to be in the registry once the plan is in our notation.
    pub fn declare_built_ins(&mut self, plan: &Plan) {
        for step in plan.steps.iter().filter(|step| step.source.is_built_in) {
            self.tools
                .entry(step.tool_name().into())
                .or_insert_with(|| Tool {
                    collect: true,
                    ..Tool::default()
                });
        }
    }
}
