//! The names, keywords and arguments of the line notation, which other formats borrow.

use crate::data::{Cursor, ParseError, Text, is_word_char};
use crate::plan::Arg;

pub(super) const KEYWORDS: [&str; 5] = ["after", "confirm", "why", "done", "reason"];

pub(super) fn is_name_char(c: char) -> bool {
    is_word_char(c) || matches!(c, '-' | '.')
}

pub(super) fn name(cursor: &mut Cursor, wanted: &str) -> Result<Text, ParseError> {
    let start = cursor.at;
    match cursor.take_while(is_name_char) {
        "" => cursor.quoted(wanted),
        word => cursor.within_value_limit(start, word),
    }
}

pub(super) fn read_arg(cursor: &mut Cursor) -> Result<Arg, ParseError> {
    let start = cursor.at;
    let could_be_name = cursor.at_quote() || cursor.peek().is_some_and(is_name_char);
    let mut arg_name = if could_be_name {
        Some(name(cursor, "an argument")?)
    } else {
        None
    };
    cursor.skip_blanks();
    if arg_name.is_some() && cursor.eat('=') {
        cursor.skip_blanks();
    } else {
        (cursor.at, arg_name) = (start, None);
    }
    Ok(Arg {
        name: arg_name,
        value: cursor.literal()?.value(),
    })
}
