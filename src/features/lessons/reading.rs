//! Reads lesson files.

use super::check::Check;
use super::lesson::{Lesson, LessonWorld};
use engine::data::ContentFile;
use engine::data::limits::LESSON_PARTS;
use engine::data::{
    ContentFolder, Node, SchemaError, Shape, Value, from_node_except, read_document,
};
use engine::scenario;
use engine::scenario::{Scenario, VERSION};
use std::sync::{Arc, LazyLock};

static LESSONS: ContentFolder<Arc<Lesson>> =
    ContentFolder::new(include!(concat!(env!("OUT_DIR"), "/lessons.rs")), |text| {
        lesson_from(&read_document(text).ok()?).ok().map(Arc::new)
    });
/// What a course says about a lesson, in the lesson's own object.
pub(super) const ENTRY_KEYS: [&str; 4] = ["id", "chapter", "points", "show_hints"];

/// In the course's order.
pub fn lessons() -> &'static [(&'static str, Arc<Lesson>)] {
    static ALL: LazyLock<Vec<(&str, Arc<Lesson>)>> = LazyLock::new(|| LESSONS.open_all());
    &ALL
}

/// A lesson as a course lists it, which needs no version of its own.
pub fn lesson_in_a_course(node: &Node) -> Result<Lesson, SchemaError> {
    let mut own = node.without(&ENTRY_KEYS);
    let Shape::Object(fields) = &mut own.shape else {
        return Err(SchemaError::new(format!(
            "expected a lesson's name or an object, but found {}",
            node.describe()
        )));
    };
    let version = Shape::Scalar(Value::number(VERSION.into()));
    fields.entry("version".into()).or_insert(Node {
        span: node.span,
        shape: version,
    });
    lesson_from(&own)
}

pub fn lesson_from(node: &Node) -> Result<Lesson, SchemaError> {
    scenario::check_version(node)?;
    // `wrong` is for the tests.
    let mut lesson: Lesson = from_node_except(
        node,
        &["scenario", "worlds", "hidden_worlds", "wrong", "$schema"],
    )?;
    lesson.written = node.value();
    let base = node
        .get("scenario")
        .ok_or_else(|| SchemaError::new("“scenario” is missing"))?;
    let base = scenario::scenario_from(base).map_err(|error| error.within("scenario"))?;
    lesson.worlds = worlds(&base, node, "worlds")?;
    let hidden = worlds(&base, node, "hidden_worlds")?;
    if !hidden.is_empty() && !lesson.is_lab() {
        return Err(SchemaError::new("only a lab can have these").within("hidden_worlds"));
    } else if lesson.worlds.is_empty() {
        lesson.worlds.push(LessonWorld::of(Arc::new(base)));
    }
    validate(&lesson)?;
    lesson
        .worlds
        .extend(hidden.into_iter().map(|world| LessonWorld {
            is_hidden: true,
            ..world
        }));
    Ok(lesson)
}

fn worlds(base: &Scenario, lesson: &Node, key: &str) -> Result<Vec<LessonWorld>, SchemaError> {
    match lesson.get(key).map(|worlds| &worlds.shape) {
        None => Ok(Vec::new()),
        Some(Shape::List(worlds)) if (1..=LESSON_PARTS).contains(&worlds.len()) => {
            let read = |(number, node)| {
                world(base, node).map_err(|error| error.within(number).within(key))
            };
            worlds.iter().enumerate().map(read).collect()
        }
        _ => Err(SchemaError::new("expected a list of 1 to 16 worlds").within(key)),
    }
}

fn world(base: &Scenario, node: &Node) -> Result<LessonWorld, SchemaError> {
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
    Ok(LessonWorld {
        title: title.clone(),
        ..LessonWorld::of(Arc::new(scenario?))
    })
}

fn validate(lesson: &Lesson) -> Result<(), SchemaError> {
    for (part, checks, least) in [("choices", &lesson.choices, 0), ("win", &lesson.win, 1)] {
        if !(least..=LESSON_PARTS).contains(&checks.len()) {
            return Err(SchemaError::new(format!("expected {least} to 16 checks")).within(part));
        }
        for (number, check) in checks.iter().enumerate() {
            validate_check(lesson, check).map_err(|error| error.within(number).within(part))?;
        }
    }
    Ok(())
}

fn validate_check(lesson: &Lesson, check: &Check) -> Result<(), SchemaError> {
    if !check.only.is_empty() && !check.every_fault {
        return Err(
            SchemaError::new("this narrows “every_fault”, which the check does not have")
                .within("only"),
        );
    }
    if check.only.iter().any(|outage| outage.carries_an_order()) {
        return Err(SchemaError::new(
            "“every_fault” invents no orders, so put an injected one in a world's “changes”",
        )
        .within("only"));
    }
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
    Ok(())
}
