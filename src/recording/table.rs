//! The table in a file, judged from its first rows: the separator, the header, and where the data start.

use std::ops::Range;
use std::sync::Arc;

use super::refusal::Refusal;
use super::row::Row;
use super::search::{LEAST_NAMES, Search};
use super::splitter::{Separator, Splitter};
use super::time_unit::TimeUnit;
use super::vocabulary::LENGTH_UNITS;
use super::words::words;
use crate::diagnostic::{Diagnostic, Place, Source};

/// The data must start within this many rows, so that trying every separator costs little.
pub(super) const ROWS_SEEN: usize = 200;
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

pub(super) struct Table<'a> {
    source: &'a Arc<Source>,
    pub search: Search<'a>,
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
    pub fn find(source: &'a Arc<Source>, search: Search<'a>) -> Result<Self, Refusal> {
        let top = &source.text[..source.text.floor_char_boundary(BYTES_SEEN)];
        let readings = SEPARATORS.into_iter().map(|separator| Reading::new(top, separator, search));
        let reading = readings.max_by_key(Reading::fit).ok_or_else(|| no_data(source, search))?;
        let separator = reading.separator;
        let rows = reading.rows;

        let Some(header_index) = reading.header_index else {
            let first_rows = rows.into_iter().skip_while(|row| !search.could_be_data(row)).collect();
            return Ok(Self { source, search, separator, header: None, first_rows });
        };
        let below = &rows[header_index + 1..];
        let belongs_to_header = |row: &&Row<'_>| row.is_comment || is_rule(row) || is_units(row, search);
        let (rest_of_header, data) = below.split_at(below.iter().take_while(belongs_to_header).count());
        let header = Header {
            names: rows[header_index].clone(),
            units: rest_of_header.iter().find(|row| is_units(row, search)).cloned(),
        };
        Ok(Self { source, search, separator, header: Some(header), first_rows: data.to_vec() })
    }

    /// Every row from the first row of data to the end of the file.
    pub fn rows(&self) -> Result<Splitter<'a>, Refusal> {
        Ok(Splitter::new(&self.source.text, self.separator, self.first_row()?.span.start))
    }

    /// An early row of data that is whole, if there is one: the very first may lack a cell.
    pub fn typical_row(&self) -> Result<&Row<'a>, Refusal> {
        match self.first_rows.iter().find(|row| self.search.is_sample(row)) {
            Some(row) => Ok(row),
            None => self.first_row(),
        }
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// How many columns its header names, or else its first rows have.
    pub fn width(&self) -> usize {
        match &self.header {
            Some(header) => header.names.cells.len(),
            None => self
                .first_rows
                .iter()
                .filter(|row| !row.is_comment)
                .map(|row| row.cells.len())
                .max()
                .unwrap_or(0),
        }
    }

    /// About how many rows there are, for reserving memory.
    pub fn estimated_rows(&self) -> usize {
        /// The rows of a large file are no shorter than this, so empty lines reserve little.
        const LEAST_ROW_BYTES: usize = 10;

        self.line_ends().min(self.source.text.len() / LEAST_ROW_BYTES) + 1
    }

    pub fn line_ends(&self) -> usize {
        self.source.text.bytes().filter(|&byte| byte == b'\n').count()
    }

    /// The place of a row or a cell, for a message.
    pub fn place(&self, span: Range<usize>) -> Place {
        self.source.place(span)
    }

    fn first_row(&self) -> Result<&Row<'a>, Refusal> {
        self.first_rows.first().ok_or_else(|| no_data(self.source, self.search))
    }
}

/// The first rows of a file, as one separator splits them.
struct Reading<'a> {
    search: Search<'a>,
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
    fn new(text: &'a str, separator: Separator, search: Search<'a>) -> Self {
        let rows: Vec<Row<'a>> = Splitter::new(text, separator, 0).take(ROWS_SEEN).collect();
        let header_index = find_named_header(&rows, search).or_else(|| find_header_by_shape(&rows, search));
        Self { search, separator, rows, header_index }
    }

    fn fit(&self) -> Fit {
        let mut fit = Fit { samples: 0, names: 0, numbers: 0 };
        for (index, row) in self.rows.iter().enumerate() {
            if self.is_split_at_padding(row) {
                continue;
            }
            fit.samples += usize::from(self.search.is_sample(row));
            fit.numbers += self.search.count_numbers(row);
            if self.header_index == Some(index) {
                fit.names = self.search.count_names(row);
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
fn find_named_header(rows: &[Row<'_>], search: Search<'_>) -> Option<usize> {
    let data_width = data_width(rows, search);
    let mut best: Option<usize> = None;
    let mut most_names = LEAST_NAMES;
    for (index, row) in rows.iter().enumerate() {
        // Until there is a whole header, a row like `origin,0,0,0` may be part of the title.
        let has_whole_header = best.is_some() && most_names >= search.required().len();
        if search.is_sample(row) && (has_whole_header || search.count_numbers(row) == row.cells.len()) {
            break;
        }
        // NumPy and gnuplot write the header as a comment, but other comments may mention x and y
        // too. So a comment must fit the data, and gives way to a header that is not one.
        let has_plain_header = best.is_some_and(|best| !rows[best].is_comment);
        if row.is_comment
            && (has_plain_header || !data_width.is_some_and(|width| search.comment_fits(row, width)))
        {
            continue;
        }
        let names = search.count_names(row);
        if names >= most_names {
            best = Some(index);
            most_names = names;
        }
    }
    best
}

/// The row just above the data, if it is as wide. Unknown names may be in any order, so such a file
/// must not be read as if it had no header.
fn find_header_by_shape(rows: &[Row<'_>], search: Search<'_>) -> Option<usize> {
    let index = rows.iter().position(|row| search.could_be_data(row))?.checked_sub(1)?;
    let row = &rows[index];
    if row.is_comment || data_width(rows, search) != Some(row.cells.len()) {
        return None;
    }
    Some(index)
}

/// How many cells the first sample has.
fn data_width(rows: &[Row<'_>], search: Search<'_>) -> Option<usize> {
    let first_sample = rows.iter().find(|row| search.is_sample(row))?;
    Some(first_sample.cells.len())
}

/// Whether `row` is a line drawn under the header.
fn is_rule(row: &Row<'_>) -> bool {
    row.cells.iter().all(|cell| cell.text.chars().all(|c| "-=+: ".contains(c)))
}

/// Whether `row` is like `ms, m, m` or `, mm, mm`.
fn is_units(row: &Row<'_>, search: Search<'_>) -> bool {
    !row.is_comment
        && search.count_numbers(row) == 0
        && (row.cells.iter().any(|cell| is_time_unit(cell.text))
            || row.cells.iter().all(|cell| cell.text.is_empty() || LENGTH_UNITS.contains(cell.text)))
}

fn is_time_unit(text: &str) -> bool {
    /// This many bytes hold `[milliseconds]`. Longer cells are not worth splitting into words.
    const LONGEST: usize = 15;

    text.len() <= LONGEST && matches!(&words(text)[..], [word] if TimeUnit::parse(word).is_some())
}

fn no_data(source: &Source, search: Search<'_>) -> Refusal {
    let content = search.mapping.content;
    Diagnostic::new(format!("{} has no rows of numbers", source.name))
        .hint(format!(
            "a {} has rows of {}, which start within its first {ROWS_SEEN} lines",
            content.key(),
            content.bare_rows()
        ))
        .into()
}
