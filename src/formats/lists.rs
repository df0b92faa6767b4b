//! Checklists, numbered lists and bullets: steps with a purpose and no tool.

use super::{Format, Reading, scan};
use crate::data::{Cursor, Problem, is_space};
use crate::plan::Step;

const BOXES: [&str; 11] = ["[ ]", "[x]", "[X]", "[>]", "[-]", "[]", "[\u{a0}]", "☐", "☑", "☒", "✅"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Marker {
    Bullet,
    Number,
    Box,
}

struct Line<'a> {
    start: usize,
    end: usize,
    indent: usize,
    marker: Option<Marker>,
    number: Option<&'a str>,
    text: &'a str,
}

fn line<'a>(cursor: &mut Cursor<'a>) -> Line<'a> {
    let indent = cursor.take_while(is_space).rsplit(['\n', '\r']).next().unwrap_or_default().len();
    let start = cursor.at;
    cursor.take_while(|c| c == '#');
    let has_dash = scan::skip_dash(cursor);
    let number = scan::skip_number(cursor);
    let tick = BOXES.iter().find(|mark| cursor.rest().starts_with(**mark)).map(|mark| cursor.at += mark.len());
    let marker = tick.map(|()| Marker::Box).or(number.map(|_| Marker::Number)).or(has_dash.then_some(Marker::Bullet));
    let text = cursor.take_while(|c| !matches!(c, '\n' | '\r'));
    let end = cursor.at;
    scan::next_line(cursor);
    Line { start, end, indent, marker, number, text }
}

/// The items with the strongest marker are the steps. What is indented under one belongs to it.
pub(super) fn read(mut cursor: Cursor) -> Result<Option<Reading>, Problem> {
    let lines: Vec<Line> = std::iter::from_fn(|| cursor.peek().map(|_| line(&mut cursor))).collect();
    let Some(marker) = lines.iter().filter_map(|line| line.marker).max() else { return Ok(None) };
    let mut reading = Reading::of(if marker == Marker::Box { Format::Todos } else { Format::StepList });
    let mut items: Vec<(&Line, usize, String)> = Vec::new();
    let mut is_open = false;
    for line in lines.iter().filter(|line| line.start < line.end) {
        let is_item = line.marker == Some(marker) || marker == Marker::Box && line.number.is_some();
        let starts_again =
            line.number.is_some() && items.first().is_some_and(|(first, ..)| first.number == line.number);
        match items.last_mut() {
            Some((item, end, text)) if is_open && line.indent > item.indent && line.marker != Some(Marker::Box) => {
                *text += if line.marker.is_some() && !text.ends_with(':') { "; " } else { " " };
                *text += &scan::unmarked(line.text);
                *end = line.end;
            }
            Some(_) if is_item && starts_again && !is_open => {
                reading.note(scan::SECOND_PLAN);
                break;
            }
            _ if is_item => {
                items.push((line, line.end, scan::unmarked(line.text)));
                is_open = true;
            }
            _ => {
                reading.note(scan::IGNORED);
                is_open = false;
            }
        }
    }
    for (position, (item, end, text)) in items.into_iter().enumerate() {
        let span = crate::data::Span::new(item.start, end);
        if text.is_empty() {
            return Err(cursor.problem(span, "This step is empty. The text may have been cut off."));
        }
        let mut step = Step {
            id: (position + 1).to_string().into(),
            purpose: Some(cursor.within_value_limit(item.start, &text)?),
            ..Step::default()
        };
        (step.source.whole, step.source.id) = (span, span);
        reading.push(cursor.text, step)?;
    }
    Ok(Some(reading))
}
