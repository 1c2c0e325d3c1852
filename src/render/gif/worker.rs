//! One thread's share of a GIF: painting runs of frames, and compressing them.

use std::ops::Range;

use gif::Frame;

use super::difference::Difference;
use super::palette::{Histogram, NearestColors, Palette};
use super::timing;
use crate::diagnostic::Error;
use crate::render::raster::{Layers, Painter};
use crate::render::video::Video;

pub(super) struct Worker<'a> {
    video: &'a Video<'a>,
    painter: Painter<'a>,
    /// The colours that have been looked up in the shared palette.
    nearest_shared: NearestColors,
}

impl<'a> Worker<'a> {
    pub fn new(video: &'a Video<'a>, layers: &'a Layers<'a>) -> Self {
        Self { video, painter: Painter::new(layers), nearest_shared: NearestColors::default() }
    }

    /// Counts the colours in the pictures at these times.
    pub fn count_colors(&mut self, times: impl Iterator<Item = f64>) -> Result<Histogram, Error> {
        let mut histogram = Histogram::default();
        for t in times {
            self.painter.paint(t)?;
            histogram.count(self.painter.picture());
        }
        Ok(histogram)
    }

    /// Compresses the frames with these indices. Every call must pass the same palette.
    pub fn encode(
        &mut self,
        run: Range<usize>,
        shared_palette: &Palette,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Vec<CompressedFrame>, Error> {
        if let Some(previous) = run.start.checked_sub(1) {
            self.painter.paint(timing::time_shown(self.video, previous))?;
        }
        let mut frames = Vec::new();
        for index in run {
            let mut changed = self.painter.paint(timing::time_shown(self.video, index))?;
            if index == 0 {
                changed = (0..self.video.grid.pixel_count() as u32).collect();
            }
            let difference = Difference {
                picture: self.painter.picture(),
                picture_width: self.video.grid.width as u32,
                changed: &changed,
            };
            let mut frame = difference.to_frame(shared_palette, &mut self.nearest_shared);
            frame.delay = timing::delay(self.video, index);
            frames.push(CompressedFrame { frame, changes_nothing: changed.is_empty() });
            progress(1);
        }
        Ok(frames)
    }
}

pub(super) struct CompressedFrame {
    /// Its buffer is already LZW-encoded.
    pub frame: Frame<'static>,
    /// Whether it looks the same as the frame before.
    pub changes_nothing: bool,
}
