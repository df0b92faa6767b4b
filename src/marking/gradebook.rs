//! Fills one column of a gradebook that a learning platform exported, and leaves the rest as it was.

use super::identity::Identity;
use super::markbook::{Markbook, Script};
use crate::data::{ParseError, Sheet, SheetRow, plain_decimal, round_half_up, without_zero_point};
use rust_decimal::Decimal;

/// Canvas puts this row among the students.
const POINTS_POSSIBLE: &str = "Points Possible";
const WHOLE_NAMES: [&str; 5] = ["student", "full name", "name", "student name", "learner"];
const PART_NAMES: [&str; 5] = [
    "first name",
    "last name",
    "surname",
    "given name",
    "family name",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Gradebook {
    sheet: Sheet,
    /// The columns that make a name.
    names: Vec<usize>,
    /// The column with the ids that the platform's zip uses.
    ids: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filled {
    pub csv: String,
    pub matched: usize,
    /// How many of those had another mark there before.
    pub replaced: usize,
    /// Each learner whose mark was not entered, with the reason.
    pub unmatched: Vec<String>,
    /// The names of the rows that got no mark.
    pub unfilled: Vec<String>,
}

/// A student's row.
struct Pupil {
    row: usize,
    name: String,
    name_key: Vec<String>,
    id: Option<String>,
}

impl Gradebook {
    pub fn read(text: &str) -> Result<Self, ParseError> {
        let sheet = Sheet::read(text)?;
        let among = |titles: &[&str]| -> Vec<usize> {
            let is_wanted =
                |column: &usize| titles.contains(&&*sheet.header[*column].trim().to_lowercase());
            (0..sheet.header.len()).filter(is_wanted).collect()
        };
        let is_worksheet = is_moodle_worksheet(&sheet);
        let names = match (among(&WHOLE_NAMES).first(), among(&PART_NAMES)) {
            (Some(whole), _) => vec![*whole],
            (None, parts) if !parts.is_empty() => parts,
            // Its second column is the name, or where names are hidden the status.
            _ if is_worksheet => vec![usize::from(!sheet.header[1].eq_ignore_ascii_case("status"))],
            _ => {
                return Err(ParseError::new(
                    "No column holds the names. Its first row needs “Student”, “Full name” or “Name”, or “First name” and “Last name”.",
                ));
            }
        };
        let is_canvas = !among(&["student"]).is_empty() && !among(&["section"]).is_empty();
        let ids = if is_worksheet {
            Some(0)
        } else {
            among(&["id"]).first().copied().filter(|_| is_canvas)
        };
        Ok(Self { sheet, names, ids })
    }

    /// The positions and titles of the columns that could take marks.
    pub fn columns(&self) -> Vec<(usize, String)> {
        // Where the platform states maximums, a column without one holds no marks.
        let has_maximums = self
            .sheet
            .rows
            .iter()
            .any(|row| self.name_in(row) == POINTS_POSSIBLE);
        let is_for_marks = |column: usize| !has_maximums || self.maximum(column).is_some();
        let columns = self.sheet.header.iter().cloned().enumerate();
        columns
            .filter(|(column, _)| {
                !self.names.contains(column) && self.ids != Some(*column) && is_for_marks(*column)
            })
            .collect()
    }

    /// Moodle's one grade, or Canvas's assignment of this title.
    pub fn likely_column(&self, title: &str) -> Option<usize> {
        let is_likely = |header: &String| {
            let bare = header
                .rsplit_once(" (")
                .map_or(header.as_str(), |(bare, _)| bare);
            header == "Grade"
                || [header, bare]
                    .iter()
                    .any(|name| name.trim().eq_ignore_ascii_case(title))
        };
        self.sheet.header.iter().position(is_likely)
    }

    /// What the platform marks that column out of, if it says.
    pub fn maximum(&self, column: usize) -> Option<Decimal> {
        let stated = match self
            .sheet
            .rows
            .iter()
            .find(|row| self.name_in(row) == POINTS_POSSIBLE)
        {
            Some(row) => row.cells.get(column)?,
            None if self.ids == Some(0) => self.sheet.rows.first()?.cells.get(column + 1)?,
            None => return None,
        };
        plain_decimal(&stated.trim().replace(',', "."))
            .filter(|most| *most > Decimal::ZERO)
            .map(|most| most.normalize())
    }

    /// With no `column`, the marks go in a new one. With `out_of`, they are scaled to that.
    pub fn fill(&self, book: &Markbook, column: Option<usize>, out_of: Option<Decimal>) -> Filled {
        let (mut sheet, mut filled, pupils) =
            (self.sheet.clone(), Filled::default(), self.pupils());
        let column = column.unwrap_or_else(|| self.add_column(&mut sheet, book));
        let found: Vec<_> = book
            .scripts
            .iter()
            .map(|script| find(script, &pupils))
            .collect();
        let mut is_filled = vec![false; sheet.rows.len()];
        for (script, row) in book.scripts.iter().zip(&found) {
            let is_shared = found.iter().filter(|other| *other == row).count() > 1;
            match *row {
                Ok(row) if !is_shared => {
                    let (mark, cell) = (
                        self.written(script, book, out_of),
                        &mut sheet.rows[row].cells[column],
                    );
                    let number = |text: &str| plain_decimal(&text.trim().replace(',', "."));
                    filled.replaced +=
                        usize::from(!cell.trim().is_empty() && number(cell) != number(&mark));
                    filled.matched += 1;
                    (*cell, is_filled[row]) = (mark, true);
                }
                Ok(_) => filled.unmatched.push(format!(
                    "{}: another hand-in matches the same row",
                    script.identity.name
                )),
                Err(cause) => filled
                    .unmatched
                    .push(format!("{}: {cause}", script.identity.name)),
            }
        }
        filled.unfilled = pupils
            .into_iter()
            .filter(|pupil| !is_filled[pupil.row])
            .map(|pupil| pupil.name)
            .collect();
        Filled {
            csv: sheet.write(),
            ..filled
        }
    }

    fn add_column(&self, sheet: &mut Sheet, book: &Markbook) -> usize {
        sheet.header.push(book.course.title().into());
        for row in &mut sheet.rows {
            let is_maximum = self.name_in(row) == POINTS_POSSIBLE;
            row.cells.push(if is_maximum {
                book.course.points().to_string()
            } else {
                String::new()
            });
        }
        sheet.header.len() - 1
    }

    fn written(&self, script: &Script, book: &Markbook, out_of: Option<Decimal>) -> String {
        let (points, all) = (
            Decimal::from(script.points),
            Decimal::from(book.course.points()),
        );
        let scaled = out_of.and_then(|most| points.checked_mul(most)?.checked_div(all));
        let mark = round_half_up(scaled.unwrap_or(points), 2)
            .normalize()
            .to_string();
        if self.sheet.has_decimal_commas() {
            mark.replace('.', ",")
        } else {
            mark
        }
    }

    fn name_in(&self, row: &SheetRow) -> String {
        let parts: Vec<&str> = self
            .names
            .iter()
            .map(|column| row.cells[*column].trim())
            .collect();
        parts.join(" ").trim().into()
    }

    fn pupils(&self) -> Vec<Pupil> {
        let pupil = |(row, cells): (usize, &SheetRow)| {
            let name = self.name_in(cells);
            let id = self
                .ids
                .map(|column| closing_digits(without_zero_point(&cells.cells[column])).to_owned());
            (!name.is_empty() && name != POINTS_POSSIBLE).then(|| Pupil {
                row,
                name_key: name_key(&name),
                name,
                id,
            })
        };
        self.sheet
            .rows
            .iter()
            .enumerate()
            .filter_map(pupil)
            .collect()
    }
}

/// By id where both have one, so that a typed name cannot take another student's row.
fn find(script: &Script, pupils: &[Pupil]) -> Result<usize, &'static str> {
    if script.is_only_claimed {
        return Err("a progress file earns no mark");
    }
    let Identity {
        name,
        id,
        signature,
        ..
    } = &script.identity;
    let goes_by_id = id.is_some() && pupils.iter().any(|pupil| pupil.id.is_some());
    let keys: Vec<_> = [name]
        .into_iter()
        .chain(signature)
        .map(|name| name_key(name))
        .collect();
    let mut rows = pupils.iter().filter(|pupil| {
        if goes_by_id {
            pupil.id == *id
        } else {
            keys.contains(&pupil.name_key)
        }
    });
    match (rows.next(), rows.next()) {
        (Some(only), None) => Ok(only.row),
        (Some(_), Some(_)) => Err("more than one row has this name"),
        (None, _) if goes_by_id && pupils.iter().any(|pupil| keys.contains(&pupil.name_key)) => {
            Err("no row has this id, though one has this name")
        }
        (None, _) if goes_by_id => Err("no row has this id"),
        (None, _) => Err("no row has this name"),
    }
}

/// The same for "Doe, Jane" and "jane doe".
fn name_key(name: &str) -> Vec<String> {
    let words = name
        .trim_start_matches('\'')
        .split(|c: char| c == ',' || c.is_whitespace());
    let mut words: Vec<String> = words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect();
    words.sort();
    words
}

fn closing_digits(cell: &str) -> &str {
    let cell = cell.trim();
    &cell[cell.trim_end_matches(|c: char| c.is_ascii_digit()).len()..]
}

/// In every language, each of its rows starts with one word, such as "Participant", and a number.
fn is_moodle_worksheet(sheet: &Sheet) -> bool {
    let word = |row: &SheetRow| {
        let cell = row.cells[0].trim();
        let word = cell.strip_suffix(closing_digits(cell))?;
        (word.len() < cell.len() && word.chars().filter(|c| c.is_alphabetic()).count() > 2)
            .then(|| word.to_owned())
    };
    let first = sheet.rows.first().and_then(word);
    sheet.header.len() >= 5 && first.is_some() && sheet.rows.iter().all(|row| word(row) == first)
}
