//! The table in a file, judged from its first rows: the separator, the header, and where the data start.

use std::ops::Range;
use std::sync::Arc;

use super::heading::{Heading, Quantity};
use super::number::Number;
use super::row::Row;
use super::splitter::{Separator, Splitter};
use super::time_unit::TimeUnit;
use super::words::words;
use crate::diagnostic::{Diagnostic, Error, Place, Source};

/// The data must start within this many rows, so that trying every separator costs little.
const ROWS_SEEN: usize = 200;
/// The data must also start within this many bytes, since a row may be enormous.
const BYTES_SEEN: usize = 1 << 20;

/// Of two that fit equally, the later wins. Commas are first since they may be decimal marks.
const SEPARATORS: [Separator; 5] = [
    Separator::Byte(b','),
    Separator::Blanks,
    Separator::Byte(b'|'),
    Separator::Byte(b';'),
    Separator::Byte(b'\t'),
];

/// What every track has a column for.
const REQUIRED: [Quantity; 3] = [Quantity::Time, Quantity::Axis(0), Quantity::Axis(1)];
/// A row that names only one of the required columns may be a title, like `Time trial`.
const LEAST_NAMES: usize = 2;

pub(super) struct Table<'a> {
    source: &'a Arc<Source>,
    pub separator: Separator,
    pub header: Option<Header<'a>>,
    /// The rows of data that were seen in finding the table, with any comments among them.
    pub first_rows: Vec<Row<'a>>,
}

pub(super) struct Header<'a> {
    /// The row that names the columns.
    pub names: Row<'a>,
    /// A row like `ms, m, m` below the names.
    pub units: Option<Row<'a>>,
}

impl<'a> Table<'a> {
    /// Splits the top of the text at each separator, and keeps the reading that looks most like a track.
    pub fn find(source: &'a Arc<Source>) -> Result<Self, Error> {
        let top = &source.text[..source.text.floor_char_boundary(BYTES_SEEN)];
        let readings = SEPARATORS.into_iter().map(|separator| Reading::new(top, separator));
        let reading = readings.max_by_key(Reading::fit).ok_or_else(|| no_data(source))?;
        let separator = reading.separator;
        let rows = reading.rows;

        let Some(header_index) = reading.header_index else {
            let first_rows = rows.into_iter().skip_while(|row| !could_be_data(row)).collect();
            return Ok(Self { source, separator, header: None, first_rows });
        };
        let below = &rows[header_index + 1..];
        let belongs_to_header = |row: &&Row<'_>| row.is_comment || is_rule(row) || is_units(row);
        let (rest_of_header, data) = below.split_at(below.iter().take_while(belongs_to_header).count());
        let header = Header {
            names: rows[header_index].clone(),
            units: rest_of_header.iter().find(|row| is_units(row)).cloned(),
        };
        Ok(Self { source, separator, header: Some(header), first_rows: data.to_vec() })
    }

    /// Every row from the first row of data to the end of the file.
    pub fn rows(&self) -> Result<Splitter<'a>, Error> {
        Ok(Splitter::new(&self.source.text, self.separator, self.first_row()?.span.start))
    }

    /// An early row of data that is whole, if there is one: the very first may lack a cell.
    pub fn typical_row(&self) -> Result<&Row<'a>, Error> {
        match self.first_rows.iter().find(|row| is_sample(row)) {
            Some(row) => Ok(row),
            None => self.first_row(),
        }
    }

    /// About how many rows there are, for reserving memory.
    pub fn estimated_rows(&self) -> usize {
        /// The rows of a large file are no shorter than this, so empty lines reserve little.
        const LEAST_ROW_BYTES: usize = 10;

        let text = &self.source.text;
        let line_ends = text.bytes().filter(|&byte| byte == b'\n').count();
        line_ends.min(text.len() / LEAST_ROW_BYTES) + 1
    }

    /// The place of a row or a cell, for a message.
    pub fn place(&self, span: Range<usize>) -> Place {
        self.source.place(span)
    }

    fn first_row(&self) -> Result<&Row<'a>, Error> {
        self.first_rows.first().ok_or_else(|| no_data(self.source))
    }
}

/// The first rows of a file, as one separator splits them.
struct Reading<'a> {
    separator: Separator,
    rows: Vec<Row<'a>>,
    header_index: Option<usize>,
}

/// How much a reading looks like a track. The fields are compared in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// How many rows have enough numbers for a time and a position.
    samples: usize,
    /// How many of the required columns the header names.
    names: usize,
    /// With no samples, how many cells are numbers. It picks the most telling refusal.
    numbers: usize,
}

impl<'a> Reading<'a> {
    fn new(text: &'a str, separator: Separator) -> Self {
        let rows: Vec<Row<'a>> = Splitter::new(text, separator, 0).take(ROWS_SEEN).collect();
        let header_index = find_named_header(&rows).or_else(|| find_header_by_shape(&rows));
        Self { separator, rows, header_index }
    }

