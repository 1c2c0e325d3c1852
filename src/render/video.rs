//! What GIF and MP4 share: one loop of a scene as opaque frames.

use super::raster::{Grid, Layers};
use crate::color::Color;
use crate::diagnostic::{Diagnostic, Error};
use crate::scene::{Ink, Scene};
use crate::text::{seconds, trimmed};

/// This is two minutes at 30 frames a second, and bounds the time and memory that encoding takes.
const MOST_FRAMES: f64 = 3600.0;
/// Keeps a loop that is a whole number of frames long from losing one to rounding.
const FRAME_COUNT_SLACK: f64 = 1e-9;

/// The size and timing of a scene's frames, within the limits.
pub(crate) struct Video<'a> {
    pub scene: &'a Scene,
    pub grid: Grid,
    pub fps: f64,
    /// There is at least one frame.
    pub frame_count: usize,
}

impl<'a> Video<'a> {
    /// Checks the limits, and draws nothing.
    pub fn new(scene: &'a Scene, scale: f64, fps: f64) -> Result<Self, Error> {
        // The last frame takes up what is left over, so none is shorter than the others.
        let frame_count = (scene.duration * fps + FRAME_COUNT_SLACK).floor().max(1.0);
        if frame_count > MOST_FRAMES {
            let message = format!(
                "{} at {} frames a second is {} frames, which is over the limit of 3,600",
                seconds(scene.duration),
                trimmed(fps),
                trimmed(frame_count),
            );
            return Err(Diagnostic::new(message).hint("lower --fps, or raise `figure.playback`").into());
        }
        Ok(Self { scene, grid: Grid::new(scene, scale)?, fps, frame_count: frame_count as usize })
    }

    /// The time that a frame shows, given the time when it starts. The poster is shown in the first frame,
    /// which sites take for the thumbnail, and in the last, on which a video that does not repeat comes to rest.
    pub fn time_shown(&self, frame: usize, start: f64) -> f64 {
        if frame == 0 || frame + 1 == self.frame_count { self.scene.duration } else { start }
    }

    /// The opaque colour behind the scene. An opaque background is its own matte, which fills in its
    /// rounded corners.
    pub fn matte(&self) -> Color {
        let palette = &self.scene.palette;
        if palette.color(Ink::Background).is_opaque() {
            palette.color(Ink::Background)
        } else if palette.color(Ink::Text).is_dark() {
            Color::WHITE
        } else {
            Color::BLACK
        }
    }

    /// Rasterises everything that does not move.
    pub fn layers(&self) -> Result<Layers<'a>, Error> {
        Layers::new(self.scene, self.grid, self.matte())
    }
}
