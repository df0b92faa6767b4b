//! What is noticed about a log as a whole while it is read: its format, and what was not understood.

use super::fields::word;
use super::observations;
use super::run::{Format, Log, Run, Unread};
use engine::data::{Node, Pace, ParseError, Set, words::clip};
use std::ops::Range;

const BYTES_COUNTED_AT_ONCE: usize = 1024 * 1024;

/// The types under which coding agents and SDKs log their own affairs. None holds a call that is not also elsewhere.
const BOOKKEEPING: &[&str] = &[
    "summary",
    "file-history-snapshot",
    "queue-operation",
    "system",
    "progress",
    "result",
    "rate_limit_event",
    "custom-title",
    "last-prompt",
    "permission-mode",
    "session_meta",
    "turn_context",
    "event_msg",
    "state",
    "trace",
    "step-start",
    "tool-approval-request",
    "tool-approval-response",
    "mcp_list_tools",
];

pub fn is_bookkeeping(node: &Node) -> bool {
    word(node, &["type", "record_type", "object"])
        .is_some_and(|kind| BOOKKEEPING.contains(&&**kind))
}

#[derive(Default)]
pub struct Notes {
    format: Format,
    unread: Vec<(usize, String)>,
    pub bookkeeping: usize,
    /// Of the runs that have been read so far.
    pub earlier_call_ids: Set,
}

impl Notes {
    pub fn saw(&mut self, format: Format) {
        self.format = self.format.max(format);
    }

    pub fn unread_at(&mut self, offset: usize, message: String) {
        self.unread.push((offset, message));
    }

    /// `what` is such as "An entry".
    pub fn not_understood(&mut self, node: &Node, what: &str) {
        let message = match word(node, &["type", "record_type", "part_kind"]) {
            _ if is_bookkeeping(node) => return self.bookkeeping += 1,
            None => format!("{what} was not understood."),
            Some(kind) => format!("{what} of the type “{}” was not read.", clip(kind, 40)),
        };
        self.unread_at(node.span.start, message);
    }

    /// Fails if there is no run.
    pub async fn into_log(
        mut self,
        text: &str,
        mut runs: Vec<Run>,
        pace: Pace<'_>,
    ) -> Result<Log, ParseError> {
        if runs.is_empty() {
            return Err(ParseError::new(
                "Its format is not known: no messages, tool calls or spans were recognised in it.",
            ));
        }
        let all = runs.len();
        for (done, run) in runs.iter_mut().enumerate() {
            pace.reach("Observing", done, all).await;
            run.observations = observations::observe(run);
        }
        self.unread.sort_by_key(|(offset, _)| *offset);
        let (mut place, mut counted, mut unread) = ((1, 1), 0, Vec::new());
        for (offset, message) in self.unread {
            while counted < offset {
                pace.reach("Counting lines", counted, text.len()).await;
                let until = text.floor_char_boundary(offset.min(counted + BYTES_COUNTED_AT_ONCE));
                place = place_after(place, text, counted..until);
                counted = until;
            }
            unread.push(Unread { place, message });
        }
        Ok(Log {
            format: self.format,
            bookkeeping: self.bookkeeping,
            runs,
            unread,
        })
    }
}

/// The line and column at the end of a stretch of the text, from those at its start.
fn place_after(
    (mut line, mut column): (usize, usize),
    text: &str,
    stretch: Range<usize>,
) -> (usize, usize) {
    for (at, c) in text[stretch.clone()].char_indices() {
        match c {
            '\r' if text[stretch.start + at..].starts_with("\r\n") => {}
            '\n' | '\r' => (line, column) = (line + 1, 1),
            _ => column += usize::from(c != '\u{feff}'),
        }
    }
    (line, column)
}
