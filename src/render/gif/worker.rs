//! One thread's share of a GIF: painting runs of frames, and compressing them.

use std::ops::Range;

use gif::Frame;

use super::difference::Difference;
use super::palette::{Histogram, NearestColors, Palette};
use super::timing;
use crate::diagnostic::Error;
use crate::render::raster::{Layers, Painter, Pixel, TRANSPARENT};
use crate::render::video::Video;

pub(super) struct Worker<'a> {
    video: &'a Video<'a>,
    painter: Painter<'a>,
    /// The picture that was painted before `current`.
    previous: Vec<Pixel>,
    current: Vec<Pixel>,
    /// The colours that have been looked up in the shared palette.
    nearest_shared: NearestColors,
}

impl<'a> Worker<'a> {
    pub fn new(video: &'a Video<'a>, layers: &'a Layers<'a>) -> Self {
        Self {
            video,
            painter: Painter::new(layers),
            previous: Vec::new(),
            current: Vec::new(),
            nearest_shared: NearestColors::default(),
        }
    }

    /// Counts the colours in the pictures at these times.
    pub fn count_colors(&mut self, times: impl Iterator<Item = f64>) -> Result<Histogram, Error> {
        let mut histogram = Histogram::default();
        for t in times {
            self.painter.paint(t, &mut self.current)?;
            histogram.count(self.current.iter().copied());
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
        if run.start == 0 {
            // Every painted pixel is opaque, so the whole of the first frame differs from this.
            self.current.clear();
            self.current.resize(self.video.grid.pixel_count(), TRANSPARENT);
        } else {
            self.advance_to(run.start - 1)?;
        }
        let mut frames = Vec::new();
        for index in run {
            self.advance_to(index)?;
            let difference = Difference::between(&self.previous, &self.current, self.video.grid.width);
            let mut frame = difference.to_frame(shared_palette, &mut self.nearest_shared);
            frame.delay = timing::delay(self.video, index);
            frame.make_lzw_pre_encoded();
            frame.buffer.to_mut().shrink_to_fit();
            frames.push(CompressedFrame { frame, changes_nothing: difference.is_empty() });
            progress(1);
        }
        Ok(frames)
    }

    fn advance_to(&mut self, frame: usize) -> Result<(), Error> {
        std::mem::swap(&mut self.previous, &mut self.current);
        self.painter.paint(timing::time_shown(self.video, frame), &mut self.current)
    }
}

pub(super) struct CompressedFrame {
    /// Its buffer is already LZW-encoded.
    pub frame: Frame<'static>,
    /// Whether it looks the same as the frame before.
    pub changes_nothing: bool,
}
