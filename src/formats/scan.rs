//! Scanning that the pasted formats share: prose, bullets, brackets, and references in other notations.

use super::Reading;
use super::syntax::{KEYWORDS, read_arg};
use crate::data::{
    Cursor, ParseError, Set, Span, Text, Value, closing_quotes, is_space, is_word_char,
};
use crate::plan::reference::is_unspaced;
use crate::plan::{Arg, Step, UnreadKind};
use std::sync::Arc;

pub const IGNORED: &str = "Ignored the text around the steps.";
pub const SECOND_PLAN: &str = "There is a second plan, which is not used.";

const LONGEST_GLANCE: usize = 400;

pub fn next_line(cursor: &mut Cursor) {
    cursor.skip_line();
    cursor.eat('\r');
    cursor.eat('\n');
}

/// Whether the first line of `text` is a sentence or a label. What might be a half-written step is not.
pub fn is_prose(text: &str) -> bool {
    // A whole plan may be on one line.
    let start = &text[..text.floor_char_boundary(LONGEST_GLANCE)];
    let line = start[..start.find(['\n', '\r']).unwrap_or(start.len())]
        .trim_matches(|c| is_space(c) || matches!(c, '*' | '`'));
    let mut words = line.split_whitespace();
    let (first, second) = (words.next().unwrap_or_default(), words.next());
    if KEYWORDS.contains(&first) {
        return false;
    }
    let sign = line
        .char_indices()
        .find(|&(at, c)| c == '=' || c == '(' && line[..at].ends_with(is_word_char));
    match sign {
        // "So dinner = rice" is a sentence, and "E3 serve('rice')" is not.
        Some((at, _)) => {
            line[..at]
                .split_whitespace()
                .filter(|word| word.contains(char::is_alphabetic))
                .count()
                > 1
                && !line[..at].split_whitespace().rev().take(2).any(|word| {
                    word.trim_end_matches(['*', '`'])
                        .ends_with(|c: char| c.is_ascii_digit())
                })
        }
        None => {
            second.is_some()
                || !line.is_ascii()
                || line.ends_with([':', '.', '!', '?', '-', '>'])
                || line.starts_with('#')
        }
    }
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

/// When the first id comes round again, the rest of the cursor's text is another plan.
pub fn starts_again(cursor: &Cursor, reading: &mut Reading, step: &Step) -> bool {
    let is_again = reading
        .plan
        .steps
        .first()
        .is_some_and(|first| first.id == step.id);
    if is_again {
        reading.note(SECOND_PLAN);
        let rest = Span::new(step.source.id.start, cursor.text.len());
        reading.leave_unread(cursor.text, rest, UnreadKind::OtherPlan, None);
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
    step.args =
        argument_list(&cursor.within_value_limit(start, text[1..end].trim_matches(is_space))?);
    Ok(())
}

/// Literals; or else `name=anything`, apart at commas; or else one text.
pub fn argument_list(written: &str) -> Vec<Arg> {
    let mut names = Set::default();
    let args = literals(written).or_else(|| named_texts(written));
    args.filter(|args| {
        args.iter()
            .filter_map(|arg| arg.name.clone())
            .all(|name| names.insert(name))
    })
    .unwrap_or_else(|| {
        vec![Arg {
            name: None,
            value: Value::text(written),
        }]
    })
}

fn literals(written: &str) -> Option<Vec<Arg>> {
    let bracketed = format!("({written})");
    let (mut cursor, mut args) = (Cursor::new(&bracketed).ok()?, Vec::new());
    cursor
        .bracketed(')', &mut |cursor| {
            read_arg(cursor).map(|arg| args.push(arg))
        })
        .ok()?;
    (cursor.peek().is_none() && !cursor.liberties.contains(&"comments")).then_some(args)
}

fn named_texts(mut rest: &str) -> Option<Vec<Arg>> {
    let mut args = Vec::new();
    while !rest.is_empty() {
        let (name, after) = rest.split_at(rest.find(|c| !is_word_char(c))?);
        let value = after
            .strip_prefix('=')
            .filter(|value| !name.is_empty() && !value.starts_with('='))?;
        let (written, others) = value.split_at(next_name(value));
        let value = match literals(written).as_deref() {
            Some([Arg { name: None, value }]) => value.clone(),
            _ => Value::text(written.trim()),
        };
        args.push(Arg {
            name: Some(name.into()),
            value,
        });
        rest = others.trim_start_matches([',', ' ']);
    }
    Some(args)
}

/// The place of the first comma that is outside brackets and quotes, and has `name=` after it.
fn next_name(text: &str) -> usize {
    let (mut depth, mut is_quoted) = (0, false);
    for (at, c) in text.char_indices() {
        match c {
            '"' => is_quoted = !is_quoted,
            '(' | '[' | '{' if !is_quoted => depth += 1,
            ')' | ']' | '}' if !is_quoted => depth -= 1,
            ',' if depth == 0
                && !is_quoted
                && text[at + 1..]
                    .trim_start()
                    .trim_start_matches(is_word_char)
                    .starts_with('=') =>
            {
                return at;
            }
            _ => {}
        }
    }
    text.len()
}

/// A reference at the start of some text: its length, the id, and any text to follow it.
pub type Found = Option<(usize, Text, String)>;

/// Rewrites another notation's references as ours, and returns their ids. `escapes` keeps that text's own `#` as text.
pub fn translate(step: &mut Step, escapes: bool, find: &dyn Fn(&str) -> Found) -> Vec<Text> {
    let mut ids = Vec::new();
    let mut rewrite = |text: &Text| {
        let (mut written, mut rest) = (String::new(), &**text);
        while let Some(first) = rest.chars().next() {
            // The braces of our own `#{id}` are no placeholder.
            let is_ours =
                first == '{' && written.ends_with('#') && !escapes && !rest.starts_with("{{");
            let Some((length, id, tail)) = find(rest).filter(|_| !is_ours) else {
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
                crate::plan::reference::write(&id, None) + &tail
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
pub fn translate_all(reading: &mut Reading, escapes: bool, find: &dyn Fn(usize, &str) -> Found) {
    let known: Set = reading
        .plan
        .steps
        .iter()
        .map(|step| step.id.clone())
        .collect();
    for (position, step) in reading.plan.steps.iter_mut().map(Arc::make_mut).enumerate() {
        let missing: Set = translate(step, escapes, &|text| find(position, text))
            .into_iter()
            .filter(|id| !known.contains(id))
            .collect();
        step.after.retain(|id| !missing.contains(id));
        step.after.extend(missing);
    }
}

/// The digits between `before` and `after` at the start of `text`.
pub fn numbered(text: &str, before: &str, after: &str) -> Found {
    let rest = text.strip_prefix(before)?;
    let digits = &rest[..rest.bytes().take(9).take_while(u8::is_ascii_digit).count()];
    (!digits.is_empty() && rest[digits.len()..].starts_with(after)).then(|| {
        (
            before.len() + digits.len() + after.len(),
            digits.into(),
            String::new(),
        )
    })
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

/// 0 on the same line, 1 on the next, and 2 if there is more between the two places.
pub fn line_breaks(text: &str, start: usize, end: usize) -> usize {
    let between = text.get(start..end).unwrap_or_default();
    if between.len() > 200 {
        return 2;
    }
    (between.matches(['\n', '\r']).count() - between.matches("\r\n").count()).min(2)
}

/// A line such as `<plan>`.
pub fn is_tag(line: &str) -> bool {
    line.strip_prefix('<')
        .and_then(|rest| rest.strip_suffix('>'))
        .is_some_and(|name| name.chars().all(|c| is_latin(c) || c == '/'))
}

/// Part of a word in a script that puts spaces between its words.
pub fn is_latin(c: char) -> bool {
    c == '_' || c.is_alphanumeric() && !is_unspaced(c)
}

/// Whether this follows the first digits of `1,000` or `1.50`.
pub fn continues_a_number(rest: &str) -> bool {
    rest.strip_prefix([',', '.'])
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Where a sentence says that something depends on something.
pub fn dependency_cue(sentence: &str) -> Option<usize> {
    let lower = sentence.to_ascii_lowercase();
    let all_before = [
        "all the above",
        "all of the above",
        "all previous",
        "all earlier",
        "all other steps",
        "be done first",
    ];
    if let Some(at) = all_before.iter().find_map(|words| lower.find(words)) {
        return Some(at);
    }
    ["depends on", "depend on", "dependent on", "blocked by"]
        .iter()
        .find_map(|cue| {
            let at = lower.find(cue)?;
            let next = lower[at + cue.len()..]
                .split(|c: char| !c.is_alphanumeric())
                .find(|word| !word.is_empty());
            next.is_some_and(|word| !super::keys::means_none(word))
                .then_some(at)
        })
}

/// Text that becomes one value of a step.
pub fn value(text: &str, span: Span, content: &str) -> Result<Text, ParseError> {
    Cursor {
        at: span.end,
        ..Cursor::new(text)?
    }
    .within_value_limit(span.start, content)
}
