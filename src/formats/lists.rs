//! Checklists, numbered lists and bullets: steps with a purpose and no tool.

use super::{Format, Reading, scan};
use crate::data::{Cursor, ParseError, is_space};
use crate::plan::Step;

const BOXES: [&str; 13] = [
    "[~]", "[/]", "[ ]", "[x]", "[X]", "[>]", "[-]", "[]", "[\u{a0}]", "☐", "☑", "☒", "✅",
];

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
    let indent = cursor
        .take_while(is_space)
        .rsplit(['\n', '\r'])
        .next()
        .unwrap_or_default()
        .len();
    let start = cursor.at;
    cursor.take_while(|c| c == '#');
    let has_dash = scan::skip_dash(cursor);
    let number = scan::skip_number(cursor);
    let tick = BOXES
        .iter()
        .find(|mark| cursor.rest().starts_with(**mark))
        .map(|mark| cursor.at += mark.len());
    let marker = tick
        .map(|()| Marker::Box)
        .or(number.map(|_| Marker::Number))
        .or(has_dash.then_some(Marker::Bullet));
    let text = cursor.take_while(|c| !matches!(c, '\n' | '\r'));
    let end = cursor.at;
    scan::next_line(cursor);
    Line {
        start,
        end,
        indent,
        marker,
        number,
        text,
    }
}

/// The items with the strongest marker are the steps. What is indented under one belongs to it.
pub(super) fn read(
    mut cursor: Cursor,
    allows_bullets: bool,
) -> Result<Option<Reading>, ParseError> {
    let mut lines: Vec<Line> =
        std::iter::from_fn(|| cursor.peek().map(|_| line(&mut cursor))).collect();
    let (mut is_fenced, all) = (false, lines.len());
    lines.retain(|line| {
        let is_fence = scan::is_fence(&cursor.text[line.start..line.end]);
        is_fenced ^= is_fence;
        !is_fenced && !is_fence
    });
    let Some(marker) = lines
        .iter()
        .filter_map(|line| line.marker)
        .max()
        .filter(|marker| allows_bullets || *marker > Marker::Bullet)
    else {
        return Ok(None);
    };
    let mut reading = Reading::of(if marker == Marker::Box {
        Format::Todos
    } else {
        Format::StepList
    });
    let mut items: Vec<(&Line, usize, String)> = Vec::new();
    let (mut is_open, mut is_new_part) = (false, false);
    if lines.len() < all {
        reading.note(scan::IGNORED);
    }
    for line in lines.iter().filter(|line| line.start < line.end) {
        let is_item = line.marker == Some(marker)
            || marker == Marker::Box && (line.number.is_some() || is_open && line.marker.is_some());
        let starts_again = line.number.is_some()
            && items
                .first()
                .is_some_and(|(first, ..)| first.number == line.number);
        match items.last_mut() {
            Some((item, end, text))
                if is_open && line.indent > item.indent && line.marker != Some(Marker::Box) =>
            {
                *text += if line.marker.is_some() && !text.ends_with(':') {
                    "; "
                } else {
                    " "
                };
                *text += &scan::unmarked(line.text);
                *end = line.end;
            }
            Some(_) if is_item && starts_again && !is_open && !is_new_part => {
                reading.note(scan::SECOND_PLAN);
                break;
            }
            _ if is_item => {
                items.push((line, line.end, scan::unmarked(line.text)));
                is_open = true;
            }
            _ => {
                reading.note(scan::IGNORED);
                let heading = scan::unmarked(line.text).to_ascii_lowercase();
                (is_open, is_new_part) = (
                    false,
                    ["phase", "part", "stage", "day", "week"]
                        .iter()
                        .any(|word| heading.starts_with(word)),
                );
            }
        }
    }
    for (position, (item, end, text)) in items.into_iter().enumerate() {
        let span = crate::data::Span::new(item.start, end);
        if ["id:", "tool:", "step:", "name:"]
            .iter()
            .any(|key| text.starts_with(key))
        {
            return Err(cursor.error(
                span,
                "This looks like YAML, which is not read. Ask for the plan as JSON.",
            ));
        } else if text.is_empty() {
            return Err(cursor.error(span, "This step is empty. The text may have been cut off."));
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
