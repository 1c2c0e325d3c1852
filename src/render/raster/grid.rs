//! The size of a picture in pixels.

use crate::diagnostic::{Diagnostic, Error};
use crate::scene::Scene;
use crate::text::trimmed;

/// This keeps one frame within 64 MiB.
const LONGEST_SIDE: f64 = 4096.0;

/// The pixels that a scene is drawn on.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub width: usize,
    pub height: usize,
    /// How many of these pixels span one of the scene's.
    pub(super) scale: f64,
}

impl Grid {
    pub fn new(scene: &Scene, scale: f64) -> Result<Self, Error> {
        Self::check_side(scene.width.max(scene.height), scale)?;
        let pixels = |side: f64| (side * scale).round().max(1.0) as usize;
        Ok(Self { width: pixels(scene.width), height: pixels(scene.height), scale })
    }

    /// Fails unless a side of this length in the scene can be drawn at this scale.
    pub fn check_side(side: f64, scale: f64) -> Result<(), Error> {
        if !(scale > 0.0 && scale.is_finite()) {
            return Err(Error::new("the scale must be a number above 0"));
        }
        let pixels = (side * scale).round();
        if pixels > LONGEST_SIDE {
            // The hint is rounded down to two decimals, so that following it succeeds.
            let largest_scale = (100.0 * LONGEST_SIDE / side).floor() / 100.0;
            let message = format!("{} px is over the limit of 4,096 px a side", trimmed(pixels));
            let hint = format!("use a scale of at most {}", trimmed(largest_scale));
            return Err(Diagnostic::new(message).hint(hint).into());
        }
        Ok(())
    }

    pub fn pixel_count(self) -> usize {
        self.width * self.height
    }
}
