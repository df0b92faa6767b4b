//! Splits a text into its JSON values: one, or one for each line or block, with any that are broken named.

use super::fields;
use super::notes::Notes;
use engine::data::{Node, Pace, ParseError, Progress, Shape, is_space};

pub async fn split(text: &str, notes: &mut Notes, pace: Pace<'_>) -> Result<Vec<Node>, ParseError> {
    let mut whole = fields::cursor(text);
    let (content, mut start) = (whole.text, whole.at);
    let as_a_whole = match whole.paced_last_literal(pace).await {
        Ok(document) => return Ok(vec![document]),
        Err(error) => ParseError {
            message: format!("It is neither JSON nor JSON Lines. {}", error.message),
            ..error
        },
    };
    let mut documents = Vec::new();
    while start < content.len() {
        let end = next_start(content, start);
        let in_the_whole = |Progress { stage, done, .. }| {
            pace.0(Progress {
                stage,
                done: start + done,
                all: content.len(),
            })
        };
        let (block, is_last) = (&content[start..end], end == content.len());
        documents.extend(read_block(block, start, is_last, notes, Pace(&in_the_whole)).await);
        start = end;
    }
    if documents.is_empty() {
        Err(as_a_whole)
    } else {
        Ok(documents)
    }
}

/// A value starts where a line starts with a bracket. Indented ones are inside another.
fn next_start(text: &str, after: usize) -> usize {
    let opens = |at: usize| {
        text[at..]
            .trim_start_matches('\u{feff}')
            .starts_with(['{', '['])
    };
    (after + 1..text.len())
        .find(|&at| matches!(text.as_bytes()[at - 1], b'\n' | b'\r') && opens(at))
        .unwrap_or(text.len())
}

/// Each block has a cursor of its own, or every mistake would count the lines of the whole text.
async fn read_block(
    block: &str,
    offset: usize,
    is_last: bool,
    notes: &mut Notes,
    pace: Pace<'_>,
) -> Vec<Node> {
    let (mut cursor, mut found) = (fields::cursor(block), Vec::new());
    loop {
        cursor.take_while(|c| is_space(c) || c == ',');
        pace.reach("Reading", cursor.at, block.len()).await;
        let start = offset + cursor.at;
        match cursor.peek() {
            None => return found,
            Some('{' | '[') => match cursor.paced_literal(pace).await {
                Ok(mut node) => {
                    shift(&mut node, offset);
                    found.push(node);
                }
                Err(_) if is_last && !block.trim_end().ends_with(['}', ']']) => {
                    notes.unread_at(start, "The last entry is cut off.".into());
                    return found;
                }
                Err(error) => {
                    notes.unread_at(start, format!("This entry is not JSON. {}", error.message));
                    return found;
                }
            },
            Some(_) => {
                notes.unread_at(start, "This line is not JSON.".into());
                cursor.skip_line();
            }
        }
    }
}

fn shift(node: &mut Node, by: usize) {
    node.span.start += by;
    node.span.end += by;
    match &mut node.shape {
        Shape::List(items) => items.iter_mut().for_each(|item| shift(item, by)),
        Shape::Object(fields) => fields.values_mut().for_each(|item| shift(item, by)),
        Shape::Scalar(_) => {}
    }
}
