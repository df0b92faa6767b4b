//! Scanning that the pasted formats share: prose, bullets, brackets, and references in other notations.

use super::Reading;
use super::syntax::{KEYWORDS, read_arg};
use crate::data::{
    Cursor, ParseError, Set, Span, Text, Value, closing_quotes, is_space, is_word_char,
};
use crate::plan::{Arg, Step};
use std::sync::Arc;

pub const IGNORED: &str = "Ignored the text around the steps.";
pub const SECOND_PLAN: &str = "There is a second plan further on. Only the first is used.";

pub fn next_line(cursor: &mut Cursor) {
    cursor.skip_line();
    cursor.eat('\r');
    cursor.eat('\n');
}

/// Whether the first line of `text` is a sentence or a label. What might be a half-written step is not.
pub fn is_prose(text: &str) -> bool {
    let mut previous = ' ';
    let mut end = 0;
    for c in text.chars().take_while(|c| !matches!(c, '\n' | '\r')) {
        if c == '=' || c == '(' && is_word_char(previous) {
            return false;
        }
        (previous, end) = (c, end + c.len_utf8());
    }
    let line = text[..end].trim_matches(|c| is_space(c) || matches!(c, '*' | '`'));
    let is_clause = KEYWORDS.contains(&line.split(' ').next().unwrap_or_default());
    !is_clause
        && (line.contains(' ')
            || line.ends_with([':', '.', '!', '?', '-', '>'])
            || line.starts_with('#'))
}

pub fn is_fence(line: &str) -> bool {
    let line = line.trim_matches(is_space);
    let label = line
        .strip_prefix("```")
        .or_else(|| line.strip_prefix("~~~"))
        .map(|rest| rest.trim_start_matches(['`', '~', ' ']));
    label.is_some_and(|label| label.chars().all(|c| is_word_char(c) || "+-.".contains(c)))
}

pub fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

/// Skips `1.`, `1)` or `Step 1:`, and gives the number.
pub fn skip_number<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    let mut ahead = cursor.clone();
    let is_worded = ahead
        .rest()
        .get(..4)
        .is_some_and(|word| word.eq_ignore_ascii_case("step"));
    ahead.at += if is_worded { 4 } else { 0 };
    ahead.skip_blanks();
    let number = ahead.take_while(|c| c.is_ascii_digit());
    ahead.take_while(|c| c == '*');
    let is_marked = ahead.eat('.') || ahead.eat(')') || is_worded && ahead.eat(':');
    if !(1..=9).contains(&number.len())
        || !is_marked
        || ahead.peek().is_some_and(|c| c.is_ascii_digit())
    {
        return None;
    }
    ahead.skip_blanks();
    *cursor = ahead;
    Some(number)
}

pub fn skip_dash(cursor: &mut Cursor) -> bool {
    let bullet = cursor
        .rest()
        .strip_prefix(['-', '*', '•', '+', '>'])
        .filter(|after| after.starts_with([' ', '\t', '\u{a0}']));
    cursor.at = cursor.text.len() - bullet.unwrap_or(cursor.rest()).len();
    cursor.skip_blanks();
    bullet.is_some()
}

pub fn skip_bullet(cursor: &mut Cursor) -> bool {
    skip_dash(cursor) | skip_number(cursor).is_some()
}

/// Notes a second plan when the first id comes round again.
pub fn starts_again(reading: &mut Reading, id: &str) -> bool {
    let is_again = reading
        .plan
        .steps
        .first()
        .is_some_and(|first| *first.id == *id);
    if is_again {
        reading.note(SECOND_PLAN);
    }
    is_again
}

/// Where the bracket at the start of `text` closes. A quote counts only where a value could start.
pub fn closing(text: &str, heeds_quotes: bool) -> Option<usize> {
    let open = text.chars().next()?;
    let close = match open {
        '(' => ')',
        '[' => ']',
        _ => '}',
    };
    let (mut depth, mut previous, mut quote, mut chars) =
        (0, open, None::<&[char]>, text.char_indices());
    while let Some((at, c)) = chars.next() {
        match quote {
            Some(_) if c == '\\' => _ = chars.next(),
            Some(marks) => quote = quote.filter(|_| !marks.contains(&c)),
            None if c == open => depth += 1,
            None if c == close && depth == 1 => return Some(at),
            None if c == close => depth -= 1,
            None if heeds_quotes && "([{,=:".contains(previous) => quote = closing_quotes(c),
            None => {}
        }
        previous = if is_space(c) { previous } else { c };
    }
    None
}

