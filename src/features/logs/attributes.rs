//! A span's attributes, under the same dotted names whoever exported it.

use super::fields::{field, items, word};
use engine::data::{self, Node, Shape, Span, Table, Value};

/// The second is Jaeger's.
pub const KEYS: [&str; 2] = ["attributes", "tags"];
/// Phoenix nests its attributes under these, where other exporters write dotted names.
const NESTED: [&str; 5] = ["llm", "tool", "input", "output", "openinference"];

pub fn of(node: &Node) -> Table<Node> {
    let mut attributes = Table::default();
    match field(node, &KEYS).map(|attributes| &attributes.shape) {
        Some(Shape::List(pairs)) => attributes = from_pairs(pairs),
        Some(Shape::Object(fields)) => {
            for (name, value) in fields {
                flatten(name, value, NESTED.contains(&&**name), &mut attributes);
            }
        }
        _ => {}
    }
    if let Some(Shape::Object(fields)) = node.get("span_data").map(|data| &data.shape) {
        attributes.extend(
            fields
                .iter()
                .map(|(name, value)| (format!("span_data.{name}").into(), value.clone())),
        );
    }
    attributes.retain(|_, value| !value.is_null());
    attributes
}

/// OpenInference writes a list of messages as one attribute for each leaf, such as `…0.message.role`.
pub fn unflatten(attributes: &Table<Node>, prefix: &str, span: Span) -> Node {
    let leaves = attributes.iter().filter_map(|(name, value)| {
        let path = name
            .strip_prefix(prefix)?
            .split('.')
            .flat_map(|part| match part {
                "message" | "message_content" | "tool_call" => vec![],
                "contents" => vec!["content"],
                "function_call_name" => vec!["function_call", "name"],
                "function_call_arguments_json" => vec!["function_call", "arguments"],
                _ => vec![part],
            });
        Some((path.take(8).collect(), value))
    });
    tree(leaves.collect(), span)
}

/// The value whose leaves have these paths. Where the first parts are numbers, it is a list.
fn tree(leaves: Vec<(Vec<&str>, &Node)>, span: Span) -> Node {
    let mut branches: Table<Vec<(Vec<&str>, &Node)>> = Table::default();
    for (path, value) in leaves {
        let Some((first, rest)) = path.split_first() else {
            return value.clone();
        };
        branches
            .entry((*first).into())
            .or_default()
            .push((rest.to_vec(), value));
    }
    branches.sort_by_cached_key(|key, _| key.parse::<usize>().ok());
    let is_a_list = branches.keys().all(|key| key.parse::<usize>().is_ok());
    let built = branches
        .into_iter()
        .map(|(key, leaves)| (key, tree(leaves, span)));
    let shape = if is_a_list {
        Shape::List(built.map(|(_, node)| node).collect())
    } else {
        Shape::Object(built.collect())
    };
    Node { span, shape }
}

fn flatten(name: &str, value: &Node, goes_deeper: bool, into: &mut Table<Node>) {
    let mut add = |key: &str, inner| flatten(&format!("{name}.{key}"), inner, key != "value", into);
    match &value.shape {
        Shape::Object(fields) if goes_deeper => {
            fields.iter().for_each(|(key, inner)| add(key, inner))
        }
        Shape::List(list) if goes_deeper => list
            .iter()
            .enumerate()
            .for_each(|(at, inner)| add(&at.to_string(), inner)),
        _ => _ = into.insert(name.into(), value.clone()),
    }
}

/// OTLP and Jaeger list attributes as pairs of a key and a value.
fn from_pairs(pairs: &[Node]) -> Table<Node> {
    let pair = |pair: &Node| Some((word(pair, &["key"])?.clone(), untyped(pair.get("value")?)));
    pairs.iter().filter_map(pair).collect()
}

/// OTLP puts each value inside an object that names its type.
fn untyped(value: &Node) -> Node {
    let shape = if let Some(list) = field(value, &["arrayValue", "array_value"]) {
        Shape::List(items(list, &["values"]).iter().map(untyped).collect())
    } else if let Some(object) = field(value, &["kvlistValue", "kvlist_value"]) {
        Shape::Object(from_pairs(items(object, &["values"])))
    } else if let Some(digits) =
        word(value, &["intValue", "int_value"]).filter(|digits| data::is_json_number(digits))
    {
        Shape::Scalar(Value::Number(digits.clone()))
    } else {
        let scalars = [
            "stringValue",
            "string_value",
            "doubleValue",
            "double_value",
            "boolValue",
            "bool_value",
        ];
        field(value, &scalars).unwrap_or(value).shape.clone()
    };
    Node {
        span: value.span,
        shape,
    }
}
