//! Text to rows of cells.
//!
//! A CSV library would not say where each cell is, split on runs of spaces, or see a quote after a
//! space, and it would let one stray quote swallow the rows below.

use std::ops::Range;

/// A row is not split further than this, so that one enormous line takes no memory.
pub(super) const MOST_COLUMNS: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Separator {
    Mark(u8),
    /// Any run of spaces and tabs.
    Blanks,
}

#[derive(Clone, Default)]
pub(super) struct Row<'a> {
    pub span: Range<usize>,
    /// Without the empty ones at the end.
    pub cells: Vec<Cell<'a>>,
    /// With them.
    pub width: usize,
    /// Whether it starts with `#`, `%` or `//`, which is not part of its first cell, or is a code fence.
    pub is_comment: bool,
}

impl<'a> Row<'a> {
    /// Past the last cell, an empty one.
    pub fn cell(&self, column: usize) -> Cell<'a> {
        self.cells.get(column).copied().unwrap_or(Cell { text: "", start: self.span.end })
    }
}

/// Without its quotes and padding.
#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub text: &'a str,
    start: usize,
}

impl Cell<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

pub(super) struct Rows<'a> {
    text: &'a str,
    separator: Separator,
    at: usize,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: Separator, start: usize) -> Self {
        Self { text, separator, at: start }
    }

    /// Fills `row` with the next that is not empty. Reusing one saves an allocation for each.
    pub fn read(&mut self, row: &mut Row<'a>) -> bool {
        row.cells.clear();
        while row.cells.is_empty() {
            self.skip(|rows, byte| is_line_end(byte) || rows.is_padding(byte));
            if self.at == self.text.len() {
                return false;
            }
            let start = self.at;
            row.is_comment = is_comment(&self.text[start..]);
            if row.is_comment {
                self.skip(|_, byte| b"#%/".contains(&byte));
            }
            self.split(row);
            row.span = start..self.at;
        }
        true
    }

    fn split(&mut self, row: &mut Row<'a>) {
        while row.cells.len() <= MOST_COLUMNS {
            let cell = self.cell(row.is_comment);
            match row.cells.last_mut() {
                // `Time (s)` is one name, even where spaces separate.
                Some(name) if self.separator == Separator::Blanks && cell.text.starts_with(['(', '[']) => {
                    name.text = &self.text[name.start..cell.span().end];
                }
                _ => row.cells.push(cell),
            }
            if self.text.as_bytes().get(self.at).is_none_or(|&byte| is_line_end(byte)) {
                break;
            }
            self.at += 1;
        }
        let written = row.cells.len();
        // What is left of a row that is too wide must not pass for empty.
        if row.cells.len() > MOST_COLUMNS {
            self.skip(|_, byte| !is_line_end(byte));
        } else {
            while row.cells.pop_if(|cell| cell.text.is_empty()).is_some() {}
        }
        row.width = if self.separator == Separator::Blanks { row.cells.len() } else { written };
    }

    fn cell(&mut self, in_comment: bool) -> Cell<'a> {
        self.skip(Self::is_padding);
        let start = self.at;
        let span = match self.closing_quote().filter(|_| !in_comment) {
            Some(close) => {
                self.at = close + 1;
                self.skip(|rows, byte| !rows.ends_cell(byte));
                start + 1..close
            }
            None => {
                self.skip(|rows, byte| !rows.ends_cell(byte));
                start..self.at
            }
        };
        let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        let text = self.text[span.clone()].trim_start_matches(is_blank);
        Cell { start: span.end - text.len(), text: text.trim_end_matches(is_blank) }
    }

    /// Where the quoted cell that starts here ends. A quote that nothing closes is plain text.
    fn closing_quote(&self) -> Option<usize> {
        let mut rest = self.text[self.at..].strip_prefix('"')?;
        loop {
            rest = rest.split_once('"')?.1;
            let Some(more) = rest.strip_prefix('"') else { break };
            rest = more;
        }
        let next = rest.bytes().find(|&byte| self.ends_cell(byte) || !self.is_padding(byte));
        next.is_none_or(|byte| self.ends_cell(byte)).then(|| self.text.len() - rest.len() - 1)
    }

    fn is_padding(&self, byte: u8) -> bool {
        matches!(byte, b' ' | b'\t') && self.separator != Separator::Mark(byte)
    }

    fn ends_cell(&self, byte: u8) -> bool {
        is_line_end(byte)
            || match self.separator {
                Separator::Mark(mark) => byte == mark,
                Separator::Blanks => self.is_padding(byte),
            }
    }

    fn skip(&mut self, wanted: impl Fn(&Self, u8) -> bool) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += rest.iter().position(|&byte| !wanted(self, byte)).unwrap_or(rest.len());
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        let mut row = Row::default();
        self.read(&mut row).then_some(row)
    }
}

fn is_comment(line: &str) -> bool {
    const FAILED_CELLS: [&str; 6] = ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NAME?"];
    matches!(line.as_bytes(), [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
        && !FAILED_CELLS.iter().any(|cell| line.starts_with(cell))
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