    fn fit(&self) -> Fit {
        let mut fit = Fit { samples: 0, names: 0, numbers: 0 };
        for (index, row) in self.rows.iter().enumerate() {
            if self.is_split_at_padding(row) {
                continue;
            }
            fit.samples += usize::from(is_sample(row));
            fit.numbers += count_numbers(row);
            if self.header_index == Some(index) {
                fit.names = count_names(row);
            }
        }
        if fit.samples > 0 {
            fit.numbers = 0;
        }
        fit
    }

    /// Whether `row` was split at blanks that only pad another separator, as in `0 , 1 , 2`.
    fn is_split_at_padding(&self, row: &Row<'_>) -> bool {
        self.separator == Separator::Blanks
            && row.cells.iter().any(|cell| cell.text.ends_with([',', ';', '|']))
    }
}

/// The row above the data that names the most required columns. Of equals, it is the last.
fn find_named_header(rows: &[Row<'_>]) -> Option<usize> {
    let data_width = data_width(rows);
    let mut best: Option<usize> = None;
    let mut most_names = LEAST_NAMES;
    for (index, row) in rows.iter().enumerate() {
        // Until there is a whole header, a row like `origin,0,0,0` may be part of the title.
        let has_whole_header = most_names == REQUIRED.len();
        if is_sample(row) && (has_whole_header || count_numbers(row) == row.cells.len()) {
            break;
        }
        // NumPy and gnuplot write the header as a comment, but other comments may mention x and y
        // too. So a comment must be as wide as the data, and gives way to a header that is not one.
        let has_plain_header = best.is_some_and(|best| !rows[best].is_comment);
        if row.is_comment && (has_plain_header || data_width != Some(row.cells.len())) {
            continue;
        }
        let names = count_names(row);
        if names >= most_names {
            best = Some(index);
            most_names = names;
        }
    }
    best
}

/// The row just above the data, if it is as wide. Unknown names may be in any order, so such a file
/// must not be read as if it had no header.
fn find_header_by_shape(rows: &[Row<'_>]) -> Option<usize> {
    let index = rows.iter().position(could_be_data)?.checked_sub(1)?;
    let row = &rows[index];
    if row.is_comment || data_width(rows) != Some(row.cells.len()) {
        return None;
    }
    Some(index)
}

/// How many cells the first sample has.
fn data_width(rows: &[Row<'_>]) -> Option<usize> {
    let first_sample = rows.iter().find(|row| is_sample(row))?;
    Some(first_sample.cells.len())
}

/// How many of the required columns `row` names.
fn count_names(row: &Row<'_>) -> usize {
    let headings = row.cells.iter().filter_map(|cell| Heading::parse(cell.text));
    let named: Vec<Quantity> = headings.map(|heading| heading.quantity).collect();
    REQUIRED.iter().filter(|required| named.contains(required)).count()
}

fn count_numbers(row: &Row<'_>) -> usize {
    if row.is_comment {
        return 0;
    }
    row.cells.iter().filter(|cell| Number::parse(cell.text).is_some()).count()
}

/// Whether `row` has enough numbers for a time and a position.
fn is_sample(row: &Row<'_>) -> bool {
    count_numbers(row) >= REQUIRED.len()
}

/// Errs toward data, so that a damaged first row is reported and not taken for a title.
fn could_be_data(row: &Row<'_>) -> bool {
    if row.is_comment {
        return false;
    }
    let first_text = row.cells.iter().map(|cell| cell.text).find(|text| !text.is_empty()).unwrap_or_default();
    let starts_with_digit =
        first_text.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit());
    let is_mostly_numbers = 2 * count_numbers(row) > row.cells.len();
    starts_with_digit || is_mostly_numbers
}

/// Whether `row` is a line drawn under the header.
fn is_rule(row: &Row<'_>) -> bool {
    row.cells.iter().all(|cell| cell.text.chars().all(|c| "-=+: ".contains(c)))
}

/// Whether `row` is like `ms, m, m`.
fn is_units(row: &Row<'_>) -> bool {
    !row.is_comment && count_numbers(row) == 0 && row.cells.iter().any(|cell| is_time_unit(cell.text))
}

fn is_time_unit(text: &str) -> bool {
    /// This many bytes hold `[milliseconds]`. Longer cells are not worth splitting into words.
    const LONGEST: usize = 15;

    text.len() <= LONGEST && matches!(&words(text)[..], [word] if TimeUnit::parse(word).is_some())
}

fn no_data(source: &Source) -> Error {
    Diagnostic::new(format!("{} has no rows of numbers", source.name))
        .hint(format!("a track has rows of t,x,y or t,x,y,z, which start within its first {ROWS_SEEN} lines"))
        .into()
}
