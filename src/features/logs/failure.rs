//! The one rule for whether a call failed, in every format. `docs/logs.md` states it.

use super::fields::{embedded, field, is_false, is_true, kind, word};
use engine::data::{Node, Shape, Value};

/// The words with which frameworks open an error, a time-out or a refused approval.
const OPENINGS: &[&str] = &[
    "An error occurred",
    "<tool_use_error>",
    "tool call error",
    "failed in sandbox",
    "patch rejected",
    "exec command rejected",
    "Command timed out",
    "command timed out",
    "Tool execution was not approved",
    "The tool call was denied",
    "The user doesn't want to proceed",
    "User rejected the tool call",
];
/// What stands before the number on a line that gives a command's exit code, in lower case.
const EXIT_LINES: &[&str] = &[
    "exit code",
    "process exited with code",
    "command failed with exit code",
    "[command finished with exit code",
    "<returncode>",
];
const EXIT_KEYS: [&str; 5] = [
    "exit_code",
    "exitCode",
    "returncode",
    "return_code",
    "returnCode",
];
const BAD_ENDS: &[&str] = &["error", "failed", "failure", "timeout", "output-error"];
/// "Error handling" is a subject, where "Error reading" is a failure.
const SUBJECTS: &[&str] = &[
    "handling",
    "logging",
    "reporting",
    "tracking",
    "monitoring",
    "correcting",
];

/// Whether a message, a block or a reply's own JSON flags a failure.
pub fn is_flagged(node: &Node) -> bool {
    let is_set = |error: &Node| match &error.shape {
        Shape::Scalar(Value::Bool(flag)) => *flag,
        Shape::Scalar(value) => !matches!(&*value.plain(), "" | "0"),
        Shape::List(items) => !items.is_empty(),
        Shape::Object(fields) => !fields.is_empty(),
    };
    let ends_badly =
        |key| word(node, &[key]).is_some_and(|end| BAD_ENDS.contains(&&*end.to_ascii_lowercase()));
    let details = field(node, &["metadata", "tool_metadata", "outcome"]).unwrap_or(node);
    let exit_code = word(node, &EXIT_KEYS).or(word(details, &EXIT_KEYS));
    is_true(node, &["is_error", "isError", "tool_result_is_error"])
        || field(node, &["error", "errorText"]).is_some_and(is_set)
        || ["success", "ok"].into_iter().any(|key| is_false(node, key))
        || ["status", "state"].into_iter().any(ends_badly)
        || exit_code.is_some_and(|code| code.parse::<i64>().is_ok_and(|code| code != 0))
        || kind(details) == "timeout"
        || kind(node).starts_with("function_call_")
            && word(node, &["status"]).is_some_and(|end| **end == *"incomplete")
        || matches!(kind(node), "execution-denied" | "tool-error")
        || kind(node).ends_with("_error")
        || kind(node).starts_with("error-")
}

/// Whether a reply's text tells of a failure. An exit code settles it either way.
pub fn is_told_in(text: &str) -> bool {
    let text = text.trim();
    if let Some(object) = embedded(text) {
        return is_flagged(&object)
            || object.items().iter().any(|item| {
                item.get("outcome").is_some() && item.get("stdout").is_some() && is_flagged(item)
            });
    }
    let opening = text.lines().next().unwrap_or_default();
    match exit_code(text) {
        Some(code) => code != 0,
        None => {
            OPENINGS.iter().any(|words| opening.starts_with(words))
                || opening.starts_with("Tool '") && opening.contains("' timed out after ")
                || announces_an_error(opening)
                || ends_in_a_traceback(text)
        }
    }
}

/// A harness puts it above or below the command's own output.
fn exit_code(text: &str) -> Option<i64> {
    let above = text
        .lines()
        .take(4)
        .take_while(|line| !line.starts_with("Output:"));
    above.chain(text.lines().rev().take(4)).find_map(|line| {
        let line = line[..line.floor_char_boundary(60)].to_ascii_lowercase();
        let rest = EXIT_LINES
            .iter()
            .find_map(|words| line.strip_prefix(words))?;
        rest.trim_matches([':', ' ', '.', ']'])
            .trim_end_matches("</returncode>")
            .parse()
            .ok()
    })
}

/// "Error: no such file", "KeyError: 'a'" or "Error reading x". Not "Errors: 0", nor the title of a page about errors.
fn announces_an_error(line: &str) -> bool {
    let (name, rest) = line.split_at(
        line.find(|c: char| !c.is_alphanumeric() && c != '.')
            .unwrap_or(line.len()),
    );
    let next = rest.split_whitespace().next().unwrap_or_default();
    let is_the_word = name.trim_end_matches('.').eq_ignore_ascii_case("error");
    match rest.strip_prefix(':') {
        Some(cause) => {
            (is_the_word || name.ends_with("Error") || name.ends_with("Exception"))
                && !matches!(
                    &*cause.trim().to_ascii_lowercase(),
                    "0" | "none" | "null" | "false"
                )
        }
        None => {
            is_the_word
                && (!next.starts_with(char::is_alphabetic)
                    || [
                        "while", "when", "during", "in", "on", "from", "occurred", "code:",
                    ]
                    .contains(&next)
                    || next.starts_with(char::is_lowercase)
                        && next.trim_end_matches(':').ends_with("ing")
                        && !SUBJECTS.contains(&next.trim_end_matches(':')))
        }
    }
}

/// A page about errors may quote a traceback, but goes on after it.
fn ends_in_a_traceback(text: &str) -> bool {
    text.rsplit_once("Traceback (most recent call last)")
        .is_some_and(|(before, traceback)| {
            let after_the_frames = traceback
                .lines()
                .skip(1)
                .filter(|line| !line.starts_with(' ') && !line.is_empty());
            before.is_empty() || after_the_frames.count() <= 1
        })
}
