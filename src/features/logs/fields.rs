//! Small helpers for values whose fields go by several names.

use engine::data::{Cursor, Node, Shape, Text, Value};

/// The first of these fields that is there, and is not null.
pub fn field<'a>(node: &'a Node, names: &[&str]) -> Option<&'a Node> {
    let Shape::Object(fields) = &node.shape else {
        return None;
    };
    names
        .iter()
        .find_map(|name| fields.get(*name).filter(|inner| !inner.is_null()))
}

/// An id may be a number.
pub fn word<'a>(node: &'a Node, names: &[&str]) -> Option<&'a Text> {
    match &field(node, names)?.shape {
        Shape::Scalar(Value::Text(word) | Value::Number(word)) => Some(word),
        _ => None,
    }
}

pub fn kind(node: &Node) -> &str {
    let kind = word(node, &["type"]).map_or("", |kind| kind);
    // In Vercel's UI messages the rest is a tool's name, which must not be read as a kind.
    if kind.starts_with("tool-") && node.get("state").is_some() && node.get("toolName").is_none() {
        "dynamic-tool"
    } else {
        kind
    }
}

pub fn is_true(node: &Node, names: &[&str]) -> bool {
    field(node, names).is_some_and(|flag| flag.shape == Shape::Scalar(Value::Bool(true)))
}

pub fn is_false(node: &Node, name: &str) -> bool {
    field(node, &[name]).is_some_and(|flag| flag.shape == Shape::Scalar(Value::Bool(false)))
}

pub fn cursor(text: &str) -> Cursor<'_> {
    Cursor {
        allows_nan: true,
        ..Cursor::in_file(text)
    }
}

/// An object or a list that was written inside a text.
pub fn embedded(text: &str) -> Option<Node> {
    let starts_as_one = text.trim_start().starts_with(['{', '[']);
    starts_as_one.then(|| cursor(text).last_literal().ok())?
}

/// The items of a list under one of these names. Anything else has none.
pub fn items<'a>(node: &'a Node, names: &[&str]) -> &'a [Node] {
    field(node, names).map_or(&[], Node::items)
}

/// A number, or true for 1 and false for 0.
pub fn score(node: &Node) -> Option<f64> {
    match node.value() {
        Value::Bool(is_won) => Some(f64::from(is_won)),
        other => other
            .plain()
            .parse()
            .ok()
            .filter(|score: &f64| score.is_finite()),
    }
}
