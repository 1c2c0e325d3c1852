//! The GIF frame that stores what changes from one picture to the next.

use gif::{DisposalMethod, Frame};

use super::lzw;
use super::palette::{Histogram, NearestColors, Palette, UNCHANGED};
use crate::render::raster::Pixel;

/// The pixels in which a picture differs from the one before it.
pub(super) struct Difference<'a> {
    pub picture: &'a [Pixel],
    pub picture_width: u32,
    /// The index in `picture` of each pixel that has changed, in order.
    pub changed: &'a [u32],
}

impl Difference<'_> {
    /// The smallest frame that holds the changes, already compressed. It has a palette of its own if the shared one
    /// has nothing close to one of their colours.
    pub fn to_frame(&self, shared_palette: &Palette, nearest_shared: &mut NearestColors) -> Frame<'static> {
        let colors = || self.changed.iter().map(|&index| self.picture[index as usize]);
        let mut nearest: Vec<_> = colors().map(|color| nearest_shared.find(shared_palette, color)).collect();
        let mut own_palette = None;
        if !nearest.iter().all(|nearest| nearest.is_close) {
            let mut histogram = Histogram::default();
            histogram.count(&colors().collect::<Vec<_>>());
            let palette = Palette::choose(histogram);
            let mut nearest_own = NearestColors::default();
            nearest = colors().map(|color| nearest_own.find(&palette, color)).collect();
            own_palette = Some(palette.bytes());
        }
        let bounds = self.bounds();
        Frame {
            left: bounds.left as u16,
            top: bounds.top as u16,
            width: bounds.width as u16,
            height: bounds.height as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            palette: own_palette,
            buffer: self.compressed(bounds, nearest.iter().map(|nearest| nearest.index)).into(),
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
        for index in self.changed {
            let column = index % self.picture_width;
            left = left.min(column);
            right = right.max(column);
        }
        Bounds { left, top, width: right - left + 1, height: bottom - top + 1 }
    }

    /// The rows of `bounds`, given the palette's index for each pixel that has changed.
    fn compressed(&self, bounds: Bounds, palette_indices: impl Iterator<Item = u8>) -> Vec<u8> {
        let mut encoder = lzw::Encoder::new();
        let mut written = 0;
        for (&index, palette_index) in self.changed.iter().zip(palette_indices) {
            let row = index / self.picture_width - bounds.top;
            let column = index % self.picture_width - bounds.left;
            let place = row * bounds.width + column;
            encoder.skip((place - written) as usize);
            encoder.push(palette_index);
            written = place + 1;
        }
        encoder.skip((bounds.width * bounds.height - written) as usize);
        encoder.finish()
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
