//! A page as a grid of small cells, which tell roughly where something is drawn.

use std::ops::Range;

use kurbo::{Point, Rect, Size};

/// Cells are this many pixels wide, or wider on a page that would need more than the most along a side.
const LEAST_SIDE: f64 = 3.0;
const MOST_ALONG_A_SIDE: f64 = 600.0;
/// The number of cells in a [`Strip`].
const STRIP: usize = u64::BITS as usize;

pub(super) struct Cells {
    /// The leftmost strip of each row from the top down, then the next strip of each, and so on.
    strips: Vec<Strip>,
    /// The width and the height of a cell, in pixels.
    pub side: f64,
    columns: usize,
    rows: usize,
}

/// What is drawn in a cell. Where there are both, only the solid counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    /// A label may lie over it, but needs an outline there.
    Faint,
    Solid,
}

/// How much of an area has something drawn in it.
pub(super) struct Coverage {
    /// The number of solid cells.
    pub occupied: usize,
    pub has_faint: bool,
    pub cells: usize,
}

/// Neighbours in a row, each as one bit. Every place that a label tries covers hundreds of cells, but few strips.
#[derive(Clone, Copy, Default)]
struct Strip {
    solid: u64,
    faint: u64,
}

/// The same cells of some strips that lie one under another.
struct Patch {
    strips: Range<usize>,
    bits: u64,
}

impl Cells {
    pub fn new(page: Size) -> Self {
        let side = (page.max_side() / MOST_ALONG_A_SIDE).max(LEAST_SIDE);
        let columns = (page.width / side) as usize + 1;
        let rows = (page.height / side) as usize + 1;
        Self { strips: vec![Strip::default(); columns.div_ceil(STRIP) * rows], side, columns, rows }
    }

    /// Puts something in every cell that an area touches.
    pub fn fill(&mut self, area: Rect, content: Content) {
        for Patch { strips, bits } in self.patches(area) {
            for strip in &mut self.strips[strips] {
                strip.put(bits, content);
            }
        }
    }

    /// The same for a point, with less work, since lines are filled a point at a time.
    pub fn fill_at(&mut self, Point { x, y }: Point, content: Content) {
        let column = (x / self.side) as u32 as usize;
        let row = (y / self.side) as u32 as usize;
        if x >= 0.0 && y >= 0.0 && column < self.columns && row < self.rows {
            self.strips[column / STRIP * self.rows + row].put(1 << (column % STRIP), content);
        }
    }

    pub fn coverage(&self, area: Rect) -> Coverage {
        let mut coverage = Coverage { occupied: 0, has_faint: false, cells: 0 };
        for Patch { strips, bits } in self.patches(area) {
            coverage.cells += strips.len() * bits.count_ones() as usize;
            for strip in &self.strips[strips] {
                coverage.occupied += (strip.solid & bits).count_ones() as usize;
                coverage.has_faint |= strip.faint & !strip.solid & bits != 0;
            }
        }
        coverage
    }

    /// The cells that an area touches.
    fn patches(&self, area: Rect) -> impl Iterator<Item = Patch> + use<> {
        let across = self.span(area.x0, area.x1, self.columns);
        let down = self.span(area.y0, area.y1, self.rows);
        let rows = self.rows;
        (across.start / STRIP..across.end.div_ceil(STRIP)).map(move |index| {
            let left_out_before = across.start.saturating_sub(index * STRIP);
            let left_out_after = ((index + 1) * STRIP).saturating_sub(across.end);
            Patch {
                strips: index * rows + down.start..index * rows + down.end,
                bits: (u64::MAX << left_out_before) & (u64::MAX >> left_out_after),
            }
        })
    }

    /// Those of `count` columns or rows that the pixels from `low` to `high` touch.
    fn span(&self, low: f64, high: f64, count: usize) -> Range<usize> {
        let end = ((high / self.side + 1.0) as u32 as usize).min(count);
        ((low / self.side) as u32 as usize).min(end)..end
    }
}

impl Strip {
    fn put(&mut self, bits: u64, content: Content) {
        match content {
            Content::Faint => self.faint |= bits,
            Content::Solid => self.solid |= bits,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It has 201 columns and 34 rows, and strips meet at 192, 384 and 576 px.
    const PAGE: Size = Size::new(600.0, 100.0);

    #[test]
    fn cells_are_counted_across_the_ends_of_strips() {
        let mut cells = Cells::new(PAGE);
        // Columns 60 to 133 of rows 3 to 6.
        cells.fill(Rect::new(181.0, 10.0, 400.0, 20.0), Content::Solid);
        // Columns 63 to 166 of rows 5 to 10.
        let coverage = cells.coverage(Rect::new(190.0, 16.0, 500.0, 31.0));
        assert_eq!((coverage.occupied, coverage.cells), (71 * 2, 104 * 6));
    }

    #[test]
    fn a_faint_cell_counts_only_until_it_is_solid() {
        let mut cells = Cells::new(PAGE);
        cells.fill_at(Point::new(193.0, 10.0), Content::Faint);
        assert!(cells.coverage(PAGE.to_rect()).has_faint);
        cells.fill(Rect::new(192.5, 9.5, 194.5, 11.5), Content::Solid);
        assert!(!cells.coverage(PAGE.to_rect()).has_faint);
    }

    #[test]
    fn what_is_off_the_page_touches_no_cell() {
        let mut cells = Cells::new(PAGE);
        cells.fill(Rect::new(-1e30, -1e30, 1e30, 1e30), Content::Solid);
        assert_eq!(cells.coverage(PAGE.to_rect()).occupied, 201 * 34);
        for far in [-1e30, -4.0, 700.0, 1e30, f64::NAN] {
            assert_eq!(cells.coverage(Rect::new(far, 0.0, far, 50.0)).cells, 0);
            assert_eq!(cells.coverage(Rect::new(0.0, far, 50.0, far)).cells, 0);
        }
    }
}
