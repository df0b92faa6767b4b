//! The todo lists that agents keep through a tool.

use crate::agent::todos::{Status, Todo};
use crate::data::Value;

/// In lower case, without underscores.
const TOOLS: [&str; 5] = [
    "writetodos",
    "todowrite",
    "updateplan",
    "createtasks",
    "updatetodos",
];
const TEXTS: [&str; 5] = ["content", "step", "description", "title", "task"];

pub fn written_by(tool: &str, args: Option<&Value>) -> Option<Vec<Todo>> {
    let Some(Value::Object(args)) =
        args.filter(|_| TOOLS.contains(&&*tool.to_ascii_lowercase().replace('_', "")))
    else {
        return None;
    };
    args.values().find_map(read)
}

/// `None` unless every item has its text and a known status.
pub fn read(list: &Value) -> Option<Vec<Todo>> {
    let Value::List(items) = list else {
        return None;
    };
    let todo = |item: &Value| {
        let Value::Object(fields) = item else {
            return None;
        };
        let status = match &*fields
            .get("status")?
            .as_text()?
            .to_ascii_lowercase()
            .replace(['-', ' '], "_")
        {
            "pending" | "todo" | "not_started" | "blocked" => Status::Pending,
            "in_progress" => Status::InProgress,
            "completed" | "done" | "cancelled" => Status::Completed,
            _ => return None,
        };
        let content = TEXTS
            .iter()
            .find_map(|name| fields.get(*name)?.as_text())?
            .clone();
        Some(Todo { content, status })
    };
    items.iter().map(todo).collect()
}
