//! Which columns hold the time and the position.

use super::heading::{Heading, Quantity};
use super::row::Row;
use super::table::{Header, Table};
use super::time_unit::TimeUnit;
use super::words::words;
use crate::diagnostic::{Diagnostic, Error};
use crate::motion::Axes;
use crate::text::counted;

/// Columns are counted from 0.
pub(super) struct Columns {
    pub time: TimeColumn,
    /// The columns of x and y, and of z if there is one.
    pub axes: Vec<usize>,
    /// How many columns the table has, with those that are not used.
    pub count: usize,
}

pub(super) struct TimeColumn {
    pub index: usize,
    /// `None` if the file does not state one.
    pub unit: Option<TimeUnit>,
}

impl Columns {
    /// Finds the columns by their names, or by their order if the table has no header.
    pub fn find(table: &Table<'_>) -> Result<Self, Error> {
        match &table.header {
            Some(header) => Self::by_name(table, header),
            None => Self::by_order(table),
        }
    }

    /// The index of the last column that is used.
    pub fn last_used(&self) -> usize {
        self.axes.iter().copied().fold(self.time.index, usize::max)
    }

    fn by_name(table: &Table<'_>, header: &Header<'_>) -> Result<Self, Error> {
        let headings = Headings::read(table, header);
        let time = headings.time();
        let axes = headings.axes();
        match (time, axes) {
            (Ok(time), Ok(axes)) => Ok(Self { time, axes, count: header.names.cells.len() }),
            (Err(mistake), Ok(_)) | (Ok(_), Err(mistake)) => Err(mistake.into()),
            (Err(of_time), Err(of_axes)) => Err(Error::from_iter([of_time, of_axes])),
        }
    }

    /// Rows must be `t,x,y` or `t,x,y,z`.
    fn by_order(table: &Table<'_>) -> Result<Self, Error> {
        let row = table.typical_row()?;
        let count = row.cells.len();
        if !(3..=4).contains(&count) {
            let message =
                format!("this row has {}, and no header names them", counted(count, "cell", "cells"));
            let hint = "without a header, a row is t,x,y or t,x,y,z; name the columns on a line above";
            return Err(table.place(row.span.clone()).error(message).hint(hint).into());
        }
        Ok(Self { time: TimeColumn { index: 0, unit: None }, axes: (1..count).collect(), count })
    }
}

/// What a header says of its columns.
struct Headings<'a> {
    table: &'a Table<'a>,
    names: &'a Row<'a>,
    candidates: Vec<Candidate>,
}

/// A column that is named as a time or a position.
struct Candidate {
    index: usize,
    heading: Heading,
}

impl<'a> Headings<'a> {
    fn read(table: &'a Table<'a>, header: &'a Header<'a>) -> Self {
        let mut candidates = Vec::new();
        for (index, name) in header.names.cells.iter().enumerate() {
            let Some(mut heading) = Heading::parse(name.text) else { continue };
            if heading.unit.is_none()
                && let Some(units) = &header.units
            {
                heading.unit = words(units.cell(index).text).pop();
            }
            candidates.push(Candidate { index, heading });
        }
        Self { table, names: &header.names, candidates }
    }

    fn time(&self) -> Result<TimeColumn, Diagnostic> {
        let Some(time) = self.best(Quantity::Time)? else {
            return Err(self.missing("the time").hint(
                "call it `t` for seconds, or `t_ms` for milliseconds; divide a count of frames by their rate",
            ));
        };
        let Some(word) = &time.heading.unit else {
            return Ok(TimeColumn { index: time.index, unit: None });
        };
        let Some(unit) = TimeUnit::parse(word) else {
            return Err(self
                .error_at(time, format!("`{word}` is not a unit of time"))
                .hint("give the time in `s`, `ms`, `us`, `ns`, `min` or `h`"));
        };
        Ok(TimeColumn { index: time.index, unit: Some(unit) })
    }

    /// The column of x decides whose position is read, and y and z must have the same owner.
    fn axes(&self) -> Result<Vec<usize>, Diagnostic> {
        const HINT: &str = "call the position's columns `x` and `y`, and `z` in 3D";

        let Some(x) = self.best(Quantity::Axis(0))? else {
            return Err(self.missing("x").hint(HINT));
        };
        let Some(y) = self.axis_beside(x, 1)? else {
            return Err(self.missing("y").hint(HINT));
        };
        match self.axis_beside(x, 2)? {
            Some(z) => Ok(vec![x.index, y.index, z.index]),
            None => Ok(vec![x.index, y.index]),
        }
    }

    /// The column of `axis` that has the owner of `x`. Any units that the two state must agree.
    fn axis_beside(&self, x: &Candidate, axis: usize) -> Result<Option<&Candidate>, Diagnostic> {
        let Some(found) = self.only(Quantity::Axis(axis), |owner| owner == x.heading.owner)? else {
            return Ok(None);
        };
        if let Some(unit) = &found.heading.unit
            && let Some(unit_of_x) = &x.heading.unit
            && unit != unit_of_x
        {
            let message = format!("{} is in `{unit}`, but x is in `{unit_of_x}`", Axes::NAMES[axis]);
            return Err(self.error_at(found, message).hint("give every axis in one unit"));
        }
        Ok(Some(found))
    }

    /// The column of `quantity`. A plain name wins, then the target's, and then anyone's.
    fn best(&self, quantity: Quantity) -> Result<Option<&Candidate>, Diagnostic> {
        for preferred in ["", "target"] {
            if let Some(found) = self.only(quantity, |owner| owner == preferred)? {
                return Ok(Some(found));
            }
        }
        self.only(quantity, |_| true)
    }

    /// The column of `quantity` whose owner is wanted. Two such columns are a mistake.
    fn only(
        &self,
        quantity: Quantity,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Option<&Candidate>, Diagnostic> {
        let mut found = self.candidates.iter().filter(|candidate| {
            candidate.heading.quantity == quantity && is_wanted(&candidate.heading.owner)
        });
        let Some(first) = found.next() else { return Ok(None) };
        let Some(second) = found.next() else { return Ok(Some(first)) };

        let first_name = self.names.cell(first.index).text;
        let second_name = self.names.cell(second.index).text;
        let message = format!("both `{first_name}` and `{second_name}` could be {}", quantity.in_words());
        let symbol = quantity.symbol();
        let hint = format!("call the one to use `{symbol}`, and the other something like `other_{symbol}`");
        Err(self.error_at(second, message).hint(hint))
    }

    fn missing(&self, what: &str) -> Diagnostic {
        self.table.place(self.names.span.clone()).error(format!("no column is named as {what}"))
    }

    fn error_at(&self, column: &Candidate, message: String) -> Diagnostic {
        self.table.place(self.names.cell(column.index).span()).error(message)
    }
}
