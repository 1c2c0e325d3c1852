//! Which columns hold the time and the values: as the mapping says, or else by their names or their order.

use glam::DVec3;

use super::heading::Quantity;
use super::instant::Instant;
use super::mapping::{Column, Content, Mapping, Pace, TimeSource};
use super::named::Headings;
use super::number::Number;
use super::refusal::{Need, Refusal};
use super::row::Row;
use super::table::Table;
use super::time_unit::TimeUnit;
use super::vocabulary::{COUNTS, RADIANS};
use super::words::{find_name, words};
use crate::diagnostic::{Diagnostic, nearest};
use crate::motion::Axes;
use crate::text::counted;

/// Columns are counted from 0.
pub(super) struct Columns<'a> {
    /// `None` if the time is the row's number.
    pub time: Option<usize>,
    /// `None` if neither the mapping nor the file states one.
    pub pace: Option<Pace>,
    pub values: [Option<usize>; 3],
    /// What brings each value from the unit that its heading states to ours.
    pub conversion: DVec3,
    filters: Vec<Wanted<'a>>,
}

/// What the cell in a column must equal.
struct Wanted<'a> {
    index: usize,
    text: &'a str,
    number: Option<Number<'a>>,
}

impl Wanted<'_> {
    fn is(&self, cell: &str) -> bool {
        let is_equal = |number: &Number<'_>| Number::parse(cell).is_some_and(|own| own.equals(number));
        cell == self.text || self.number.as_ref().is_some_and(is_equal)
    }
}

impl<'a> Columns<'a> {
    pub fn find(table: &Table<'a>, mapping: &'a Mapping) -> Result<Self, Refusal> {
        let mut filters = Vec::new();
        for filter in &mapping.filters {
            let index = index_of(table, &filter.column)?;
            filters.push(Wanted { index, text: &filter.value, number: Number::parse(&filter.value) });
        }
        let mut values = [None; 3];
        for (value, column) in values.iter_mut().zip(&mapping.values) {
            *value = column.as_ref().map(|column| index_of(table, column)).transpose()?;
        }
        let time = match &mapping.time {
            Some(TimeSource::Column(column)) => Some(index_of(table, column)?),
            Some(TimeSource::Row) | None => None,
        };
        let stated = Self { time, pace: mapping.pace, values, conversion: DVec3::ONE, filters };
        let columns = match &table.header {
            Some(header) => stated.by_name(&Headings::read(table, header), table, mapping)?,
            None => stated.by_order(table, mapping)?,
        };
        columns.check_distinct(table)?;
        Ok(columns)
    }

    /// The columns of the time and the values.
    pub fn used(&self) -> impl Iterator<Item = usize> {
        self.time.into_iter().chain(self.values.into_iter().flatten())
    }

    /// Whether a row passes every filter.
    pub fn keeps(&self, row: &Row<'_>) -> bool {
        self.filters.iter().all(|wanted| wanted.is(row.cell(wanted.index).text))
    }

    /// Whether a row would pass every filter, but that so many `missing` or `extra` cells may have moved its others.
    pub fn would_keep(&self, row: &Row<'_>, missing: usize, extra: usize) -> bool {
        self.filters.iter().all(|wanted| {
            // No cell comes before the first, to push it along.
            let last = if wanted.index == 0 { 0 } else { wanted.index + extra };
            let mut cells = row.cells.iter().take(last + 1).skip(wanted.index.saturating_sub(missing));
            cells.any(|cell| wanted.is(cell.text))
        })
    }

    /// How many cells a row needs to reach every filter's column.
    pub fn filtered_width(&self) -> usize {
        self.filters.iter().map(|wanted| wanted.index + 1).max().unwrap_or(0)
    }

    /// Whether the time of the table's first row is no date.
    pub fn starts_with_number(&self, table: &Table<'_>) -> bool {
        let first = table.first_rows.first().zip(self.time);
        first.is_none_or(|(row, time)| Instant::of_date(row.cell(time).text).is_none())
    }

    /// Fills in from the header what is not stated.
    fn by_name(
        mut self,
        headings: &Headings<'_>,
        table: &Table<'_>,
        mapping: &Mapping,
    ) -> Result<Self, Refusal> {
        match (self.name_time(headings, table, mapping), self.name_values(headings, mapping)) {
            (Ok(()), Ok(())) => Ok(self),
            (Err(refusal), Ok(())) | (Ok(()), Err(refusal)) => Err(refusal),
            (Err(of_time), Err(of_values)) => Err(of_time.and(of_values)),
        }
    }

    fn name_time(
        &mut self,
        headings: &Headings<'_>,
        table: &Table<'_>,
        mapping: &Mapping,
    ) -> Result<(), Refusal> {
        if mapping.time.is_none() {
            let frames = frame_column(table);
            let counts_frames = matches!(self.pace, Some(Pace::Rate(_)));
            self.time = match frames {
                Some(_) if counts_frames || headings.best(Quantity::Time)?.is_none() => frames,
                _ => Some(headings.required(Quantity::Time)?.index),
            };
        }
        let Some(time) = self.time else { return Ok(()) };
        if self.pace.is_some() {
            return Ok(());
        }
        if frame_column(table) == Some(time) || headings.unit(time).is_some_and(|unit| COUNTS.contains(unit))
        {
            let mistake = headings.error_at(time, "this counts frames, and their rate is not stated".into());
            return Err(Need::Rate.because(mistake.hint("give the key `rate`: the frames in a second")));
        }
        let Some(word) = headings.unit(time) else { return Ok(()) };
        let Some(unit) = TimeUnit::parse(word) else {
            let mistake = headings.error_at(time, format!("`{word}` is not a unit of time"));
            return Err(Need::TimeUnit.because(mistake.hint("give the key `time_unit`, or `rate`")));
        };
        self.pace = Some(Pace::Unit(unit));
        Ok(())
    }

