//! A row of cells, which borrow from the file's text and know their places in it.

use std::ops::Range;

#[derive(Clone, Default)]
pub(super) struct Row<'a> {
    /// Where it is in the text, without its line end.
    pub span: Range<usize>,
    /// Its cells, without any empty ones at the end.
    pub cells: Vec<Cell<'a>>,
    /// How many cells are written, counting the empty ones at the end.
    pub width: usize,
    /// Whether it is a comment or a code fence. A comment is split too, since it may be the header.
    pub is_comment: bool,
}

impl<'a> Row<'a> {
    /// The cell in `column`, which is empty if the row ends before it.
    pub fn cell(&self, column: usize) -> Cell<'a> {
        self.cells.get(column).copied().unwrap_or(Cell { text: "", start: self.span.end })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    /// What it holds, without its quotes and padding.
    pub text: &'a str,
    /// The offset of `text` in the file's text.
    pub start: usize,
}

impl Cell<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}
