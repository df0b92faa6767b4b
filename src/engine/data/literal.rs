//! Reads JSON, and the Python-style literals in a step's arguments, keeping every span.

use super::{
    Bracket, Cursor, Node, Pace, ParseError, Shape, Span, Table, Text, Value, is_space,
    is_word_char, limits, words::clip,
};

const BYTES_BETWEEN_REPORTS: usize = 16 * 1024;

/// Reads a whole file, argument or saved state. It may hold a plan of the largest size, escaped.
pub fn read_document(text: &str) -> Result<Node, ParseError> {
    check_document_size(text)?;
    Cursor::in_file(text).last_literal()
}

/// As [`read_document`], for one that may be long.
pub async fn read_paced_document(text: &str, pace: Pace<'_>) -> Result<Node, ParseError> {
    pace.reach("Reading", 0, text.len()).await;
    check_document_size(text)?;
    Cursor::in_file(text).paced_last_literal(pace).await
}

pub fn check_document_size(text: &str) -> Result<(), ParseError> {
    if text.len() > limits::DOCUMENT_BYTES {
        Err(ParseError::new("It is larger than the limit of 16 MB."))
    } else if text.len() > limits::DOCUMENT_VALUES && count_values(text) > limits::DOCUMENT_VALUES {
        Err(ParseError::new(
            "It holds more than the limit of 3,000,000 values.",
        ))
    } else {
        Ok(())
    }
}

/// An upper bound, found without parsing. It includes any JSON that is written inside a text.
pub fn count_values(text: &str) -> usize {
    text.bytes()
        .filter(|byte| matches!(byte, b',' | b'[' | b'{'))
        .count()
}

/// Text saved from a chat keeps its code fence. Gives it without the closing one, and where the content starts.
pub fn inside_fence(text: &str) -> Option<(&str, usize)> {
    let unclosed = text.trim_end().strip_suffix("```")?;
    let content = unclosed
        .trim_start_matches(is_space)
        .strip_prefix("```")?
        .trim_start_matches(is_word_char);
    Some((unclosed, unclosed.len() - content.len()))
}

impl<'a> Cursor<'a> {
    /// At the start of a file's content, however long that is.
    pub fn in_file(text: &'a str) -> Self {
        let (text, at) = inside_fence(text).unwrap_or((text, 0));
        Self {
            text,
            at,
            json_deviations: Vec::new(),
            allows_long_values: true,
            skips_marks: false,
            allows_nan: false,
        }
    }

    /// Reads one value that nothing but space follows.
    pub fn last_literal(&mut self) -> Result<Node, ParseError> {
        self.skip_space();
        let node = self.literal()?;
        self.end().map(|()| node)
    }

    /// As [`Self::last_literal`], for a text that may be long.
    pub async fn paced_last_literal(&mut self, pace: Pace<'_>) -> Result<Node, ParseError> {
        self.skip_space();
        let node = self.paced_literal(pace).await?;
        self.end().map(|()| node)
    }

    pub fn literal(&mut self) -> Result<Node, ParseError> {
        let mut open = Vec::new();
        loop {
            if let Some(node) = self.advance(&mut open)? {
                return Ok(node);
            }
        }
    }

    /// As [`Self::literal`], for a text that may be long.
    pub async fn paced_literal(&mut self, pace: Pace<'_>) -> Result<Node, ParseError> {
        let (mut open, mut reported) = (Vec::new(), self.at);
        loop {
            if let Some(node) = self.advance(&mut open)? {
                return Ok(node);
            } else if self.at - reported > BYTES_BETWEEN_REPORTS {
                reported = self.at;
                pace.reach("Reading", self.at, self.text.len()).await;
            }
        }
    }

    fn end(&mut self) -> Result<(), ParseError> {
        self.skip_space();
        match self.peek() {
            Some(_) => Err(self.expected("nothing more after the closing bracket")),
            None => Ok(()),
        }
    }

    /// Reads a single value or an opening bracket, and on to the next item. Gives the whole once nothing is `open`.
    fn advance(&mut self, open: &mut Vec<Unclosed>) -> Result<Option<Node>, ParseError> {
        let start = self.at;
        let mut finished = match self.peek() {
            Some('[' | '{') if open.len() >= limits::NESTING => {
                let span = Span::new(start, start + 1);
                return Err(self.error(span, "Brackets are nested deeper than the limit of 64."));
            }
            Some(opening @ ('[' | '{')) => {
                open.push(Unclosed::new(self, opening));
                None
            }
            _ => {
                let value = self.scalar()?;
                Some(self.node(start, Shape::Scalar(value)))
            }
        };
        while let Some(innermost) = open.last_mut() {
            if innermost.goes_on_after(finished, self)? {
                return Ok(None);
            }
            finished = open
                .pop()
                .map(|closed| self.node(closed.bracket.start, closed.shape));
        }
        Ok(finished)
    }

