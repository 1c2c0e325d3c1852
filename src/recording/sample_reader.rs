//! One row of data to a time and its values.

use glam::DVec3;

use super::columns::Columns;
use super::decimal_marks::DecimalMarks;
use super::heading::Quantity;
use super::instant::Instant;
use super::mapping::{Mapping, Pace};
use super::number::Number;
use super::refusal::{Need, Refusal};
use super::row::{Cell, Row};
use super::splitter::{MOST_COLUMNS, Separator};
use super::table::{ROWS_SEEN, Table};
use super::time_unit::TimeUnit;
use crate::diagnostic::Diagnostic;
use crate::input::LARGEST;
use crate::text::counted;

/// As seconds since 1970 this is thousands of years away, so such a time is in some smaller unit.
const SUSPICIOUS_TIME: f64 = 1e11;

/// Reads the rows that the filters keep.
pub(super) struct SampleReader<'a> {
    table: &'a Table<'a>,
    columns: &'a Columns<'a>,
    mapping: &'a Mapping,
    /// How many cells a row needs, and how many it may have.
    least_width: usize,
    most_width: usize,
    factors: DVec3,
    offsets: DVec3,
    decimal_marks: DecimalMarks<'a>,
}

impl<'a> SampleReader<'a> {
    pub fn new(
        table: &'a Table<'a>,
        columns: &'a Columns<'a>,
        mapping: &'a Mapping,
    ) -> Result<Self, Refusal> {
        let first_rows: Vec<Row<'a>> =
            table.rows()?.filter(|row| !row.is_comment && columns.keeps(row)).take(ROWS_SEEN).collect();
        let most_width = match &table.header {
            Some(header) => header.names.cells.len(),
            None => first_rows
                .iter()
                .find(|row| table.search.is_sample(row))
                .map_or(table.width(), |row| row.cells.len()),
        };
        // Notes at the end of a row may be left out. But if a number follows the columns that are
        // used, it could slide into the place of a missing cell, so then every cell is needed.
        let first_unused = columns.used().max().map_or(0, |last| last + 1);
        let is_followed = |row: &Row<'_>| Number::parse(row.cell(first_unused).text).is_some();
        // The rows that the filters keep may all come after the table's first.
        let early_rows = if mapping.filters.is_empty() { &table.first_rows } else { &first_rows };
        // A header may name more columns than any row has.
        let widest = first_rows.iter().map(|row| row.width).max().unwrap_or(most_width);
        let least_width =
            if early_rows.iter().any(is_followed) { most_width.min(widest) } else { first_unused };
        Ok(Self {
            table,
            columns,
            mapping,
            least_width,
            most_width,
            factors: mapping.factors() * columns.conversion,
            offsets: mapping.offsets(),
            decimal_marks: DecimalMarks::default(),
        })
    }

    /// `order` is how many rows the filters have kept before this one.
    pub fn read(&mut self, row: &Row<'a>, order: usize) -> Result<(Instant, DVec3), Refusal> {
        self.check_width(row).map_err(|mistake| Need::SkipRows.because(mistake))?;
        Ok((self.time(row, order)?, self.values(row)?))
    }

    /// Whether a row that the filters leave out may be one of theirs, with a missing or an extra cell.
    pub fn is_shifted(&self, row: &Row<'_>) -> bool {
        let missing = self.least_width.max(self.columns.filtered_width()).saturating_sub(row.width);
        let extra = row.cells.len().saturating_sub(self.most_width);
        missing + extra > 0 && self.columns.would_keep(row, missing, extra)
    }

    /// Refuses a number that the whole file has left open to two readings.
    pub fn check_decimal_marks(&self) -> Result<(), Refusal> {
        let Some(cell) = self.decimal_marks.unresolved() else { return Ok(()) };
        let as_thousands = cell.text.replace([',', '.'], "");
        let as_decimals = cell.text.replace(',', ".");
        let mistake =
            self.error_at(cell, format!("`{}` could be {as_thousands} or {as_decimals}", cell.text));
        Err(Need::Decimal
            .because(mistake.hint("give the key `decimal` the file's decimal mark: \".\" or \",\"")))
    }

