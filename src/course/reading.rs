//! Reads lesson files, and writes one from the present state.

use super::check::MEASURES;
use super::{CONTROLS, Check, Lesson, SETTINGS};
use crate::data::{
    Node, SchemaError, Shape, Text, Value, from_node, read_document, to_json, words::clip,
};
use crate::run::Outcome;
use crate::scenario::{self, Scenario, VERSION};
use std::sync::{Arc, LazyLock};

static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));
const MOST_PARTS: usize = 16;

/// In the course's order. A file that does not read is left out here, and fails the tests.
pub fn lessons() -> &'static [(&'static str, Arc<Lesson>)] {
    static ALL: LazyLock<Vec<(&str, Arc<Lesson>)>> = LazyLock::new(|| {
        let mut all: Vec<(&str, Arc<Lesson>)> = Vec::new();
        for (name, text) in FILES {
            let Some(lesson) = read_document(text)
                .ok()
                .and_then(|node| lesson_from(&node).ok())
            else {
                continue;
            };
            all.insert(
                all.partition_point(|(_, other)| other.order <= lesson.order),
                (name, Arc::new(lesson)),
            );
        }
        all
    });
    &ALL
}

pub fn lesson_from(node: &Node) -> Result<Lesson, SchemaError> {
    scenario::check_version(node)?;
    let mut own = node.clone();
    if let Shape::Object(fields) = &mut own.shape {
        // `solution` and `wrong` are for the tests.
        fields.retain(|name, _| {
            !matches!(
                &**name,
                "$schema" | "scenario" | "worlds" | "solution" | "wrong"
            )
        });
    }
    let mut lesson: Lesson = from_node(&own)?;
    lesson.written = node.value();
    let base = node
        .get("scenario")
        .ok_or_else(|| SchemaError::new("“scenario” is missing"))?;
    let base = scenario::scenario_from(base).map_err(|error| error.within("scenario"))?;
    lesson.worlds = match node.get("worlds").map(|worlds| &worlds.shape) {
        None => vec![(Text::default(), Arc::new(base))],
        Some(Shape::List(worlds)) if (1..=MOST_PARTS).contains(&worlds.len()) => {
            let read = |(number, node)| {
                world(&base, node).map_err(|error| error.within(number).within("worlds"))
            };
            worlds
                .iter()
                .enumerate()
                .map(read)
                .collect::<Result<_, _>>()?
        }
        _ => return Err(SchemaError::new("expected a list of 1 to 16 worlds").within("worlds")),
    };
    validate(&lesson).map(|()| lesson)
}

fn world(base: &Scenario, node: &Node) -> Result<(Text, Arc<Scenario>), SchemaError> {
    let (Shape::Object(fields), Some(title)) =
        (&node.shape, node.get("title").and_then(Node::as_text))
    else {
        return Err(SchemaError::new("a world is an object with a “title”"));
    };
    let scenario = if fields.contains_key("extends") {
        scenario::scenario_from(node)
    } else {
        scenario::patched(base, fields.clone())
    };
    Ok((title.clone(), Arc::new(scenario?)))
}

fn unknown(name: &str, known: Vec<&str>) -> Result<(), SchemaError> {
    if known.contains(&name) {
        Ok(())
    } else {
        Err(SchemaError::new(format!(
            "“{}” is not one of {}",
            clip(name, 40),
            known.join(", ")
        )))
    }
}

fn validate(lesson: &Lesson) -> Result<(), SchemaError> {
    for shown in &lesson.show {
        unknown(
            shown,
            CONTROLS
                .iter()
                .map(|(name, _)| *name)
                .chain(SETTINGS)
                .collect(),
        )
        .map_err(|error| error.within("show"))?;
    }
    for (part, checks, least) in [("choices", &lesson.choices, 0), ("win", &lesson.win, 1)] {
        if !(least..=MOST_PARTS).contains(&checks.len()) {
            return Err(SchemaError::new(format!("expected {least} to 16 checks")).within(part));
        }
        for (number, check) in checks.iter().enumerate() {
            validate_check(lesson, check).map_err(|error| error.within(number).within(part))?;
        }
    }
    Ok(())
}

fn validate_check(lesson: &Lesson, check: &Check) -> Result<(), SchemaError> {
    if check
        .world
        .is_some_and(|world| !(1..=lesson.worlds.len()).contains(&world))
    {
        return Err(SchemaError::new(format!(
            "expected a number from 1 to {}",
            lesson.worlds.len()
        ))
        .within("world"));
    }
    check
        .at_most
        .keys()
        .chain(check.exactly.keys())
        .try_for_each(|name| unknown(name, MEASURES.iter().map(|(name, ..)| *name).collect()))
}

/// What an instructor says about the present state to make a lesson of it.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub title: String,
    pub text: String,
    pub task: String,
    pub hints: String,
    pub show: Vec<&'static str>,
    /// A position in `Outcome::ALL`.
    pub outcome: usize,
}

impl Recipe {
    pub fn write(&self, scenario: &Scenario) -> String {
        let quoted = Value::quoted;
        let list = |items: &mut dyn Iterator<Item = &str>| {
            items
                .filter(|item| !item.trim().is_empty())
                .map(quoted)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let outcome = |outcome: Outcome| to_json(&outcome);
        let choices = Outcome::ALL.map(|each| {
            format!(
                r#"{{"say": {}, "outcome": {}}}"#,
                quoted(each.word()),
                outcome(each)
            )
        });
        format!(
            r#"{{"version": {VERSION}, "title": {}, "text": [{}], "show": [{}], "question": "How will the right lane end?", "choices": [{}], "task": {}, "hints": [{}], "win": [{{"outcome": {}}}], "scenario": {}}}"#,
            quoted(&self.title),
            list(&mut self.text.lines()),
            list(&mut self.show.iter().copied()),
            if scenario.lanes[1].decider == scenario::Decider::Rules {
                choices.join(", ")
            } else {
                String::new()
            },
            quoted(&self.task),
            list(&mut self.hints.lines()),
            outcome(Outcome::ALL[self.outcome]),
            to_json(scenario),
        )
    }
}
