//! A parsed value, which keeps its place in the text.

use super::{Pace, Span, Table, Text, Value, words::clip};

/// A parsed value, with its place in the text.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub span: Span,
    pub shape: Shape,
}

/// Whether a node is a single value, a list or an object.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Scalar(Value),
    List(Vec<Node>),
    Object(Table<Node>),
}

impl Node {
    pub fn value(&self) -> Value {
        match &self.shape {
            Shape::Scalar(value) => value.clone(),
            Shape::List(items) => Value::List(items.iter().map(Self::value).collect()),
            Shape::Object(fields) => Value::Object(Box::new(
                fields
                    .iter()
                    .map(|(name, node)| (name.clone(), node.value()))
                    .collect(),
            )),
        }
    }

    pub fn as_text(&self) -> Option<&Text> {
        match &self.shape {
            Shape::Scalar(value) => value.as_text(),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.shape, Shape::Scalar(Value::Null))
    }

    /// A field of an object, or an item of a list by its position.
    pub fn get(&self, name: &str) -> Option<&Node> {
        match &self.shape {
            Shape::Object(fields) => fields.get(name),
            Shape::List(items) => items.get(name.parse::<usize>().ok()?),
            Shape::Scalar(_) => None,
        }
    }

    /// A list's items. Anything else has none.
    pub fn items(&self) -> &[Node] {
        match &self.shape {
            Shape::List(items) => items,
            _ => &[],
        }
    }

    /// An object without these fields.
    pub fn without(&self, names: &[&str]) -> Self {
        let mut rest = self.clone();
        if let Shape::Object(fields) = &mut rest.shape {
            fields.retain(|name, _| !names.contains(&&**name));
        }
        rest
    }

    /// Gives every part one span, for JSON that was itself inside a string.
    pub fn placed_at(mut self, span: Span) -> Self {
        self.shape = match self.shape {
            Shape::List(items) => {
                Shape::List(items.into_iter().map(|item| item.placed_at(span)).collect())
            }
            Shape::Object(fields) => Shape::Object(
                fields
                    .into_iter()
                    .map(|(name, field)| (name, field.placed_at(span)))
                    .collect(),
            ),
            scalar => scalar,
        };
        Self { span, ..self }
    }

    /// What this is, for "expected …, but found …".
    pub fn describe(&self) -> String {
        match &self.shape {
            Shape::Scalar(value) => clip(&value.json(), 40),
            Shape::List(_) => "a list".into(),
            Shape::Object(_) => "an object".into(),
        }
    }
}

/// Drops values a few at a time, since freeing a long file's all at once would hold up the page.
pub async fn discard(mut nodes: Vec<Node>, pace: Pace<'_>) {
    const BYTES_AT_ONCE: usize = 64 * 1024;
    let mut dropped = 0;
    while let Some(Node { span, shape }) = nodes.pop() {
        let bytes = span.range().len();
        match shape {
            Shape::List(items) if bytes > BYTES_AT_ONCE => nodes.extend(items),
            Shape::Object(fields) if bytes > BYTES_AT_ONCE => nodes.extend(fields.into_values()),
            _ => dropped += bytes,
        }
        if dropped > BYTES_AT_ONCE {
            dropped = 0;
            pace.reach("Finishing", 1, 1).await;
        }
    }
}
