//! A table with a step in each row.

use super::draft::{Draft, Field, Written};
use super::outline::Row;
use crate::data::{ParseError, Span};
use crate::formats::names::after_step_word;
use crate::formats::{Reading, keys, scan};
use crate::plan::UnreadKind;

/// What each column holds.
fn columns(rows: &[Row]) -> Vec<Option<Field>> {
    let column = |(position, title): (usize, &str)| {
        let is_all_ids = || {
            rows[1..]
                .iter()
                .filter_map(|row| row.cells.get(position))
                .filter(|cell| {
                    cell.words.split(' ').count() <= 2
                        && cell
                            .words
                            .ends_with(|c: char| c.is_ascii_digit() || c == '.')
                })
                .count()
                * 2
                >= rows.len() - 1
        };
        match &*keys::spelling(title) {
            "" | "step" | "task" | "order" | "步骤" | "任务" | "タスク" if is_all_ids() => {
                Some(Field::Id)
            }
            "step" | "步骤" => Some(Field::Purpose),
            spelling if keys::ID.contains(&spelling) => Some(Field::Id),
            _ => Field::of(title.split(['(', '/']).next().unwrap_or_default()),
        }
    };
    rows[0]
        .cells
        .iter()
        .map(|cell| &*cell.words)
        .enumerate()
        .map(column)
        .collect()
}

pub(super) fn has_steps(rows: &[Row]) -> bool {
    let columns = if rows.len() > 1 {
        columns(rows)
    } else {
        Vec::new()
    };
    let has = |field| columns.contains(&Some(field));
    let names_steps = || {
        rows[0]
            .cells
            .iter()
            .any(|cell| after_step_word(&cell.words).is_some())
    };
    // A table of the tools on offer has no ids, and no dependencies.
    (has(Field::Id) || has(Field::Needs) || !columns.is_empty() && names_steps())
        && (has(Field::Tool) || has(Field::Action) || has(Field::Purpose))
}

pub(super) fn has_fields(rows: &[Row]) -> bool {
    columns(rows)
        .iter()
        .flatten()
        .any(|field| matches!(field, Field::Tool | Field::Needs))
}

pub(super) fn read(
    text: &str,
    rows: &[Row],
    reading: &mut Reading,
) -> Result<Vec<Draft>, ParseError> {
    let (head, columns, mut drafts) = (&rows[0], columns(rows), Vec::new());
    reading.frame(Span::new(head.span.start, rows[1].span.start));
    for row in &rows[1..] {
        let mut draft = Draft::new(
            row.span,
            row.cells.first().map_or(row.span, |cell| cell.span),
        );
        for ((cell, title), field) in row.cells.iter().zip(&head.cells).zip(&columns) {
            let written = Written {
                words: &cell.words,
                span: cell.span,
            };
            match field {
                _ if cell.words.is_empty() && *field != Some(Field::Needs) => {}
                Some(field) => draft.field(text, *field, &title.words, written)?,
                None => draft.other_key(&title.words, written),
            }
        }
        // Markdown drops a cell that has no column, and a lost bar puts the rest in the wrong ones.
        let written = text[row.span.range()].trim_matches('|');
        let cells = 1 + written.matches('|').count() - written.matches("\\|").count();
        let is_short = cells < columns.len() && !text[row.span.range()].ends_with("||");
        if draft.is_empty()
            || is_short
            || cells > columns.len()
                && scan::has_words(written.rsplit('|').next().unwrap_or_default())
        {
            reading.leave_unread(text, row.span, UnreadKind::Lines, None);
        } else {
            drafts.push(draft);
        }
    }
    if drafts.is_empty() {
        return Err(ParseError::at(
            text,
            rows[1].span,
            "No row of this table is a whole step. Give each one cell for every column.",
        ));
    }
    Ok(drafts)
}