/// Reads the bracket under the cursor, which must close before `limit`. What is no list of literals is one text.
pub fn arguments(cursor: &mut Cursor, limit: usize, step: &mut Step) -> Result<(), ParseError> {
    let (start, text) = (cursor.at, &cursor.text[cursor.at..limit]);
    let Some(end) = closing(text, true).or_else(|| closing(text, false)) else {
        return Err(cursor.error(
            Span::new(start, start + 1),
            "This bracket is never closed. The text may have been cut off.",
        ));
    };
    cursor.at += end + 1;
    step.source.args = cursor.since(start);
    let inside = cursor.within_value_limit(start, text[1..end].trim_matches(is_space))?;
    let (mut inner, mut args) = (Cursor::new(&text[..=end])?, Vec::new());
    let close = if text.starts_with('(') { ')' } else { ']' };
    let mut names = Set::default();
    let are_literals = inner
        .bracketed(close, &mut |inner| {
            read_arg(inner).map(|arg| args.push(arg))
        })
        .is_ok()
        && inner.peek().is_none()
        && !inner.liberties.contains(&"comments")
        && args
            .iter()
            .filter_map(|arg| arg.name.clone())
            .all(|name| names.insert(name));
    step.args = if are_literals {
        args
    } else {
        vec![Arg {
            name: None,
            value: Value::Text(inside),
        }]
    };
    Ok(())
}

/// A reference at the start of some text: its length, the id, and any text to follow it.
pub type Found<'t> = Option<(usize, Text, &'t str)>;

/// Rewrites another notation's references as ours, and returns their ids. `escapes` keeps that text's own `#` as text.
pub fn translate(step: &mut Step, escapes: bool, find: &dyn Fn(&str) -> Found<'_>) -> Vec<Text> {
    let mut ids = Vec::new();
    let mut rewrite = |text: &Text| {
        let (mut written, mut rest) = (String::new(), &**text);
        while let Some(first) = rest.chars().next() {
            let Some((length, id, tail)) = find(rest) else {
                written.extend(
                    (first == '#' && escapes)
                        .then_some('\\')
                        .into_iter()
                        .chain([first]),
                );
                rest = &rest[first.len_utf8()..];
                continue;
            };
            rest = &rest[length..];
            let runs_on = tail.is_empty() && rest.starts_with(|c| is_word_char(c) || c == '-');
            written += if written.ends_with('\\') { " " } else { "" };
            written += &if runs_on {
                format!("#{{{id}}}")
            } else {
                crate::plan::reference::write(&id, None) + tail
            };
            ids.push(id);
        }
        Value::text(written)
    };
    step.args
        .iter_mut()
        .for_each(|arg| arg.value = arg.value.map_texts(&mut rewrite));
    // A step with no tool has no arguments to hold a reference, so it declares what its sentence names.
    let sentence = step
        .purpose
        .clone()
        .filter(|_| step.tool.is_none())
        .unwrap_or_default();
    let named: Set = step
        .after
        .iter()
        .cloned()
        .chain(
            sentence
                .char_indices()
                .filter_map(|(at, _)| Some(find(&sentence[at..])?.1)),
        )
        .collect();
    if !sentence.is_empty() {
        step.after = named.into_iter().collect();
    }
    ids
}

/// Translates every step. A reference to no step becomes a declared need, which the critic then reports.
pub fn translate_all(reading: &mut Reading, escapes: bool, find: &dyn Fn(&str) -> Found<'_>) {
    let known: Set = reading
        .plan
        .steps
        .iter()
        .map(|step| step.id.clone())
        .collect();
    for step in reading.plan.steps.iter_mut().map(Arc::make_mut) {
        let missing: Set = translate(step, escapes, find)
            .into_iter()
            .filter(|id| !known.contains(id))
            .collect();
        step.after.retain(|id| !missing.contains(id));
        step.after.extend(missing);
    }
}

/// The digits between `before` and `after` at the start of `text`.
pub fn numbered<'t>(text: &'t str, before: &str, after: &str) -> Found<'t> {
    let rest = text.strip_prefix(before)?;
    let digits = &rest[..rest.bytes().take(9).take_while(u8::is_ascii_digit).count()];
    (!digits.is_empty() && rest[digits.len()..].starts_with(after))
        .then(|| (before.len() + digits.len() + after.len(), digits.into(), ""))
}

/// A sentence without the marks that Markdown puts around or inside it.
pub fn unmarked(text: &str) -> String {
    let text = text
        .trim_matches(is_space)
        .replace("~~", "")
        .replace('\u{a0}', " ");
    let is_power = |at: usize| {
        text[..at].ends_with(|c: char| c.is_ascii_digit())
            && text[at + 2..].starts_with(|c: char| c.is_ascii_digit())
    };
    let has_bold = text.match_indices("**").any(|(at, _)| !is_power(at));
    if has_bold {
        text.replace("**", "").trim().into()
    } else {
        text.trim().into()
    }
}
