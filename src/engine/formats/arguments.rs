//! The arguments of a call in a pasted format, which may or may not be literals.

use super::syntax::read_arg;
use crate::data::{
    Bracket, Cursor, ParseError, Set, Span, Value, closing_quotes, is_space, is_word_char,
};
use crate::plan::{Arg, Step};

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
pub fn read(cursor: &mut Cursor, limit: usize, step: &mut Step) -> Result<(), ParseError> {
    let (start, text) = (cursor.at, &cursor.text[cursor.at..limit]);
    let Some(end) = closing(text, true).or_else(|| closing(text, false)) else {
        return Err(cursor.error(
            Span::new(start, start + 1),
            "This bracket is never closed. The text may have been cut off.",
        ));
    };
    cursor.at += end + 1;
    step.source.args = cursor.since(start);
    step.args = list(&cursor.within_value_limit(start, text[1..end].trim_matches(is_space))?);
    Ok(())
}

/// Literals; or else `name=anything`, apart at commas; or else one text.
pub fn list(written: &str) -> Vec<Arg> {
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
    let mut bracket = Bracket::open(&mut cursor, ')');
    while bracket.next_item(&mut cursor).ok()? {
        args.push(read_arg(&mut cursor).ok()?);
    }
    (cursor.peek().is_none() && !cursor.json_deviations.contains(&"comments")).then_some(args)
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
