//! A table of text, as a spreadsheet saves or copies it.

use super::{ParseError, limits, plain_decimal};

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// A comma, a semicolon where commas mark decimals, or the tab of copied cells.
    pub delimiter: u8,
    pub header: Vec<String>,
    /// Each is as long as the header. Empty ones are left out.
    pub rows: Vec<SheetRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SheetRow {
    /// As a spreadsheet counts, from 1.
    pub number: usize,
    pub cells: Vec<String>,
}

impl Sheet {
    pub fn read(text: &str) -> Result<Self, ParseError> {
        let (delimiter, text) = delimited(text.trim_start_matches('\u{feff}'));
        let mut rows = filled_rows(text, delimiter)?.into_iter();
        let header = rows
            .next()
            .ok_or_else(|| ParseError::new("The table is empty."))?;
        let width = header.cells.len();
        let fit = |mut row: SheetRow| {
            if row.cells.len() > width {
                return Err(ParseError::new(format!(
                    "Row {} has {} cells, but row {} names only {width}. The first row has to name every column.",
                    row.number,
                    row.cells.len(),
                    header.number
                )));
            }
            row.cells.resize(width, String::new());
            Ok(row)
        };
        let rows = rows.map(fit).collect::<Result<_, _>>()?;
        Ok(Self {
            delimiter,
            header: header.cells,
            rows,
        })
    }

    /// Starts with a byte-order mark, without which Excel does not read UTF-8.
    pub fn write(&self) -> String {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.delimiter)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from("\u{feff}"));
        for cells in [&self.header]
            .into_iter()
            .chain(self.rows.iter().map(|row| &row.cells))
        {
            let cells = cells.iter().map(|cell| Self::as_text(cell));
            writer
                .write_record(cells)
                .expect("rows of one length can be written to memory");
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
    }

    /// Marks a cell that a spreadsheet would run as a formula.
    pub fn as_text(cell: &str) -> String {
        let is_harmless = cell == "-" || plain_decimal(&cell.replace(',', ".")).is_some();
        if cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_harmless {
            format!("'{cell}")
        } else {
            cell.into()
        }
    }

    pub fn has_decimal_commas(&self) -> bool {
        self.delimiter == b';'
    }
}

/// The delimiter that Excel's `sep=` line names, or else the one that cuts the first row into most cells.
fn delimited(text: &str) -> (u8, &str) {
    let declared = text.trim_start_matches('"').strip_prefix("sep=");
    if let Some((line, rest)) = declared.and_then(|rest| rest.split_once(['\r', '\n']))
        && let [delimiter] = line.trim_end_matches('"').as_bytes()
    {
        return (*delimiter, rest);
    }
    let width = |delimiter: &u8| {
        let first = reader(text, *delimiter).into_records().next();
        first.and_then(Result::ok).map_or(0, |record| record.len())
    };
    (
        [b';', b'\t', b',']
            .into_iter()
            .max_by_key(width)
            .unwrap_or(b','),
        text,
    )
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// Without their trailing empty cells.
fn filled_rows(text: &str, delimiter: u8) -> Result<Vec<SheetRow>, ParseError> {
    // The reader lets an unclosed quote swallow the rest. It then swallows this last row too.
    const END: &str = "\u{3}";
    let text = format!("{text}\n{END}");
    let mut rows = Vec::new();
    for (record, number) in reader(&text, delimiter).into_records().zip(1..) {
        let record = record.map_err(|error| ParseError::new(error.to_string()))?;
        let mut cells: Vec<String> = record.iter().map(String::from).collect();
        if cells == [END] {
            break;
        } else if cells.last().is_some_and(|cell| cell.ends_with(END)) {
            return Err(ParseError::new(format!(
                "A quote that opens in row {number} is never closed."
            )));
        }
        while cells.pop_if(|cell| cell.trim().is_empty()).is_some() {}
        if cells.len() > limits::TABLE_COLUMNS || rows.len() > limits::TABLE_ROWS {
            return Err(ParseError::new(
                "The table is beyond the limit of 10,000 rows and 1,000 columns.",
            ));
        } else if !cells.is_empty() {
            rows.push(SheetRow { number, cells });
        }
    }
    Ok(rows)
}
