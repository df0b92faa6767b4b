//! Finds JSON inside what a model wrote.

use super::cursor::Cursor;
use super::literal::Node;

const MOST_BRACES_TRIED: usize = 32;

/// Local reasoning models put their thinking, drafts and all, before the reply.
pub fn without_thinking(reply: &str) -> &str {
    reply
        .split_once("</think>")
        .map_or(reply, |(_, after)| after)
}

/// The first object that has this key.
pub fn object_with(text: &str, key: &str) -> Option<Node> {
    text.match_indices('{')
        .take(MOST_BRACES_TRIED)
        .find_map(|(at, _)| {
            Cursor {
                at,
                ..Cursor::new(text).ok()?
            }
            .literal(0)
            .ok()
            .filter(|node| node.get(key).is_some())
        })
}
