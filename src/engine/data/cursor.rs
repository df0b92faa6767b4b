//! Scanning that every notation shares: space, words and quoted text.

use super::{ParseError, Span, Text, limits, words::clip};
use std::borrow::Cow;

/// A position in some text that is being parsed.
#[derive(Clone)]
pub struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
    /// Each way in which the text departs from strict JSON, once.
    pub json_deviations: Vec<&'static str>,
    /// Files and saved state hold a whole plan as one value.
    pub allows_long_values: bool,
    /// Bold and code marks count as space.
    pub skips_marks: bool,
    /// Python writes `NaN` and `Infinity` into its JSON. They read as null.
    pub allows_nan: bool,
}

pub fn is_word_char(c: char) -> bool {
    c == '_' || c.is_alphanumeric()
}

/// How many bytes at the start of `text` are characters to keep. Decoding is left until one is not ASCII.
pub fn length_while(text: &str, keep: fn(char) -> bool) -> usize {
    let (bytes, mut length) = (text.as_bytes(), 0);
    while length < bytes.len() && bytes[length].is_ascii() {
        if !keep(char::from(bytes[length])) {
            return length;
        }
        length += 1;
    }
    text[length..]
        .find(|c| !keep(c))
        .map_or(text.len(), |more| length + more)
}

