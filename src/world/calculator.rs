//! Decimal arithmetic: `+ - * / ( )`, unary minus, and `round`, `abs`, `min` and `max`.

use crate::data::{length_while, limits, plain_decimal, round_half_up, words::clip};
use rust_decimal::{Decimal, prelude::ToPrimitive};

#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    /// The expression is wrong on paper.
    Syntax(String),
    /// The expression is well formed and has no value.
    Arithmetic(&'static str),
}

const OVERFLOW: &str = "overflow: a number is too large";

/// Arithmetic errors travel as values, so that a later syntax error is still found.
type Number = Result<Decimal, &'static str>;

pub fn evaluate(expression: &str) -> Result<Decimal, Error> {
    let mut parser = Parser {
        rest: expression,
        depth: 0,
    };
    let number = parser.sum().map_err(Error::Syntax)?;
    if parser.peek().is_some() {
        return Err(Error::Syntax(parser.expected("one of + - * /")));
    }
    number.map_err(Error::Arithmetic)
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn peek(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.rest.chars().next()
    }

    fn eat(&mut self, choices: &[char]) -> Option<char> {
        let next = self.peek().filter(|next| choices.contains(next))?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn take_while(&mut self, keep: fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(length_while(self.rest, keep));
        self.rest = rest;
        taken
    }

    fn expected(&mut self, wanted: &str) -> String {
        match self.peek() {
            Some(found) => format!("expected {wanted}, but found “{found}”"),
            None => format!("expected {wanted}, but the expression ends"),
        }
    }

    fn sum(&mut self) -> Result<Number, String> {
        self.chain(&['+', '-', '−'], Self::product)
    }

    fn product(&mut self) -> Result<Number, String> {
        self.chain(&['*', '×', '/', '÷'], Self::signed)
    }

    fn chain(
        &mut self,
        operators: &[char],
        operand: fn(&mut Self) -> Result<Number, String>,
    ) -> Result<Number, String> {
        let mut left = operand(self)?;
        while let Some(operator) = self.eat(operators) {
            let right = operand(self)?;
            left = left.and_then(|left| operate(left, operator, right?));
        }
        Ok(left)
    }

    fn signed(&mut self) -> Result<Number, String> {
        let mut negative = false;
        while self.eat(&['-', '−']).is_some() {
            negative = !negative;
        }
        Ok(self
            .atom()?
            .map(|number| if negative { -number } else { number }))
    }

    fn atom(&mut self) -> Result<Number, String> {
        match self.peek() {
            Some('0'..='9' | '.') => {
                let digits = self.take_while(|c| c.is_ascii_digit() || c == '.');
                if digits == "." || digits.matches('.').count() > 1 {
                    return Err(format!("“{}” is not a number", clip(digits, 30)));
                }
                Ok(plain_decimal(digits).ok_or(OVERFLOW))
            }
            Some('(' | 'a'..='z' | 'A'..='Z') => {
                let name = self.take_while(|c| c.is_ascii_alphanumeric() || c == '_');
                if !matches!(name, "" | "round" | "abs" | "min" | "max") {
                    let name = clip(name, 30);
                    return Err(format!(
                        "“{name}” is not a number; a step's result is written with #"
                    ));
                }
                call(name, &self.arguments()?)
            }
            _ => Err(self.expected("a number")),
        }
    }

    fn arguments(&mut self) -> Result<Vec<Number>, String> {
        self.eat(&['(']).ok_or_else(|| self.expected("("))?;
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err("brackets are nested deeper than the limit of 64".into());
        }
        let mut arguments = vec![self.sum()?];
        while self.eat(&[',']).is_some() {
            arguments.push(self.sum()?);
        }
        self.eat(&[')']).ok_or_else(|| self.expected(")"))?;
        self.depth -= 1;
        Ok(arguments)
    }
}

fn operate(left: Decimal, operator: char, right: Decimal) -> Number {
    let result = match operator {
        '+' => left.checked_add(right),
        '-' | '−' => left.checked_sub(right),
        '*' | '×' => left.checked_mul(right),
        _ if right.is_zero() => return Err("division by zero"),
        _ => left.checked_div(right),
    };
    result.ok_or(OVERFLOW)
}

fn call(name: &str, arguments: &[Number]) -> Result<Number, String> {
    let fold = |pick: fn(Decimal, Decimal) -> Decimal| {
        arguments
            .iter()
            .try_fold(arguments[0]?, |best, &next| Ok(pick(best, next?)))
    };
    Ok(match (name, arguments) {
        ("", &[number]) => number,
        ("abs", &[number]) => number.map(|number| number.abs()),
        ("round", &[number]) => number.map(|number| round_half_up(number, 0)),
        ("round", &[number, places]) => places.and_then(|places| {
            let places = places.to_u32().filter(|_| places.is_integer());
            Ok(round_half_up(
                number?,
                places.ok_or("round needs a whole number of places, 0 or more")?,
            ))
        }),
        ("min", _) => fold(Decimal::min),
        ("max", _) => fold(Decimal::max),
        ("", _) => return Err("a comma stands outside a function".into()),
        _ => return Err(format!("{name} has too many arguments")),
    })
}
