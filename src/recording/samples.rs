//! Rows of data to times and points.

use glam::DVec3;

use super::columns::Columns;
use super::decimal_marks::DecimalMarks;
use super::heading::Quantity;
use super::number::Number;
use super::row::{Cell, Row};
use super::splitter::{MOST_COLUMNS, Separator};
use super::table::Table;
use super::time_unit::TimeUnit;
use crate::diagnostic::{Diagnostic, Error, MOST_REPORTED};
use crate::input::LARGEST;
use crate::text::counted;

/// Times are subtracted exactly, as whole numbers of a unit with this many decimals of a second.
const DECIMALS: i32 = 18;
/// As seconds since 1970 this is thousands of years away, so such a time is in some smaller unit.
const SUSPICIOUS_TIME: f64 = 1e11;
/// A mistake that runs through the file is shown this many times, which leaves room for others.
const MOST_OF_A_KIND: usize = 4;

/// Where the target was, and when. There is at least one sample.
pub(super) struct Samples {
    /// Seconds since the first row, increasing.
    pub times: Vec<f64>,
    /// The position at each time.
    pub points: Vec<DVec3>,
}

impl Samples {
    /// Reads every row of `table`, and reports the mistakes of several rows together.
    pub fn read(table: &Table<'_>, columns: &Columns) -> Result<Self, Error> {
        let mut rows = table.rows()?;
        let mut reader = Reader::new(table, columns);
        let mut mistakes: Vec<Diagnostic> = Vec::new();
        let mut bad_rows = 0;
        let mut row = Row::default();
        while bad_rows <= MOST_REPORTED && rows.read(&mut row) {
            if row.is_comment {
                continue;
            }
            if let Err(mistake) = reader.add(&row) {
                bad_rows += 1;
                // Mistakes of one kind share their hint.
                if mistakes.iter().filter(|earlier| earlier.hint == mistake.hint).count() < MOST_OF_A_KIND {
                    mistakes.push(mistake);
                }
            }
        }
        if let Err(mistake) = reader.check_decimal_marks() {
            mistakes.push(mistake);
        }
        Error::unless_empty(mistakes)?;
        Ok(reader.samples)
    }
}

/// The samples so far, and what is needed to judge the next row.
struct Reader<'a> {
    table: &'a Table<'a>,
    columns: &'a Columns,
    /// How many cells a row needs.
    least_width: usize,
    samples: Samples,
    /// The first row's time, as a whole number with `DECIMALS` decimals.
    origin: Option<i128>,
    /// The last sample's time, as it is written.
    previous_time: &'a str,
    decimal_marks: DecimalMarks<'a>,
}

impl<'a> Reader<'a> {
    fn new(table: &'a Table<'a>, columns: &'a Columns) -> Self {
        // Notes at the end of a row may be left out. But if a number follows the columns that are
        // used, it could slide into the place of a missing cell, so then every cell is needed.
        let first_unused = columns.last_used() + 1;
        let number_follows =
            table.first_rows.iter().any(|row| Number::parse(row.cell(first_unused).text).is_some());
        // Lists that grow by doubling could take twice the memory.
        let capacity = table.estimated_rows();
        Self {
            table,
            columns,
            least_width: if number_follows { columns.count } else { first_unused },
            samples: Samples { times: Vec::with_capacity(capacity), points: Vec::with_capacity(capacity) },
            origin: None,
            previous_time: "",
            decimal_marks: DecimalMarks::default(),
        }
    }

    fn add(&mut self, row: &Row<'a>) -> Result<(), Diagnostic> {
        self.check_width(row)?;
        let time_cell = row.cell(self.columns.time.index);
        let time = self.time(time_cell)?;
        let point = self.point(row)?;

        let is_repeat =
            self.samples.times.last() == Some(&time) && self.samples.points.last() == Some(&point);
        if is_repeat {
            return Ok(());
        }
        // Even a row that is out of order is kept, so that the next is judged against its neighbour.
        let order = self.check_order(time, time_cell);
        self.samples.times.push(time);
        self.samples.points.push(point);
        self.previous_time = time_cell.text;
        order
    }

    fn check_width(&self, row: &Row<'_>) -> Result<(), Diagnostic> {
        let count = row.cells.len();
        let expected = self.columns.count;
        if count > MOST_COLUMNS {
            let place = self.table.place(row.span.clone());
            return Err(place
                .error("this row is over the limit of 4,096 columns")
                .hint("keep t, x, y and z"));
        }
        let is_short = row.width < self.least_width;
        if !is_short && count <= expected {
            return Ok(());
        }
        let hint = if is_short {
            "fill in the missing cell, or remove the row; a comment starts with #"
        } else if self.table.separator == Separator::Byte(b',') {
            "name every column; with decimal commas, separate the cells with semicolons"
        } else {
            "name every column, and put quotes around a cell that holds the separator"
        };
        let message = format!("this row has {}, not {expected}", counted(count, "cell", "cells"));
        Err(self.table.place(row.span.clone()).error(message).hint(hint))
    }

