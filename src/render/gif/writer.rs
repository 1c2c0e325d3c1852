//! Joins compressed frames into a GIF file.

use gif::{Encoder, EncodingError, Frame, Repeat};

use super::palette::Palette;
use super::worker::CompressedFrame;
use crate::diagnostic::Error;
use crate::render::video::Video;

pub(super) struct Writer {
    encoder: Encoder<Vec<u8>>,
    /// The latest frame is held back, since frames that change nothing only lengthen its delay.
    pending: Option<Frame<'static>>,
}

impl Writer {
    pub fn new(video: &Video<'_>, shared_palette: &Palette) -> Result<Self, Error> {
        let width = video.grid.width as u16;
        let height = video.grid.height as u16;
        let mut encoder =
            Encoder::new(Vec::new(), width, height, &shared_palette.bytes()).map_err(explained)?;
        if video.scene.repeat {
            encoder.set_repeat(Repeat::Infinite).map_err(explained)?;
        }
        Ok(Self { encoder, pending: None })
    }

    pub fn push(&mut self, next: CompressedFrame) -> Result<(), Error> {
        if next.changes_nothing
            && let Some(pending) = &mut self.pending
            && let Some(longer_delay) = pending.delay.checked_add(next.frame.delay)
        {
            pending.delay = longer_delay;
            return Ok(());
        }
        self.write_pending()?;
        self.pending = Some(next.frame);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<u8>, Error> {
        self.write_pending()?;
        self.encoder.into_inner().map_err(explained)
    }

    fn write_pending(&mut self) -> Result<(), Error> {
        if let Some(frame) = self.pending.take() {
            self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(explained)?;
        }
        Ok(())
    }
}

fn explained(error: EncodingError) -> Error {
    Error::new(format!("cannot encode the GIF: {error}"))
}
