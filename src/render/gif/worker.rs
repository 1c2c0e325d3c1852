//! One thread's share of a GIF: painting runs of frames, and compressing them.

use std::ops::Range;

use gif::Frame;

use super::difference::Difference;
use super::palette::{Histogram, NearestColors, Palette};
use super::timing;
use crate::diagnostic::Error;
use crate::render::raster::{Layers, Painted, Painter};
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
        self.painter.paint(&times.collect::<Vec<_>>(), &mut |painted| {
            histogram.count(painted.picture);
            true
        })?;
        Ok(histogram)
    }

    /// Compresses the frames with these indices. Every call must pass the same palette.
    pub fn encode(
        &mut self,
        run: Range<usize>,
        shared_palette: &Palette,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Vec<CompressedFrame>, Error> {
        let Self { video, painter, nearest_shared } = self;
        // The frame before the run is painted only to be compared with.
        let first = run.start.saturating_sub(1);
        let times: Vec<f64> = (first..run.end).map(|index| timing::time_shown(video, index)).collect();
        let mut frames = Vec::new();
        painter.paint(&times, &mut |Painted { index, picture, changed }| {
            let index = first + index;
            if run.contains(&index) {
                let all: Option<Vec<u32>> = (index == 0).then(|| (0..picture.len() as u32).collect());
                let changed = all.as_deref().unwrap_or(changed);
                let difference = Difference { picture, picture_width: video.grid.width as u32, changed };
                let mut frame = difference.to_frame(shared_palette, nearest_shared);
                frame.delay = timing::delay(video, index);
                frames.push(CompressedFrame { frame, changes_nothing: changed.is_empty() });
                progress(1);
            }
            true
        })?;
        Ok(frames)
    }
}

pub(super) struct CompressedFrame {
    /// Its buffer is already LZW-encoded.
    pub frame: Frame<'static>,
    /// Whether it looks the same as the frame before.
    pub changes_nothing: bool,
}