    fn node(&self, start: usize, shape: Shape) -> Node {
        Node {
            span: self.since(start),
            shape,
        }
    }

    /// Reads up to a field's value.
    fn key(&mut self, fields: &Table<Node>) -> Result<Text, ParseError> {
        let start = self.at;
        let name: Text = match self.take_while(is_word_char) {
            "" => self.quoted("a key in quotes")?,
            word => {
                self.note_deviation("unquoted keys");
                word.into()
            }
        };
        if fields.contains_key(&name) {
            let message = format!(
                "The key “{}” appears twice. Keep one of them.",
                clip(&name, 40)
            );
            return Err(self.error(self.since(start), message));
        }
        self.skip_space();
        if !self.eat(':') {
            return Err(self.expected("a colon after the key"));
        }
        self.skip_space();
        Ok(name)
    }

    fn scalar(&mut self) -> Result<Value, ParseError> {
        if self.at_quote() {
            return self.quoted("text").map(Value::Text);
        }
        let start = self.at;
        let word = self.take_while(|c| is_word_char(c) || matches!(c, '-' | '+' | '.' | '#'));
        if matches!(word, "True" | "False" | "None") {
            self.note_deviation("Python literals");
        }
        match word {
            "" => Err(self.expected("a value")),
            "true" | "True" => Ok(Value::Bool(true)),
            "false" | "False" => Ok(Value::Bool(false)),
            "null" | "None" => Ok(Value::Null),
            "NaN" | "Infinity" | "-Infinity" if self.allows_nan => Ok(Value::Null),
            _ if is_json_number(word) => self.within_value_limit(start, word).map(Value::Number),
            _ => {
                let word = clip(word, 40);
                let advice = if word.starts_with('#') {
                    format!("A step's result goes in quotes, as in '{word}'.")
                } else if word.len() <= 4 && word.ends_with(|c: char| c.is_ascii_digit()) {
                    format!(
                        "Text needs quotes around it, as in '{word}'. A step's result is written '#{word}'."
                    )
                } else {
                    format!("Text needs quotes around it, as in '{word}'.")
                };
                Err(self.error(self.since(start), advice))
            }
        }
    }
}

/// A list or an object that is still being read.
struct Unclosed {
    bracket: Bracket,
    shape: Shape,
    /// In an object, that of the value which comes next.
    key: Option<Text>,
}

impl Unclosed {
    fn new(cursor: &mut Cursor, opening: char) -> Self {
        let (closing, shape) = match opening {
            '[' => (']', Shape::List(Vec::new())),
            _ => ('}', Shape::Object(Table::default())),
        };
        Self {
            bracket: Bracket::open(cursor, closing),
            shape,
            key: None,
        }
    }

    /// Takes in the item just read, and moves to the next. False if the bracket closes instead.
    fn goes_on_after(
        &mut self,
        item: Option<Node>,
        cursor: &mut Cursor,
    ) -> Result<bool, ParseError> {
        let goes_on = self.bracket.next_item(cursor)?;
        match &mut self.shape {
            Shape::List(items) => items.extend(item),
            Shape::Object(fields) => {
                if let Some((key, item)) = self.key.take().zip(item) {
                    fields.insert(key, item);
                }
                self.key = goes_on.then(|| cursor.key(fields)).transpose()?;
            }
            Shape::Scalar(_) => {}
        }
        Ok(goes_on)
    }
}

pub fn is_json_number(word: &str) -> bool {
    /// What follows the digits at the start, of which there must be one.
    fn after_digits(text: &str) -> Option<&str> {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        (digits > 0).then(|| &text[digits..])
    }
    let whole = word.strip_prefix('-').unwrap_or(word);
    let rest = whole.strip_prefix('0').or_else(|| after_digits(whole));
    let rest = rest.and_then(|rest| rest.strip_prefix('.').map_or(Some(rest), after_digits));
    let rest = rest.and_then(|rest| match rest.strip_prefix(['e', 'E']) {
        Some(exponent) => after_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent)),
        None => Some(rest),
    });
    rest.is_some_and(str::is_empty)
}