    fn name_values(&mut self, headings: &Headings<'_>, mapping: &Mapping) -> Result<(), Refusal> {
        if mapping.content == Content::Aims {
            return self.name_aims(headings, mapping);
        }
        if self.values[0].is_none() {
            self.values = headings.values(mapping.content)?;
        }
        // A factor for each axis is how a scenario brings them to one unit.
        let unit_of = |axis: usize| Some((self.values[axis]?, headings.unit(self.values[axis]?)?));
        let Some((_, unit_of_x)) = unit_of(0) else { return Ok(()) };
        for axis in [1, 2] {
            if let Some((index, unit)) = unit_of(axis)
                && unit != unit_of_x
                && mapping.scale.len() < 2
            {
                let message = format!("{} is in `{unit}`, but x is in `{unit_of_x}`", Axes::NAMES[axis]);
                let hint = "give the key `scale` a factor for each axis";
                return Err(Need::Scale.because(headings.error_at(index, message).hint(hint)));
            }
        }
        Ok(())
    }

    /// Each has a key of its own. An angle in radians is converted, unless the mapping has a scale of its own.
    fn name_aims(&mut self, headings: &Headings<'_>, mapping: &Mapping) -> Result<(), Refusal> {
        let [pitch, yaw, speed] = &mut self.values;
        let first = match *pitch {
            Some(index) => index,
            None => *pitch.insert(headings.required(Quantity::Pitch)?.index),
        };
        if yaw.is_none() {
            *yaw = headings.beside(first, Quantity::Yaw)?;
        }
        if speed.is_none() {
            *speed = headings.beside(first, Quantity::Speed)?;
        }
        for angle in [0, 1] {
            let unit = self.values[angle].and_then(|index| headings.unit(index));
            if unit.is_some_and(|unit| RADIANS.contains(unit)) && mapping.scale.is_empty() {
                self.conversion[angle] = 1_f64.to_degrees();
            }
        }
        Ok(())
    }

    /// Fills in what is not stated from the columns that no key names: the time, and then the values.
    fn by_order(mut self, table: &Table<'_>, mapping: &Mapping) -> Result<Self, Refusal> {
        let row = table.typical_row()?;
        let count = row.cells.len();
        let taken: Vec<usize> = self.used().chain(self.filters.iter().map(|wanted| wanted.index)).collect();
        let mut free = (0..count).filter(|index| !taken.contains(index));
        let lacks_time = mapping.time.is_none();
        if lacks_time {
            self.time = free.next();
        }
        let free: Vec<usize> = free.collect();
        let lacks_values = self.values[0].is_none();
        let content = mapping.content;
        if (lacks_time && self.time.is_none())
            || (lacks_values && !content.bare_values().contains(&free.len()))
        {
            let message =
                format!("this row has {}, and no header names them", counted(count, "cell", "cells"));
            let hint = format!(
                "without a header, a row is {}; for any other, give the keys `time` and `{}`",
                content.bare_rows(),
                content.values()[0].key(),
            );
            return Err(Need::Columns.because(table.place(row.span.clone()).error(message).hint(hint)));
        }
        if lacks_values {
            let unset = self.values.iter_mut().filter(|value| value.is_none());
            unset.zip(free).for_each(|(value, index)| *value = Some(index));
        }
        Ok(self)
    }

    fn check_distinct(&self, table: &Table<'_>) -> Result<(), Refusal> {
        let used: Vec<usize> = self.used().collect();
        let Some((_, &twice)) = used.iter().enumerate().find(|(order, index)| used[..*order].contains(index))
        else {
            return Ok(());
        };
        let mistake = Diagnostic::new(format!("column {} of {} is used twice", twice + 1, table.name()));
        Err(Need::Columns.because(mistake.hint("columns are counted from 1")))
    }
}

/// The first column that is called `frame`, `tick` or the like.
pub(super) fn frame_column(table: &Table<'_>) -> Option<usize> {
    let counts = |name: &str| words(name).first().is_some_and(|word| COUNTS.contains(word));
    let is_time =
        |name: &str| table.search.heading(name).is_some() || words(name).iter().any(|word| word == "rate");
    table.header.as_ref()?.names.cells.iter().position(|name| counts(name.text) && !is_time(name.text))
}

pub(super) fn index_of(table: &Table<'_>, column: &Column) -> Result<usize, Refusal> {
    let header = table.header.as_ref().map(|header| &header.names);
    let shown = match header {
        Some(names) => names,
        None => table.typical_row()?,
    };
    let hint = match (column, header) {
        (Column::At(index), _) if *index < table.width() => return Ok(*index),
        (Column::At(_), _) => {
            format!("it has {}, counted from 1", counted(table.width(), "column", "columns"))
        }
        (Column::Named(_), None) => "it has no header that has this name: give the column's number".into(),
        (Column::Named(name), Some(names)) => {
            if let Some(index) = find_name(names, name) {
                return Ok(index);
            }
            let names: Vec<&str> = names.cells.iter().map(|cell| cell.text).collect();
            match nearest(name, &names) {
                Some(meant) => format!("did you mean \"{meant}\"?"),
                None => "write one of these names, or the column's number".into(),
            }
        }
    };
    let mistake = table.place(shown.span.clone()).error(format!("this file has no column {column}"));
    Err(Need::Columns.because(mistake.hint(hint)))
}
