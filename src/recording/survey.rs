//! What the columns of a table look like. Only advice rests on this: it never decides how a file is read.

use std::collections::HashMap;

use super::instant::Instant;
use super::mapping::{Column, Filter};
use super::number::Number;
use super::row::Row;
use super::table::Table;
use super::words::{find_name, words};

/// The rows in this many bytes are looked at, and this many of their columns.
pub(super) const BYTES_SURVEYED: usize = 1 << 20;
const COLUMNS_SURVEYED: usize = 32;

pub(super) struct Survey<'a> {
    table: &'a Table<'a>,
    rows: Vec<Row<'a>>,
}

impl<'a> Survey<'a> {
    pub fn of(table: &'a Table<'a>) -> Self {
        let rows = table.rows().into_iter().flatten().take_while(|row| row.span.start < BYTES_SURVEYED);
        Self { table, rows: rows.filter(|row| !row.is_comment).collect() }
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> + use<> {
        0..self.table.width().min(COLUMNS_SURVEYED)
    }

    /// How a scenario would best name a column.
    pub fn column(&self, index: usize) -> Column {
        let names = self.table.header.as_ref().map(|header| &header.names);
        let name = names.map_or("", |names| names.cell(index).text);
        let is_usable = name.contains(char::is_alphabetic)
            && !name.contains(char::is_control)
            && !name.eq_ignore_ascii_case("row");
        if is_usable && names.and_then(|names| find_name(names, name)) == Some(index) {
            Column::Named(name.into())
        } else {
            Column::At(index)
        }
    }

    /// Whether most of a column's cells are numbers.
    pub fn has_numbers(&self, index: usize) -> bool {
        2 * self.numbers(index).count() > self.rows.len()
    }

    /// Whether a column seldom falls, and ends higher than it starts.
    pub fn could_be_time(&self, index: usize) -> bool {
        /// One row in so many may be out of order.
        const ROWS_TO_A_FALL: usize = 20;
        let times: Vec<Instant> = self.cells(index).filter_map(Instant::guessed).collect();
        let steps = || times.windows(2).map(|pair| pair[1].seconds_since(pair[0]));
        let falls = steps().filter(|&step| step < 0.0).count();
        2 * times.len() > self.rows.len()
            && falls * ROWS_TO_A_FALL <= times.len()
            && (times.len() == 1 || steps().any(|step| step > 0.0))
    }

    /// The greatest size of a column's numbers.
    pub fn largest(&self, index: usize) -> f64 {
        self.numbers(index).map(f64::abs).fold(0.0, f64::max)
    }

    /// Whether a column has only whole numbers, which recur as names do.
    pub fn looks_like_id(&self, index: usize) -> bool {
        self.has_whole_numbers(index) && 2 * self.groups(index).len() <= self.rows.len()
    }

    pub fn has_whole_numbers(&self, index: usize) -> bool {
        self.has_numbers(index) && self.numbers(index).all(|number| number.fract() == 0.0)
    }

    /// A filter that keeps the longest of several recordings, if some column sets them apart so that the `time` of
    /// each increases.
    pub fn one_recording(&self, time: usize) -> Option<Filter> {
        let increases = |rows: &Vec<&Row<'_>>| {
            let times: Vec<Instant> =
                rows.iter().filter_map(|row| Instant::guessed(row.cell(time).text)).collect();
            times.windows(2).all(|pair| pair[1].seconds_since(pair[0]) > 0.0)
        };
        let is_axis = |index: usize| {
            let name = self.table.header.as_ref().map_or("", |header| header.names.cell(index).text);
            words(name).iter().any(|word| matches!(word.as_str(), "x" | "y" | "z"))
        };
        let could_name = |&index: &usize| {
            index != time && !is_axis(index) && (self.looks_like_id(index) || !self.has_numbers(index))
        };
        let (index, groups) = self
            .columns()
            .filter(could_name)
            .map(|index| (index, self.groups(index)))
            .filter(|(_, groups)| {
                groups.len() > 1 && groups.len() < self.rows.len() && groups.values().all(increases)
            })
            .min_by_key(|(_, groups)| groups.len())?;
        // Of equal ones, the first in the file is taken.
        let (value, _) =
            groups.iter().max_by_key(|(_, rows)| (rows.len(), usize::MAX - rows[0].span.start))?;
        Some(Filter { column: self.column(index), value: value.to_string() })
    }

    /// The rows that have each of a column's values.
    fn groups(&self, index: usize) -> HashMap<&'a str, Vec<&Row<'a>>> {
        let mut groups: HashMap<_, Vec<_>> = HashMap::new();
        for row in &self.rows {
            groups.entry(row.cell(index).text).or_default().push(row);
        }
        groups
    }

    fn cells(&self, index: usize) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(move |row| row.cell(index).text)
    }

    fn numbers(&self, index: usize) -> impl Iterator<Item = f64> {
        self.cells(index).filter_map(|cell| Some(Number::parse(cell)?.value))
    }
}
