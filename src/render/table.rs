//! Tables for people to read.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::text::printable;

const COLUMN_GAP: &str = "  ";

/// A table that is built a column at a time, each from the same rows. A column with only empty cells is
/// left out. It displays as aligned text.
#[derive(Default)]
pub(crate) struct Table {
    pub columns: Vec<Column>,
}

impl Table {
    /// Adds a column that is aligned to the left.
    pub fn add_text<Row>(&mut self, heading: &str, rows: &[Row], cell: impl Fn(&Row) -> String) {
        self.add(heading, Alignment::Left, rows.len(), &|row| cell(&rows[row]));
    }

    /// Adds a column that is aligned to the right.
    pub fn add_numbers<Row>(&mut self, heading: &str, rows: &[Row], cell: impl Fn(&Row) -> String) {
        self.add(heading, Alignment::Right, rows.len(), &|row| cell(&rows[row]));
    }

    /// This is not generic, so that it is compiled once, and not for each of some sixty columns.
    fn add(&mut self, heading: &str, alignment: Alignment, rows: usize, cell: &dyn Fn(usize) -> String) {
        let cells: Vec<String> = (0..rows).map(|row| printable(&cell(row))).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.columns.push(Column { heading: printable(heading), alignment, cells });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.columns.is_empty()
    }

    /// The number of rows below the headings.
    pub fn row_count(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    /// One line of text, in which each column's entry is padded to its width.
    fn line(&self, widths: &[usize], entry: impl Fn(&Column) -> &str) -> String {
        let mut line = String::new();
        for (column, width) in self.columns.iter().zip(widths) {
            let text = entry(column);
            let padding = " ".repeat(width - text.width());
            match column.alignment {
                Alignment::Left => line.extend([text, &padding, COLUMN_GAP]),
                Alignment::Right => line.extend([&padding, text, COLUMN_GAP]),
            }
        }
        line.truncate(line.trim_end().len());
        line
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return Ok(());
        }
        let widths: Vec<usize> = self.columns.iter().map(Column::width).collect();
        writeln!(f, "{}", self.line(&widths, |column| &column.heading))?;
        for row in 0..self.row_count() {
            writeln!(f, "{}", self.line(&widths, |column| &column.cells[row]))?;
        }
        Ok(())
    }
}

pub(crate) struct Column {
    pub heading: String,
    pub alignment: Alignment,
    /// One for each row, with no control characters.
    pub cells: Vec<String>,
}

impl Column {
    /// The width of the widest entry, in a terminal's columns.
    fn width(&self) -> usize {
        self.cells.iter().map(|cell| cell.width()).fold(self.heading.width(), usize::max)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Alignment {
    Left,
    Right,
}
