//! Finds JSON inside what a model wrote.

use super::Node;
use super::cursor::Cursor;

/// Each may read far before it fails.
const MOST_FAILED_STARTS: usize = 32;

/// Local reasoning models put their thinking, drafts and all, before the reply. Some templates open the tag for them.
pub fn without_thinking(reply: &str) -> &str {
    match reply.split_once("</think>") {
        Some((before, _))
            if before
                .split_once("<think>")
                .is_some_and(|(lead, _)| lead.contains('{')) =>
        {
            reply
        }
        Some((_, after)) => after,
        None => reply,
    }
}

/// The outermost objects and lists that can be read, in order.
pub fn literals(text: &str) -> impl Iterator<Item = Node> {
    let (mut from, mut failures) = (0, 0);
    std::iter::from_fn(move || {
        while failures < MOST_FAILED_STARTS {
            let at = from + text[from..].find(['{', '['])?;
            let mut cursor = Cursor {
                at,
                ..Cursor::new(text).ok()?
            };
            if let Ok(node) = cursor.literal() {
                from = node.span.end;
                return Some(node);
            }
            (from, failures) = (at + 1, failures + 1);
        }
        None
    })
}

/// The first object that has this key, alone or first in a list.
pub fn object_with(text: &str, key: &str) -> Option<Node> {
    let objects = literals(text).map(|node| node.get("0").cloned().unwrap_or(node));
    objects.into_iter().find(|node| node.get(key).is_some())
}