    fn check_width(&self, row: &Row<'_>) -> Result<(), Diagnostic> {
        let count = row.cells.len();
        if count > MOST_COLUMNS {
            let place = self.table.place(row.span.clone());
            return Err(place
                .error("this row is over the limit of 4,096 columns")
                .hint("keep t, x, y and z"));
        }
        let is_short = row.width < self.least_width;
        if !is_short && count <= self.most_width {
            return Ok(());
        }
        let hint = if is_short {
            "fill in the missing cell, or remove the row; a comment starts with #"
        } else if self.table.separator == Separator::Byte(b',') {
            "name every column; with decimal commas, separate the cells with semicolons"
        } else {
            "name every column, and put quotes around a cell that holds the separator"
        };
        let message = format!("this row has {}, not {}", counted(count, "cell", "cells"), self.most_width);
        Err(self.table.place(row.span.clone()).error(message).hint(hint))
    }

    fn time(&mut self, row: &Row<'a>, order: usize) -> Result<Instant, Refusal> {
        let pace = self.columns.pace.unwrap_or(Pace::Unit(TimeUnit::SECOND));
        let Some(column) = self.columns.time else {
            return Instant::of_row(order, pace).ok_or_else(|| self.too_late(row.cell(0)));
        };
        let cell = row.cell(column);
        let Some(number) = self.number(cell) else {
            let date = Instant::of_date(cell.text).ok_or_else(|| self.not_a_number(cell, Quantity::Time))?;
            if matches!(self.mapping.pace, Some(pace) if pace != Pace::Unit(TimeUnit::SECOND)) {
                let mistake = self.error_at(cell, "this is a date, and needs no unit");
                return Err(mistake.hint("remove the key `time_unit` or `rate`").into());
            }
            return Ok(date);
        };
        if self.columns.pace.is_none() && number.value.abs() >= SUSPICIOUS_TIME {
            let mistake = self.error_at(cell, "this time is too large to be seconds, and no unit is stated");
            return Err(Need::TimeUnit
                .because(mistake.hint("give the key `time_unit`: \"s\", \"ms\", \"us\" or \"ns\"")));
        }
        Instant::of_number(&number, pace).ok_or_else(|| self.too_late(cell))
    }

    pub fn too_late(&self, cell: Cell<'_>) -> Refusal {
        let mistake = self.error_at(cell, "this time is over the limit of 1e18 seconds");
        Need::SkipRows.because(mistake.hint("count from the start of the recording"))
    }

    fn values(&mut self, row: &Row<'a>) -> Result<DVec3, Refusal> {
        let mut values = self.offsets;
        for (order, quantity) in self.mapping.content.values().into_iter().enumerate() {
            let Some(column) = self.columns.values[order] else { continue };
            let cell = row.cell(column);
            let number = self.number(cell).ok_or_else(|| self.not_a_number(cell, quantity))?;
            values[order] += number.value * self.factors[order];
            if values[order].abs() > LARGEST {
                let mistake = self.error_at(cell, "this is over the limit of 1e18");
                return Err(Need::SkipRows.because(mistake.hint("use a larger unit")));
            }
        }
        Ok(values)
    }

    fn number(&mut self, cell: Cell<'a>) -> Option<Number<'a>> {
        let number = Number::parse(cell.text)?;
        match self.mapping.decimal {
            Some(mark) => number.with_decimal(mark),
            None => {
                self.decimal_marks.record(&number, cell);
                Some(number)
            }
        }
    }

    fn not_a_number(&self, cell: Cell<'_>, quantity: Quantity) -> Refusal {
        /// This many characters of a cell are enough to know it by.
        const MOST_QUOTED: usize = 40;

        let what = quantity.in_words();
        let text = cell.text;
        if text.is_empty() {
            let mistake = self.error_at(cell, format!("{what} is missing"));
            return Need::SkipRows.because(mistake.hint("fill in the cell, or remove the row"));
        }
        let is_date = text.starts_with(|c: char| c.is_ascii_digit()) && text.contains([':', '/', '-']);
        let hint = if quantity == Quantity::Time && is_date {
            "write a date like 2024-05-01 12:30:01.5, or a time of day like 12:30:01.5"
        } else {
            "write a plain number like 12.5, or remove the row; a comment starts with #"
        };
        let message = format!("{what} is `{text:.MOST_QUOTED$}`, which is not a number");
        Need::SkipRows.because(self.error_at(cell, message).hint(hint))
    }

    fn error_at(&self, cell: Cell<'_>, message: impl Into<String>) -> Diagnostic {
        self.table.place(cell.span()).error(message)
    }
}
