//! Some still nodes as pixels, kept without the empty space between them.

use kurbo::Rect;

use super::grid::Grid;
use super::pixel::{Pixel, TRANSPARENT, composite};

/// A frame's pixels are taken in blocks of this many, in order. Testing a block at once is several times quicker
/// than testing its pixels, and keeps few empty ones.
pub(super) const BLOCK: usize = 8;

#[derive(Default)]
pub(super) struct Sprite {
    /// The blocks of a frame that are not empty, in order.
    blocks: Vec<Block>,
}

struct Block {
    index: usize,
    pixels: [Pixel; BLOCK],
}

impl Sprite {
    /// `pixels` fill an `area` of the grid, row by row.
    pub fn new(pixels: &[Pixel], area: Rect, grid: Grid) -> Self {
        let mut sprite = Self::default();
        for (y, row) in (area.y0 as usize..).zip(pixels.chunks(area.width() as usize)) {
            sprite.add_row(y * grid.width + area.x0 as usize, row);
        }
        sprite
    }

    /// Keeps the parts of a row that are not empty. Its first pixel is at `row_start` in a frame.
    fn add_row(&mut self, row_start: usize, row: &[Pixel]) {
        let (head, rest) = row.split_at((row_start.next_multiple_of(BLOCK) - row_start).min(row.len()));
        let (whole, tail) = rest.as_chunks::<BLOCK>();
        self.add_part(row_start, head);
        for (index, &pixels) in (row_start.div_ceil(BLOCK)..).zip(whole) {
            if pixels != [TRANSPARENT; BLOCK] {
                self.blocks.push(Block { index, pixels });
            }
        }
        self.add_part(row_start + row.len() - tail.len(), tail);
    }

    /// Keeps part of one block, whose other pixels may be in the row before or the next.
    fn add_part(&mut self, start: usize, part: &[Pixel]) {
        if part.iter().all(|&pixel| pixel == TRANSPARENT) {
            return;
        }
        let index = start / BLOCK;
        let begun = self.blocks.pop_if(|last| last.index == index);
        let mut block = begun.unwrap_or(Block { index, pixels: [TRANSPARENT; BLOCK] });
        block.pixels[start % BLOCK..][..part.len()].copy_from_slice(part);
        self.blocks.push(block);
    }

    /// Paints the sprite over a frame on the grid that it was made for.
    pub fn draw(&self, frame: &mut [Pixel]) {
        self.draw_where(frame, |_| true);
    }

    /// The same, in only the blocks whose indices are wanted.
    pub fn draw_where(&self, frame: &mut [Pixel], is_wanted: impl Fn(usize) -> bool) {
        for block in self.blocks.iter().filter(|block| is_wanted(block.index)) {
            for (under, &over) in frame[block.index * BLOCK..].iter_mut().zip(&block.pixels) {
                composite(under, over);
            }
        }
    }

    /// Tells `note` the index of each block in which two sprites differ.
    #[cfg(feature = "cli")]
    pub fn for_each_difference(&self, other: &Self, mut note: impl FnMut(usize)) {
        let mut others = other.blocks.iter().peekable();
        for block in &self.blocks {
            while let Some(missing) = others.next_if(|other| other.index < block.index) {
                note(missing.index);
            }
            let same_place = others.next_if(|other| other.index == block.index);
            if same_place.is_none_or(|other| other.pixels != block.pixels) {
                note(block.index);
            }
        }
        others.for_each(|missing| note(missing.index));
    }
}
