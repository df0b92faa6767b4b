//! Comma-separated items between brackets.

use super::{Cursor, ParseError, Span};

/// An opening bracket that has been passed, and not yet closed.
pub struct Bracket {
    pub start: usize,
    closing: char,
    has_items: bool,
}

impl Bracket {
    /// Passes the opening bracket under the cursor.
    pub fn open(cursor: &mut Cursor, closing: char) -> Self {
        cursor.at += 1;
        Self {
            start: cursor.at - 1,
            closing,
            has_items: false,
        }
    }

    /// Moves to the next item, which the caller reads. False once the closing bracket has been passed.
    pub fn next_item(&mut self, cursor: &mut Cursor) -> Result<bool, ParseError> {
        let (closing, item_end) = (self.closing, cursor.at);
        cursor.skip_space();
        let has_comma = self.has_items && cursor.eat(',');
        if has_comma {
            cursor.skip_space();
        }
        if cursor.eat(closing) {
            if has_comma {
                cursor.note_deviation("trailing commas");
            }
            return Ok(false);
        }
        let lacks_comma = self.has_items && !has_comma;
        let left_its_line = || cursor.text[item_end..cursor.at].contains(['\n', '\r']);
        if cursor.peek().is_none() || lacks_comma && closing == ')' && left_its_line() {
            return Err(cursor.error(
                Span::new(self.start, self.start + 1),
                format!("This bracket is never closed. Add the missing {closing}"),
            ));
        } else if lacks_comma {
            return Err(cursor.expected(&format!("a comma or {closing}")));
        }
        self.has_items = true;
        Ok(true)
    }
}