/// The marks that end text opened by `opening`. Phones and web pages curl quotes, either way round.
pub fn closing_quotes(opening: char) -> Option<&'static [char]> {
    match opening {
        '"' => Some(&['"']),
        '\'' => Some(&['\'']),
        '“' | '”' => Some(&['”', '“', '"']),
        '‘' | '’' => Some(&['’', '‘', '\'']),
        _ => None,
    }
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Result<Self, ParseError> {
        if text.len() > limits::TEXT_BYTES {
            return Err(ParseError::new(
                "The text is longer than the limit of 2 MB.",
            ));
        }
        Ok(Self {
            text,
            at: 0,
            json_deviations: Vec::new(),
            allows_long_values: false,
            skips_marks: false,
            allows_nan: false,
        })
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn peek(&self) -> Option<char> {
        match self.text.as_bytes().get(self.at) {
            Some(byte) if byte.is_ascii() => Some(char::from(*byte)),
            _ => self.rest().chars().next(),
        }
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.at += wanted.len_utf8();
        }
        found
    }

    pub fn take_while(&mut self, keep: fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = length_while(rest, keep);
        self.at += length;
        &rest[..length]
    }

    pub fn since(&self, start: usize) -> Span {
        Span::new(start, self.at)
    }

    pub fn note_deviation(&mut self, deviation: &'static str) {
        if !self.json_deviations.contains(&deviation) {
            self.json_deviations.push(deviation);
        }
    }

    /// Skips space within the line.
    pub fn skip_blanks(&mut self) {
        self.skip_while(is_blank);
    }

    fn skip_while(&mut self, skips: fn(char) -> bool) {
        self.take_while(skips);
        while self.skips_marks && self.rest().starts_with(['*', '`']) {
            if self.take_while(|c| matches!(c, '*' | '`')) != "*" {
                self.note_deviation("bold and code marks");
            }
            self.take_while(skips);
        }
    }

    pub fn skip_line(&mut self) {
        self.take_while(|c| !matches!(c, '\n' | '\r'));
    }

    pub fn at_line_comment(&self) -> bool {
        let rest = self.rest();
        rest.starts_with("//")
            || rest
                .strip_prefix('#')
                .is_some_and(|after| !after.starts_with(is_word_char))
    }

    /// Skips space, line breaks and comments.
    pub fn skip_space(&mut self) {
        loop {
            self.skip_while(is_space);
            if !matches!(self.peek(), Some('/' | '#')) {
                return;
            } else if self.at_line_comment() {
                self.skip_line();
            } else if self.rest().starts_with("/*") {
                let Some(end) = self.rest()[2..].find("*/") else {
                    return;
                };
                self.at += end + 4;
            } else {
                return;
            }
            self.note_deviation("comments");
        }
    }

    pub fn error(&self, span: Span, message: impl Into<String>) -> ParseError {
        ParseError::at(self.text, span, message)
    }

    /// Reports that `wanted` should stand here, and what stands here instead.
    pub fn expected(&self, wanted: &str) -> ParseError {
        let rest = self.rest();
        let word = rest.find(|c| !is_word_char(c)).unwrap_or(rest.len());
        let (length, found) = match self.peek() {
            None => (0, "the text ends".to_owned()),
            Some('\n' | '\r') => (0, "the line ends".to_owned()),
            Some(first) => {
                let length = word.max(first.len_utf8());
                (length, format!("found “{}”", clip(&rest[..length], 30)))
            }
        };
        self.error(
            Span::new(self.at, self.at + length),
            format!("Expected {wanted}, but {found}."),
        )
    }

    pub fn at_quote(&self) -> bool {
        self.peek().and_then(closing_quotes).is_some()
    }

    /// Reads quoted text, which stays on one line. As in Python, an unknown escape keeps its backslash.
    pub fn quoted(&mut self, wanted: &str) -> Result<Text, ParseError> {
        let start = self.at;
        let Some((opening, closing)) = self.peek().and_then(|c| Some((c, closing_quotes(c)?)))
        else {
            return Err(self.expected(wanted));
        };
        match opening {
            '"' => {}
            '\'' => self.note_deviation("single quotes"),
            _ => self.note_deviation("curly quotes"),
        }
        self.eat(opening);
        let is_plain = |c: char| c.is_ascii() && !matches!(c, '\n' | '\r' | '\\' | '\'' | '"');
        // Most texts have no escape, and need no copy of their own here.
        let mut content = Cow::Borrowed(self.take_while(is_plain));
        loop {
            let Some(c) = self.peek().filter(|c| !matches!(c, '\n' | '\r')) else {
                let message = format!(
                    "This quote is never closed. End the text with {}",
                    closing[0]
                );
                return Err(self.error(self.since(start), message));
            };
            self.at += c.len_utf8();
            match c {
                '\\' => content.to_mut().push(self.escape()),
                _ if closing.contains(&c) => return self.within_value_limit(start, &content),
                _ => content.to_mut().push(c),
            }
            content.to_mut().push_str(self.take_while(is_plain));
        }
    }

    pub fn within_value_limit(&self, start: usize, content: &str) -> Result<Text, ParseError> {
        if content.len() > limits::VALUE_BYTES && !self.allows_long_values {
            return Err(self.error(
                self.since(start),
                "This value is longer than the limit of 64 KB.",
            ));
        }
        Ok(content.into())
    }

    fn escape(&mut self) -> char {
        let meant = match self.peek() {
            Some('u') => return self.unicode_escape().unwrap_or('\\'),
            Some('n') => '\n',
            Some('t') => '\t',
            Some('r') => '\r',
            Some('b') => '\u{8}',
            Some('f') => '\u{c}',
            Some(c @ ('\\' | '/' | '\'' | '"')) => c,
            _ => return '\\',
        };
        self.at += 1;
        meant
    }

    fn unicode_escape(&mut self) -> Option<char> {
        let unit = |text: &str| {
            let digits = text
                .strip_prefix('u')?
                .get(..4)
                .filter(|digits| !digits.starts_with('+'))?;
            u16::from_str_radix(digits, 16).ok()
        };
        let first = unit(self.rest())?;
        self.at += 5;
        let second = self.rest().strip_prefix('\\').and_then(unit);
        let decoded = char::decode_utf16([first].into_iter().chain(second)).next()?;
        let decoded = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
        self.at += 6 * (decoded.len_utf16() - 1);
        Some(decoded)
    }
}

fn is_blank(c: char) -> bool {
    is_space(c) && !matches!(c, '\n' | '\r')
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}
