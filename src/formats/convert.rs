//! Rewrites any plan in one of our notations. What was not a step is kept, as comments.

use super::highlight::{self, Token};
use super::reading::lines_in;
use super::{Format, Reading, lines};
use crate::data::{Span, Table, Text};
use crate::plan::{Unread, UnreadKind};
use rustc_hash::FxHashSet;

/// Such a comment keeps its warning, so that a fix elsewhere does not clear the plan.
const NOT_READ: &str = "# Not read:";

/// `reading` must be of `text`.
pub fn convert(text: &str, reading: &Reading, format: Format) -> String {
    let mut parts = kept_text(text, reading);
    if format == Format::Json {
        parts.push((text.len(), format.write(&reading.plan)));
    } else {
        let steps = reading.plan.steps.iter();
        parts.splice(
            ..0,
            steps.map(|step| (step.source.whole.start, lines::write_step(step))),
        );
        parts.extend(
            reading
                .plan
                .reason
                .iter()
                .map(|reason| (text.len(), lines::write_reason(reason))),
        );
        let unread: FxHashSet<&Text> = reading
            .plan
            .unread
            .iter()
            .map(|unread| &unread.text)
            .collect();
        for key in reading
            .other_keys
            .iter()
            .filter(|key| !unread.contains(&key.written()))
        {
            parts.push((key.span.start, commented("#", &key.written())));
        }
    }
    parts.sort_by_key(|(at, _)| *at);
    parts
        .into_iter()
        .map(|(_, part)| part)
        .collect::<Vec<_>>()
        .join("\n")
}

/// Comments, each with its place in the text.
fn kept_text(text: &str, reading: &Reading) -> Vec<(usize, String)> {
    let mut parts = Vec::new();
    for span in reading
        .gaps(text.len())
        .into_iter()
        .chain(reading.comments.iter().copied())
    {
        parts
            .extend(lines_in(text, span).map(|line| (line.start, as_comment(&text[line.range()]))));
    }
    let steps = reading.plan.steps.iter();
    let purposes: Table<&Text> = steps
        .filter_map(|step| Some((step.id.clone(), step.purpose.as_ref()?)))
        .collect();
    for unread in &reading.plan.unread {
        let is_in_a_step = |id: &Text| {
            purposes
                .get(id)
                .is_some_and(|purpose| purpose.contains(&*unread.text))
        };
        let stays = unread.kind == UnreadKind::Reference
            || unread.kind == UnreadKind::Dependency
                && unread.step.as_ref().is_some_and(is_in_a_step);
        if !stays {
            parts.push((unread.span.start, commented(NOT_READ, &unread.text)));
        }
    }
    parts
}

fn as_comment(line: &str) -> String {
    let is_one = line.starts_with("//") || line.starts_with("# ") || line.starts_with("##");
    if is_one {
        line.into()
    } else {
        format!("# {line}")
    }
}

fn commented(mark: &str, text: &str) -> String {
    let lines = lines_in(text, Span::new(0, text.len()));
    lines
        .map(|line| format!("{mark} {}", &text[line.range()]))
        .collect::<Vec<_>>()
        .join("\n")
}

/// The comments in a stretch of one of our notations.
pub(super) fn comments_in(text: &str, span: Span) -> Vec<Span> {
    let source = &text[span.range()];
    if !source.contains("# ") && !source.contains("##") && !source.contains('/') {
        return Vec::new();
    }
    let tokens = highlight::tokens(source, &|_| false).into_iter();
    let comments = tokens.filter(|(_, token)| *token == Token::Comment);
    comments
        .map(|(comment, _)| Span::new(span.start + comment.start, span.start + comment.end))
        .collect()
}

pub(super) fn note_comments(text: &str, span: Span, reading: &mut Reading) {
    for comment in comments_in(text, span) {
        note_comment(text, comment, reading);
    }
}

pub(super) fn note_comment(text: &str, comment: Span, reading: &mut Reading) {
    let Some(line) = text[comment.range()].strip_prefix(NOT_READ).map(str::trim) else {
        return reading.comments.push(comment);
    };
    match reading.plan.unread.last_mut() {
        Some(last)
            if text
                .get(last.span.end..comment.start)
                .is_some_and(|between| between == "\n")
                && last.text.len() < 4096 =>
        {
            (last.span.end, last.text) = (comment.end, format!("{}\n{line}", last.text).into());
        }
        _ => reading.plan.unread.push(Unread {
            kind: UnreadKind::Lines,
            span: comment,
            text: line.into(),
            step: None,
        }),
    }
}
