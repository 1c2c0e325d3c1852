//! What changes from one picture to the next, and the GIF frame that stores it.

use gif::{DisposalMethod, Frame};

use super::palette::{Histogram, NearestColors, Palette, UNCHANGED};
use crate::render::raster::Pixel;

/// The pixels in which a picture differs from the one before it.
pub(super) struct Difference<'a> {
    picture: &'a [Pixel],
    picture_width: u32,
    /// The index in `picture` of each pixel that has changed, in order.
    changed: Vec<u32>,
}

impl<'a> Difference<'a> {
    pub fn between(previous: &[Pixel], picture: &'a [Pixel], picture_width: usize) -> Self {
        /// Most blocks of this many pixels are equal, which one comparison of memory shows.
        const BLOCK: usize = 64;
        let mut changed = Vec::new();
        let block_pairs = previous.chunks(BLOCK).zip(picture.chunks(BLOCK));
        for (block_start, (old_block, new_block)) in (0..).step_by(BLOCK).zip(block_pairs) {
            if old_block == new_block {
                continue;
            }
            for (index, (old, new)) in (block_start..).zip(old_block.iter().zip(new_block)) {
                if old != new {
                    changed.push(index);
                }
            }
        }
        Self { picture, picture_width: picture_width as u32, changed }
    }

    pub fn is_empty(&self) -> bool {
        self.changed.is_empty()
    }

    /// The smallest frame that holds the changes. It has a palette of its own if the shared one has nothing
    /// close to one of their colours.
    pub fn to_frame(&self, shared_palette: &Palette, nearest_shared: &mut NearestColors) -> Frame<'static> {
        let bounds = self.bounds();
        let mut indices = vec![UNCHANGED; (bounds.width * bounds.height) as usize];
        let mut own_palette = None;
        let all_are_close = self.write_indices(&mut indices, bounds, shared_palette, nearest_shared);
        if !all_are_close {
            let mut histogram = Histogram::default();
            histogram.count(self.changed.iter().map(|&index| self.picture[index as usize]));
            let palette = Palette::choose(histogram);
            self.write_indices(&mut indices, bounds, &palette, &mut NearestColors::default());
            own_palette = Some(palette.bytes());
        }
        Frame {
            left: bounds.left as u16,
            top: bounds.top as u16,
            width: bounds.width as u16,
            height: bounds.height as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            palette: own_palette,
            buffer: indices.into(),
            ..Frame::default()
        }
    }

    /// The smallest rectangle around the changes. A frame cannot be empty, so with none it is one pixel.
    fn bounds(&self) -> Bounds {
        let Some(&first) = self.changed.first() else {
            return Bounds { left: 0, top: 0, width: 1, height: 1 };
        };
        let top = first / self.picture_width;
        let bottom = self.changed[self.changed.len() - 1] / self.picture_width;
        let mut left = u32::MAX;
        let mut right = 0;
        for index in &self.changed {
            let column = index % self.picture_width;
            left = left.min(column);
            right = right.max(column);
        }
        Bounds { left, top, width: right - left + 1, height: bottom - top + 1 }
    }

    /// Writes each changed pixel's palette index into `indices`, which holds the rows of `bounds`. Returns
    /// whether the palette has a close colour for them all.
    fn write_indices(
        &self,
        indices: &mut [u8],
        bounds: Bounds,
        palette: &Palette,
        nearest_colors: &mut NearestColors,
    ) -> bool {
        let mut all_are_close = true;
        for &index in &self.changed {
            let nearest = nearest_colors.find(palette, self.picture[index as usize]);
            let row = index / self.picture_width - bounds.top;
            let column = index % self.picture_width - bounds.left;
            indices[(row * bounds.width + column) as usize] = nearest.index;
            all_are_close &= nearest.is_close;
        }
        all_are_close
    }
}

/// A rectangle of a picture's pixels.
#[derive(Clone, Copy)]
struct Bounds {
    left: u32,
    top: u32,
    width: u32,
    height: u32,
}