    /// Checks that `time`, which was read from `cell`, is later than the last sample's.
    fn check_order(&self, time: f64, cell: Cell<'_>) -> Result<(), Diagnostic> {
        let Some(&last) = self.samples.times.last() else { return Ok(()) };
        if time == last {
            return Err(self
                .error_at(cell, format!("the target is in two places at time {}", cell.text))
                .hint("keep one target's rows, and write times with enough digits to tell them apart"));
        }
        if time < last {
            return Err(self
                .error_at(cell, format!("time runs backwards, from {} to {}", self.previous_time, cell.text))
                .hint("sort the rows by time, and keep one recording in a file"));
        }
        Ok(())
    }

    fn check_decimal_marks(&self) -> Result<(), Diagnostic> {
        let Some(cell) = self.decimal_marks.unresolved() else { return Ok(()) };
        let as_thousands = cell.text.replace([',', '.'], "");
        let as_decimals = cell.text.replace(',', ".");
        Err(self
            .error_at(cell, format!("`{}` could be {as_thousands} or {as_decimals}", cell.text))
            .hint("save the file without separators of thousands, and with decimal points"))
    }

    /// The time in `cell`, in seconds since the first row.
    fn time(&mut self, cell: Cell<'a>) -> Result<f64, Diagnostic> {
        let number = self.number(cell, Quantity::Time)?;
        let stated_unit = self.columns.time.unit;
        if stated_unit.is_none() && number.value.abs() >= SUSPICIOUS_TIME {
            return Err(self
                .error_at(cell, "this time is too large to be seconds, and no unit is stated")
                .hint("in the header, call its column `t_ms`, `t_us` or `t_ns`, or `t_s` if it is seconds"));
        }
        let seconds = self.seconds_since_origin(&number, stated_unit.unwrap_or(TimeUnit::SECOND));
        match seconds {
            Some(seconds) if seconds.abs() <= LARGEST => Ok(seconds),
            _ => Err(self
                .error_at(cell, "this time is over the limit of 1e18 seconds")
                .hint("count from the start of the recording")),
        }
    }

    /// The first time that is given becomes the origin. `None` is an overflow.
    fn seconds_since_origin(&mut self, time: &Number<'_>, unit: TimeUnit) -> Option<f64> {
        let exact = time.scaled(DECIMALS + unit.power)?;
        let origin = *self.origin.get_or_insert(exact);
        let elapsed = exact.checked_sub(origin)?;
        Some(elapsed as f64 / 10_f64.powi(DECIMALS) * unit.factor)
    }

    fn point(&mut self, row: &Row<'a>) -> Result<DVec3, Diagnostic> {
        let mut point = DVec3::ZERO;
        for (axis, &column) in self.columns.axes.iter().enumerate() {
            let cell = row.cell(column);
            let coordinate = self.number(cell, Quantity::Axis(axis))?.value;
            if coordinate.abs() > LARGEST {
                return Err(self.error_at(cell, "this is over the limit of 1e18").hint("use a larger unit"));
            }
            point[axis] = coordinate;
        }
        Ok(point)
    }

    fn number(&mut self, cell: Cell<'a>, quantity: Quantity) -> Result<Number<'a>, Diagnostic> {
        let Some(number) = Number::parse(cell.text) else {
            return Err(self.not_a_number(cell, quantity));
        };
        self.decimal_marks.record(&number, cell);
        Ok(number)
    }

    fn not_a_number(&self, cell: Cell<'_>, quantity: Quantity) -> Diagnostic {
        /// This many characters of a cell are enough to know it by.
        const MOST_QUOTED: usize = 40;

        let what = quantity.in_words();
        let text = cell.text;
        if text.is_empty() {
            return self
                .error_at(cell, format!("{what} is missing"))
                .hint("fill in the cell, or remove the row");
        }
        let is_date = text.starts_with(|c: char| c.is_ascii_digit()) && text.contains([':', '/', '-']);
        let hint = if quantity == Quantity::Time && is_date {
            "write the time as one number, like seconds since the start, and not as a date or a clock"
        } else {
            "write a plain number like 12.5, or remove the row; a comment starts with #"
        };
        self.error_at(cell, format!("{what} is `{text:.MOST_QUOTED$}`, which is not a number")).hint(hint)
    }

    fn error_at(&self, cell: Cell<'_>, message: impl Into<String>) -> Diagnostic {
        self.table.place(cell.span()).error(message)
    }
}
