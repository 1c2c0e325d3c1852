//! What the top of a file is searched for, and so which rows look like a header or like data.

use super::heading::{Heading, Quantity};
use super::instant::Instant;
use super::mapping::{Column, Content, Mapping};
use super::number::Number;
use super::row::Row;
use super::words::find_name;

/// A row that names only one of the required columns may be a title, like `Time trial`.
pub(super) const LEAST_NAMES: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub mapping: &'a Mapping,
    pub rules: Rules,
}

/// A track that the narrow rules can read must keep its meaning, so the wide ones are only for the rest.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rules {
    /// Those of the first release.
    Narrow,
    /// Dates are numbers, `tx` is x, a unit can rule a column out, and a header may be longer than its rows.
    Wide,
}

impl Search<'_> {
    pub fn heading(&self, text: &str) -> Option<Heading> {
        match (self.mapping.content, self.rules) {
            (Content::Positions, Rules::Narrow) => Heading::parse(text),
            (Content::Positions, Rules::Wide) => Heading::parse_widely(text),
            (Content::Aims, _) => Heading::parse_of_log(text),
        }
    }

    /// What every such file has a column for.
    pub fn required(&self) -> Vec<Quantity> {
        let content = self.mapping.content;
        [Quantity::Time]
            .into_iter()
            .chain(content.values().into_iter().take(content.least_values()))
            .collect()
    }

    /// How many of the required columns `row` names. A name that the mapping gives is enough by itself.
    pub fn count_names(&self, row: &Row<'_>) -> usize {
        let named: Vec<Quantity> = self.quantities(row).flatten().collect();
        let is_there =
            |column: &&Column| matches!(column, Column::Named(name) if find_name(row, name).is_some());
        let usual = self.required().iter().filter(|required| named.contains(required)).count();
        usual + LEAST_NAMES * self.mapping.columns().filter(is_there).count()
    }

    /// Whether a comment can be the header of rows of this `width`. Prose may mention x and y too, so one that is
    /// longer must have the required names side by side.
    pub fn comment_fits(&self, comment: &Row<'_>, width: usize) -> bool {
        if self.rules == Rules::Narrow || comment.cells.len() <= width {
            return comment.cells.len() == width;
        }
        let required: Vec<Option<Quantity>> = self.required().into_iter().map(Some).collect();
        let named: Vec<Option<Quantity>> = self.quantities(comment).take(width).collect();
        named.starts_with(&required)
    }

    pub fn count_numbers(&self, row: &Row<'_>) -> usize {
        if row.is_comment {
            return 0;
        }
        let is_date = |text: &str| self.rules == Rules::Wide && Instant::of_date(text).is_some();
        row.cells.iter().filter(|cell| Number::parse(cell.text).is_some() || is_date(cell.text)).count()
    }

    /// Whether `row` has enough numbers for a time and its values.
    pub fn is_sample(&self, row: &Row<'_>) -> bool {
        self.count_numbers(row) >= self.mapping.least_numbers()
    }

    /// Errs toward data, so that a damaged first row is reported and not taken for a title.
    pub fn could_be_data(&self, row: &Row<'_>) -> bool {
        if row.is_comment {
            return false;
        }
        let first_text =
            row.cells.iter().map(|cell| cell.text).find(|text| !text.is_empty()).unwrap_or_default();
        let starts_with_digit =
            first_text.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit());
        let is_mostly_numbers = 2 * self.count_numbers(row) > row.cells.len();
        starts_with_digit || is_mostly_numbers || (self.rules == Rules::Wide && self.is_sample(row))
    }

    fn quantities(&self, row: &Row<'_>) -> impl Iterator<Item = Option<Quantity>> {
        row.cells.iter().map(|cell| self.heading(cell.text).map(|heading| heading.quantity))
    }
}
