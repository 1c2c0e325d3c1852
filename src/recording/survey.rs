//! What the columns of a table look like. Only advice rests on this: it never decides how a file is read.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use glam::DVec3;

use super::columns::{Columns, index_of};
use super::instant::Instant;
use super::mapping::{Column, Filter};
use super::number::Number;
use super::row::Row;
use super::table::Table;
use super::words::find_name;
use crate::text::printable;

/// The rows in this many bytes are looked at, and this many of their columns.
pub(super) const BYTES_SURVEYED: usize = 1 << 20;
const COLUMNS_SURVEYED: usize = 32;

/// Rows, by what they have in one column.
type Groups<'rows, 'a> = BTreeMap<&'a str, Vec<&'rows Row<'a>>>;

pub(super) struct Survey<'a> {
    table: &'a Table<'a>,
    rows: Vec<Row<'a>>,
}

impl<'a> Survey<'a> {
    pub fn of(table: &'a Table<'a>) -> Self {
        let rows = table.rows().into_iter().flatten().take_while(|row| row.span.start < BYTES_SURVEYED);
        Self { table, rows: rows.filter(|row| !row.is_comment).collect() }
    }

    /// The same for those of its first rows that the filters keep, which is quick enough to do for every file.
    pub fn of_first_rows(table: &'a Table<'a>, columns: &Columns<'_>) -> Self {
        let rows = table.first_rows.iter().filter(|row| !row.is_comment && columns.keeps(row));
        Self { table, rows: rows.cloned().collect() }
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

    pub fn is_constant(&self, index: usize) -> bool {
        self.groups(index).len() == 1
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

    /// A filter that keeps the target that goes furthest, if some column sets several apart. The times of each must increase.
    /// If those of all together do too, the path through them all must be far longer than their own paths are.
    pub fn one_target(&self, columns: &Columns<'_>) -> Option<Filter> {
        /// The rows of one target, however they are divided, never make a path this many times shorter.
        const WOVEN: f64 = 3.0;
        let time = columns.time?;
        let increases = |rows: &[&Row<'_>]| {
            let times: Vec<Instant> =
                rows.iter().filter_map(|row| Instant::guessed(row.cell(time).text)).collect();
            times.windows(2).all(|pair| pair[1].seconds_since(pair[0]) > 0.0)
        };
        let all: Vec<&Row<'_>> = self.rows.iter().collect();
        let is_in_order = increases(&all);
        // In a file with no header, an id may have been taken for x.
        let is_free = |index: usize| {
            index != time && (self.table.header.is_none() || columns.used().all(|used| used != index))
        };
        let could_name =
            |&index: &usize| is_free(index) && (self.looks_like_id(index) || !self.has_numbers(index));
        let sets_apart = |(index, groups): &(usize, Groups<'_, '_>)| {
            let own_lengths = || groups.values().map(|rows| length(rows, columns, *index)).sum::<f64>();
            (2..self.rows.len()).contains(&groups.len())
                && groups.values().all(|rows| increases(rows))
                && (!is_in_order
                    || (2 * groups.len() <= all.len()
                        && length(&all, columns, *index) > WOVEN * own_lengths()))
        };
        let candidates = self.columns().filter(could_name).map(|index| (index, self.groups(index)));
        let (index, groups) = candidates.filter(sets_apart).min_by_key(|(_, groups)| groups.len())?;
        let merit = |rows: &[&Row<'_>]| (length(rows, columns, index), rows.len());
        let (value, _) = groups
            .iter()
            .max_by(|(_, a), (_, b)| merit(a).partial_cmp(&merit(b)).unwrap_or(Ordering::Equal))?;
        Some(Filter { column: self.column(index), value: value.to_string() })
    }

    /// The targets among which [`one_target`](Self::one_target) chose, each with its name if a column has one.
    pub fn targets(&self, chosen: &Filter) -> Option<String> {
        const MOST_LISTED: usize = 8;
        let id = index_of(self.table, &chosen.column).ok()?;
        let groups = self.groups(id);
        let is_name = |&index: &usize| {
            let is_same = |rows: &Vec<&Row<'_>>| {
                rows.iter().all(|row| row.cell(index).text == rows[0].cell(index).text)
            };
            index != id
                && !self.has_numbers(index)
                && !self.is_constant(index)
                && groups.values().all(is_same)
        };
        let name = self.columns().find(is_name);
        let listed = |(value, rows): (&&str, &Vec<&Row<'_>>)| match name {
            Some(name) => format!("{value:.40} ({:.40})", rows[0].cell(name).text),
            None => format!("{value:.40}"),
        };
        let list: Vec<String> = groups.iter().take(MOST_LISTED).map(listed).collect();
        let more = if groups.len() > MOST_LISTED { " and more" } else { "" };
        Some(printable(&format!("{}{more}; {:.40} goes furthest", list.join(", "), chosen.value)))
    }

    /// The rows that have each of a column's values.
    fn groups(&self, index: usize) -> Groups<'_, 'a> {
        let mut groups = Groups::new();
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

/// The length of the path through some rows, without the column of the `id`.
fn length(rows: &[&Row<'_>], columns: &Columns<'_>, id: usize) -> f64 {
    let point = |row: &&Row<'_>| {
        let coordinate = |column: Option<usize>| match column {
            Some(column) if column != id => Some(Number::parse(row.cell(column).text)?.value),
            _ => Some(0.0),
        };
        let [x, y, z] = columns.values.map(coordinate);
        Some(DVec3::new(x?, y?, z?))
    };
    let points: Vec<DVec3> = rows.iter().filter_map(point).collect();
    points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}
