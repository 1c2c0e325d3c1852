//! Rows of data to times and points.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;

use super::heading::TimeUnit;
use super::layout::Layout;
use super::number::{Mark, Number};
use super::rows::{MOST_COLUMNS, Row, Rows, Separator};
use crate::diagnostic::{Diagnostic, Error, MOST_REPORTED, Source};
use crate::input::LARGEST;
use crate::motion::Axes;
use crate::text::counted;

/// Times are subtracted as whole numbers of 10 to the minus this seconds.
const DECIMALS: i32 = 18;
/// As seconds since 1970 this is thousands of years away, so it is in some smaller unit.
const SUSPICIOUS_TIME: f64 = 1e11;
/// A mistake that runs through the file is shown this many times.
const MOST_OF_A_KIND: usize = 4;

/// Times that increase from 0, and a point for each.
pub(super) fn read(source: &Arc<Source>, layout: &Layout) -> Result<(Vec<f64>, Vec<DVec3>), Error> {
    // Growing by doubling could take twice the memory. No large file has shorter rows than this.
    let expected = source.text.bytes().filter(|&byte| byte == b'\n').count().min(source.text.len() / 10) + 1;
    let mut reader = Reader {
        source,
        layout,
        times: Vec::with_capacity(expected),
        points: Vec::with_capacity(expected),
        origin: None,
        previous: "",
        marks: Default::default(),
    };
    let (mut rows, mut row) = (Rows::new(&source.text, layout.separator, layout.start), Row::default());
    let (mut errors, mut bad_rows) = (Vec::<Diagnostic>::new(), 0);
    while bad_rows <= MOST_REPORTED && rows.read(&mut row) {
        if !row.is_comment
            && let Err(error) = reader.add(&row)
        {
            bad_rows += 1;
            if errors.iter().filter(|other| other.hint == error.hint).count() < MOST_OF_A_KIND {
                errors.push(error);
            }
        }
    }
    errors.extend(reader.doubt());
    Error::unless_empty(errors)?;
    Ok((reader.times, reader.points))
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    layout: &'a Layout,
    times: Vec<f64>,
    points: Vec<DVec3>,
    /// The first row's time.
    origin: Option<i128>,
    /// The last row's time, as written.
    previous: &'a str,
    /// For the point and the comma.
    marks: [Usage; 2],
}

/// How a file has used a mark so far.
#[derive(Default)]
struct Usage {
    is_decimal: bool,
    first_doubt: Option<Range<usize>>,
}

impl<'a> Reader<'a> {
    fn add(&mut self, row: &Row<'a>) -> Result<(), Diagnostic> {
        self.check_width(row)?;
        let columns = &self.layout.columns;
        let (time, cell) = (self.time(row)?, row.cell(columns.time));
        let mut point = DVec3::ZERO;
        for (axis, &column) in columns.axes.iter().enumerate() {
            point[axis] = self.number(row, column, Axes::NAMES[axis])?.value;
            if point[axis].abs() > LARGEST {
                let place = self.source.place(row.cell(column).span());
                return Err(place.error("this is over the limit of 1e18").hint("use a larger unit"));
            }
        }
        let last = self.times.last().copied().unwrap_or(f64::NEG_INFINITY);
        if time == last && self.points.last() == Some(&point) {
            return Ok(());
        }
        // Even a row that is out of order is kept, so that the next is judged against its neighbour.
        self.times.push(time);
        self.points.push(point);
        let previous = std::mem::replace(&mut self.previous, cell.text);
        let (message, hint) = if time > last {
            return Ok(());
        } else if time == last {
            (
                format!("the target is in two places at time {}", cell.text),
                "keep one target's rows, and write times with enough digits to tell them apart",
            )
        } else {
            (
                format!("time runs backwards, from {previous} to {}", cell.text),
                "sort the rows by time, and keep one recording in a file",
            )
        };
        Err(self.source.place(cell.span()).error(message).hint(hint))
    }

