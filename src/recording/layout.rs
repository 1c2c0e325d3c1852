//! How a file is laid out, judged from its first rows: the separator, the header, and where the data start.

use std::sync::Arc;

use super::columns::Columns;
use super::heading::{Heading, Quantity, TimeUnit, words};
use super::number::Number;
use super::rows::{Row, Rows, Separator};
use crate::diagnostic::{Diagnostic, Error, Source};

/// The data must start within this many rows, and this many bytes.
const ROWS_SEEN: usize = 200;
const BYTES_SEEN: usize = 1 << 20;

/// Of two that fit equally, the later wins. Commas are first since they may be decimal marks.
const SEPARATORS: [Separator; 5] = [
    Separator::Mark(b','),
    Separator::Blanks,
    Separator::Mark(b'|'),
    Separator::Mark(b';'),
    Separator::Mark(b'\t'),
];

pub(super) struct Layout {
    pub separator: Separator,
    pub columns: Columns,
    /// How many cells a row needs. Notes at its end may be left out, but a number there could slide
    /// into the place of a missing cell.
    pub least_cells: usize,
    /// The offset of the first row of data.
    pub start: usize,
}

impl Layout {
    pub fn of(source: &Arc<Source>) -> Result<Self, Error> {
        let top = &source.text[..source.text.floor_char_boundary(BYTES_SEEN)];
        let samples = SEPARATORS.into_iter().map(|separator| Sample::new(top, separator));
        let sample = samples.max_by_key(Sample::fit).ok_or_else(|| no_data(source))?;
        let rows = &sample.rows[..];
        let (columns, data) = match sample.header {
            Some(at) => {
                let below = &rows[at + 1..];
                let trim =
                    below.iter().take_while(|row| row.is_comment || is_rule(row) || is_units(row)).count();
                let units = below[..trim].iter().find(|row| is_units(row));
                (Columns::named(source, &rows[at], units)?, &below[trim..])
            }
            None => {
                let data = &rows[rows.iter().position(could_be_data).ok_or_else(|| no_data(source))?..];
                // The first row may be the one with a cell missing.
                let typical = data.iter().find(|row| is_sample(row)).unwrap_or(&data[0]);
                (Columns::in_order(source, typical)?, data)
            }
        };
        let used = columns.axes.iter().fold(columns.time, |last, &column| last.max(column)) + 1;
        let is_number = |row: &Row<'_>| Number::parse(row.cell(used).text).is_some();
        Ok(Self {
            separator: sample.separator,
            least_cells: if data.iter().any(is_number) { columns.count } else { used },
            start: data.first().ok_or_else(|| no_data(source))?.span.start,
            columns,
        })
    }
}

/// The first rows, as one separator would split them.
struct Sample<'a> {
    separator: Separator,
    rows: Vec<Row<'a>>,
    header: Option<usize>,
}

impl<'a> Sample<'a> {
    fn new(text: &'a str, separator: Separator) -> Self {
        let rows: Vec<Row<'a>> = Rows::new(text, separator, 0).take(ROWS_SEEN).collect();
        Self { header: find_header(&rows), separator, rows }
    }

    fn fit(&self) -> (usize, usize, usize) {
        // In `0 , 1 , 2` the spaces only pad.
        let is_split = |row: &&Row<'_>| {
            self.separator != Separator::Blanks
                || !row.cells.iter().any(|cell| cell.text.ends_with([',', ';', '|']))
        };
        let rows = || self.rows.iter().filter(is_split);
        let samples = rows().filter(|row| is_sample(row)).count();
        let named = self.header.map(|at| &self.rows[at]).filter(is_split).map_or(0, names);
        // A file with no whole sample is refused, and this only picks the most telling message.
        (samples, named, if samples == 0 { rows().map(numbers).sum() } else { 0 })
    }
}

/// The row above the data that names the most columns.
fn find_header(rows: &[Row<'_>]) -> Option<usize> {
    let (mut best, mut most) = (None, 2);
    let width = rows.iter().find(|row| is_sample(row)).map(|row| row.cells.len());
    for (at, row) in rows.iter().enumerate() {
        // Until there is a header, a row like `origin,0,0,0` may be part of the title.
        if is_sample(row) && (most == 3 || numbers(row) == row.cells.len()) {
            break;
        }
        // NumPy and gnuplot write the header as a comment. Other comments may mention x and y too.
        let is_free = best.is_none_or(|best: usize| rows[best].is_comment);
        let count =
            if !row.is_comment || (is_free && width == Some(row.cells.len())) { names(row) } else { 0 };
        if count >= most {
            (best, most) = (Some(at), count);
        }
    }
    // Names that mean nothing here are still a header, and may be in any order.
    best.or_else(|| {
        let above = rows.iter().position(could_be_data)?.checked_sub(1)?;
        (!rows[above].is_comment && width == Some(rows[above].cells.len())).then_some(above)
    })
}

/// How many of the time, x and y it names.
fn names(row: &Row<'_>) -> usize {
    let named: Vec<Quantity> =
        row.cells.iter().filter_map(|cell| Some(Heading::parse(cell.text)?.quantity)).collect();
    [Quantity::Time, Quantity::Axis(0), Quantity::Axis(1)]
        .iter()
        .filter(|wanted| named.contains(wanted))
        .count()
}

fn numbers(row: &Row<'_>) -> usize {
    if row.is_comment {
        0
    } else {
        row.cells.iter().filter(|cell| Number::parse(cell.text).is_some()).count()
    }
}

fn is_sample(row: &Row<'_>) -> bool {
    numbers(row) >= 3
}

/// Errs toward data, so that a damaged first row is reported and not taken for a title.
fn could_be_data(row: &Row<'_>) -> bool {
    let is_numeric =
        |text: &str| text.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit());
    let first = row.cells.iter().find(|cell| !cell.text.is_empty());
    !row.is_comment && (first.is_some_and(|cell| is_numeric(cell.text)) || 2 * numbers(row) > row.cells.len())
}

/// A line drawn under the header.
fn is_rule(row: &Row<'_>) -> bool {
    row.cells.iter().all(|cell| cell.text.chars().all(|c| "-=+: ".contains(c)))
}

/// A row like `ms, m, m` under the header.
fn is_units(row: &Row<'_>) -> bool {
    let is_time_unit =
        |text: &str| text.len() < 16 && matches!(&words(text)[..], [word] if TimeUnit::parse(word).is_some());
    !row.is_comment && numbers(row) == 0 && row.cells.iter().any(|cell| is_time_unit(cell.text))
}

fn no_data(source: &Source) -> Error {
    Diagnostic::new(format!("{} has no rows of numbers", source.name))
        .hint(format!("a track has rows of t,x,y or t,x,y,z, which start within its first {ROWS_SEEN} lines"))
        .into()
}
