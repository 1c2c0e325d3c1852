//! Text to rows of cells.
//!
//! The `csv` crate cannot do this. Runs of blanks, and comments that may be headers, could be built
//! around it. But it has two rules for quotes that no option changes, and version 1 of the format
//! has others:
//!
//! | Written | Here | In `csv` |
//! |---|---|---|
//! | `0, "a, b", 1, 2` | Four cells | Five, because a quote after a space is plain text |
//! | `0,1,2,"a`, which no quote closes | The quote is plain text | The rows below vanish into that cell, with no error |
//!
//! Nor can it be given a line at a time, since a quoted cell may hold line breaks. To repair its input,
//! one must first find where each quoted cell starts and ends, which is most of what this module does.

use std::ops::Range;

use super::row::{Cell, Row};

/// A row is not split further than this, so that one enormous line takes no memory.
pub(super) const MOST_COLUMNS: usize = 4096;

/// Reads rows one after another, and skips those that are empty.
pub(super) struct Splitter<'a> {
    text: &'a str,
    separator: Separator,
    /// The offset of the next byte to read.
    at: usize,
}

impl<'a> Splitter<'a> {
    /// Starts at the offset `start` in `text`.
    pub fn new(text: &'a str, separator: Separator, start: usize) -> Self {
        Self { text, separator, at: start }
    }

    /// Overwrites `row` with the next one, and says whether there was one. Unlike the iterator, it
    /// does not allocate for each row.
    pub fn read(&mut self, row: &mut Row<'a>) -> bool {
        let separator = self.separator;
        row.cells.clear();
        while row.cells.is_empty() {
            self.skip_while(|byte| is_line_end(byte) || separator.is_padding(byte));
            if self.at == self.text.len() {
                return false;
            }
            let start = self.at;
            row.is_comment = is_comment(&self.text[start..]);
            if row.is_comment {
                // The comment's mark is no part of its first cell.
                self.skip_while(|byte| b"#%/".contains(&byte));
            }
            self.read_cells(row);
            row.span = start..self.at;
        }
        true
    }

    fn read_cells(&mut self, row: &mut Row<'a>) {
        let is_split_at_blanks = self.separator == Separator::Blanks;
        while row.cells.len() <= MOST_COLUMNS {
            let cell = self.read_cell(row.is_comment);
            // `Time (s)` is one name, even where spaces separate.
            if is_split_at_blanks
                && cell.text.starts_with(['(', '['])
                && let Some(name) = row.cells.last_mut()
            {
                name.text = &self.text[name.start..cell.span().end];
            } else {
                row.cells.push(cell);
            }
            if self.text.as_bytes().get(self.at).is_none_or(|&byte| is_line_end(byte)) {
                break;
            }
            // Step over the separator.
            self.at += 1;
        }
        let written = row.cells.len();
        if written > MOST_COLUMNS {
            // The empty cells stay, so that the row is seen to be too wide.
            self.skip_while(|byte| !is_line_end(byte));
        } else {
            while row.cells.last().is_some_and(|cell| cell.text.is_empty()) {
                row.cells.pop();
            }
        }
        // Blanks at the end of a line do not write an empty cell, as a comma there does.
        row.width = if is_split_at_blanks { row.cells.len() } else { written };
    }

    /// Reads up to the next separator or line end that is not inside quotes.
    fn read_cell(&mut self, is_in_comment: bool) -> Cell<'a> {
        let separator = self.separator;
        self.skip_while(|byte| separator.is_padding(byte));
        let start = self.at;
        if !is_in_comment && let Some(closing_quote) = self.closing_quote() {
            self.at = closing_quote + 1;
            self.skip_while(|byte| !separator.ends_cell(byte));
            return self.trimmed(start + 1..closing_quote);
        }
        self.skip_while(|byte| !separator.ends_cell(byte));
        self.trimmed(start..self.at)
    }

    /// If a quoted cell starts here, the offset of its closing quote. That quote must be the last
    /// thing in the cell: otherwise the opening quote is plain text.
    fn closing_quote(&self) -> Option<usize> {
        let inside = self.text[self.at..].strip_prefix('"')?;
        let mut after = inside.split_once('"')?.1;
        // Two quotes in a row stand for one, and close nothing.
        while let Some(inside) = after.strip_prefix('"') {
            after = inside.split_once('"')?.1;
        }
        for byte in after.bytes() {
            if self.separator.ends_cell(byte) {
                break;
            }
            if !self.separator.is_padding(byte) {
                return None;
            }
        }
        Some(self.text.len() - after.len() - 1)
    }

    fn trimmed(&self, span: Range<usize>) -> Cell<'a> {
        // Pasted text has zero-width spaces, and files that were joined have byte-order marks inside.
        let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        let text = self.text[span.clone()].trim_start_matches(is_blank);
        Cell { start: span.end - text.len(), text: text.trim_end_matches(is_blank) }
    }

    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += rest.iter().position(|&byte| !is_skipped(byte)).unwrap_or(rest.len());
    }
}

impl<'a> Iterator for Splitter<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        let mut row = Row::default();
        if self.read(&mut row) { Some(row) } else { None }
    }
}

/// What stands between two cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Separator {
    /// One ASCII character, such as a comma.
    Byte(u8),
    /// Any run of spaces and tabs.
    Blanks,
}

impl Separator {
    /// Whether `byte` is ignored before a cell.
    fn is_padding(self, byte: u8) -> bool {
        matches!(byte, b' ' | b'\t') && self != Self::Byte(byte)
    }

    fn ends_cell(self, byte: u8) -> bool {
        let separates = match self {
            Self::Byte(separator) => byte == separator,
            Self::Blanks => matches!(byte, b' ' | b'\t'),
        };
        separates || is_line_end(byte)
    }
}

/// Whether `text` starts with a comment or a code fence.
fn is_comment(text: &str) -> bool {
    /// A spreadsheet writes these for a formula that failed. Their rows are reported, not skipped.
    const FAILED_CELLS: [&str; 6] = ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NAME?"];

    let is_marked = text.starts_with(['#', '%']) || text.starts_with("//") || text.starts_with("```");
    is_marked && !FAILED_CELLS.iter().any(|cell| text.starts_with(cell))
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
