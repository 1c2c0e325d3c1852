//! Which columns hold the time and the position.

use std::sync::Arc;

use super::heading::{Heading, Quantity, TimeUnit, words};
use super::rows::Row;
use crate::diagnostic::{Diagnostic, Error, Source};
use crate::motion::Axes;
use crate::text::counted;

pub(super) struct Columns {
    pub time: usize,
    /// `None` if the file does not state one.
    pub unit: Option<TimeUnit>,
    /// Two or three.
    pub axes: Vec<usize>,
    /// How many there are, with those that are not used.
    pub count: usize,
}

/// A column's index, and what its heading says.
type Named = (usize, Heading);

impl Columns {
    /// For a file with no header, whose `first` row must be `t,x,y` or `t,x,y,z`.
    pub fn in_order(source: &Arc<Source>, first: &Row<'_>) -> Result<Self, Error> {
        let count = first.cells.len();
        if !(3..=4).contains(&count) {
            let message =
                format!("this row has {}, and no header names them", counted(count, "cell", "cells"));
            let hint = "without a header, a row is t,x,y or t,x,y,z; name the columns on a line above";
            return Err(source.place(first.span.clone()).error(message).hint(hint).into());
        }
        Ok(Self { time: 0, unit: None, axes: (1..count).collect(), count })
    }

    /// Reads the names in `header`, and any row of `units` below it.
    pub fn named(source: &Arc<Source>, header: &Row<'_>, units: Option<&Row<'_>>) -> Result<Self, Error> {
        let heading = |column: usize| {
            let mut heading = Heading::parse(header.cells[column].text)?;
            let below = units.and_then(|units| words(units.cells.get(column)?.text).pop());
            heading.unit = heading.unit.or(below);
            Some((column, heading))
        };
        let named: Vec<Named> = (0..header.cells.len()).filter_map(heading).collect();
        let header = Header { source, row: header, named: &named };
        match (header.time(), header.axes()) {
            (Ok((time, unit)), Ok(axes)) => Ok(Self { time, unit, axes, count: header.row.cells.len() }),
            (time, axes) => Err(time.err().into_iter().chain(axes.err()).collect()),
        }
    }
}

struct Header<'a> {
    source: &'a Arc<Source>,
    row: &'a Row<'a>,
    named: &'a [Named],
}

impl Header<'_> {
    fn time(&self) -> Result<(usize, Option<TimeUnit>), Diagnostic> {
        let hint =
            "call it `t` for seconds, or `t_ms` for milliseconds; divide a count of frames by their rate";
        let (column, heading) =
            self.best(Quantity::Time)?.ok_or_else(|| self.lacks("the time").hint(hint))?;
        let known = |unit: &String| {
            TimeUnit::parse(unit).ok_or_else(|| {
                self.error(*column, format!("`{unit}` is not a unit of time"))
                    .hint("give the time in `s`, `ms`, `us`, `ns`, `min` or `h`")
            })
        };
        Ok((*column, heading.unit.as_ref().map(known).transpose()?))
    }

    /// x decides whose position it is, and y and z follow.
    fn axes(&self) -> Result<Vec<usize>, Diagnostic> {
        let lacks =
            |axis: &str| self.lacks(axis).hint("call the position's columns `x` and `y`, and `z` in 3D");
        let (first, x) = self.best(Quantity::Axis(0))?.ok_or_else(|| lacks("x"))?;
        let mut axes = vec![*first];
        for axis in 1..3 {
            let found = self.only(Quantity::Axis(axis), |heading| heading.owner == x.owner)?;
            let Some((column, heading)) = found else { break };
            if let Some((own, other)) = heading.unit.as_ref().zip(x.unit.as_ref()).filter(|(a, b)| a != b) {
                let message = format!("{} is in `{own}`, but x is in `{other}`", Axes::NAMES[axis]);
                return Err(self.error(*column, message).hint("give every axis in one unit"));
            }
            axes.push(*column);
        }
        if axes.len() < 2 { Err(lacks("y")) } else { Ok(axes) }
    }

    /// A plain name wins, and then the target's.
    fn best(&self, quantity: Quantity) -> Result<Option<&Named>, Diagnostic> {
        for owner in ["", "target"] {
            if let Some(found) = self.only(quantity, |heading| heading.owner == owner)? {
                return Ok(Some(found));
            }
        }
        self.only(quantity, |_| true)
    }

    fn only(
        &self,
        quantity: Quantity,
        wanted: impl Fn(&Heading) -> bool,
    ) -> Result<Option<&Named>, Diagnostic> {
        let mut found =
            self.named.iter().filter(|(_, heading)| heading.quantity == quantity && wanted(heading));
        let (first, second) = (found.next(), found.next());
        let Some(((one, _), (other, _))) = first.zip(second) else { return Ok(first) };
        let (what, name) = match quantity {
            Quantity::Time => ("the time", "t"),
            Quantity::Axis(axis) => (Axes::NAMES[axis], Axes::NAMES[axis]),
        };
        let [a, b] = [one, other].map(|&column| self.row.cells[column].text);
        Err(self
            .error(*other, format!("both `{a}` and `{b}` could be {what}"))
            .hint(format!("call the one to use `{name}`, and the other something like `other_{name}`")))
    }

    fn lacks(&self, what: &str) -> Diagnostic {
        self.source.place(self.row.span.clone()).error(format!("no column is named as {what}"))
    }

    fn error(&self, column: usize, message: String) -> Diagnostic {
        self.source.place(self.row.cells[column].span()).error(message)
    }
}