    fn check_width(&self, row: &Row<'_>) -> Result<(), Diagnostic> {
        let (count, expected) = (row.cells.len(), self.layout.columns.count);
        let place = || self.source.place(row.span.clone());
        let hint = if count > MOST_COLUMNS {
            return Err(place()
                .error("this row is over the limit of 4,096 columns")
                .hint("keep t, x, y and z"));
        } else if row.width < self.layout.least_cells {
            "fill in the missing cell, or remove the row; a comment starts with #"
        } else if count <= expected {
            return Ok(());
        } else if self.layout.separator == Separator::Mark(b',') {
            "name every column; with decimal commas, separate the cells with semicolons"
        } else {
            "name every column, and put quotes around a cell that holds the separator"
        };
        let message = format!("this row has {}, not {expected}", counted(count, "cell", "cells"));
        Err(place().error(message).hint(hint))
    }

    /// In seconds since the first row.
    fn time(&mut self, row: &Row<'a>) -> Result<f64, Diagnostic> {
        let (column, stated) = (self.layout.columns.time, self.layout.columns.unit);
        let number = self.number(row, column, "the time")?;
        let place = || self.source.place(row.cell(column).span());
        if stated.is_none() && number.value.abs() >= SUSPICIOUS_TIME {
            return Err(place()
                .error("this time is too large to be seconds, and no unit is stated")
                .hint("in the header, call its column `t_ms`, `t_us` or `t_ns`, or `t_s` if it is seconds"));
        }
        let unit = stated.unwrap_or(TimeUnit::SECOND);
        let since = number
            .scaled(DECIMALS + unit.power)
            .and_then(|time| time.checked_sub(*self.origin.get_or_insert(time)))
            .map(|since| since as f64 / 10_f64.powi(DECIMALS) * unit.factor);
        since.filter(|since| since.abs() <= LARGEST).ok_or_else(|| {
            place()
                .error("this time is over the limit of 1e18 seconds")
                .hint("count from the start of the recording")
        })
    }

    fn number(&mut self, row: &Row<'a>, column: usize, what: &str) -> Result<Number<'a>, Diagnostic> {
        let cell = row.cell(column);
        let Some(number) = Number::parse(cell.text) else {
            let place = self.source.place(cell.span());
            let is_date =
                cell.text.starts_with(|c: char| c.is_ascii_digit()) && cell.text.contains([':', '/', '-']);
            let hint = if column == self.layout.columns.time && is_date {
                "write the time as one number, like seconds since the start, and not as a date or a clock"
            } else {
                "write a plain number like 12.5, or remove the row; a comment starts with #"
            };
            return Err(match cell.text {
                "" => place.error(format!("{what} is missing")).hint("fill in the cell, or remove the row"),
                text => place.error(format!("{what} is `{text:.40}`, which is not a number")).hint(hint),
            });
        };
        if let Some(mark) = number.mark {
            let usage = &mut self.marks[mark as usize];
            if number.is_doubtful {
                usage.first_doubt.get_or_insert(cell.span());
            } else {
                usage.is_decimal = true;
            }
        }
        Ok(number)
    }

    /// `1,250` and `1.250` are read as one and a quarter, which the rest of the file must bear out.
    fn doubt(&self) -> Option<Diagnostic> {
        let [point, comma] = [Mark::Point, Mark::Comma].map(|mark| &self.marks[mark as usize]);
        let comma_doubt = comma.first_doubt.clone().filter(|_| point.is_decimal || !comma.is_decimal);
        let place =
            self.source.place(comma_doubt.or(point.first_doubt.clone().filter(|_| comma.is_decimal))?);
        let text = place.text();
        let (whole, fraction) = (text.replace([',', '.'], ""), text.replace(',', "."));
        let message = format!("`{text}` could be {whole} or {fraction}");
        Some(
            place
                .error(message)
                .hint("save the file without separators of thousands, and with decimal points"),
        )
    }
}
