//! A whole picture, and how it goes with its motion.

use std::sync::Arc;

use super::art::Art;

/// In pixels, the longer side of an image that has no size.
const IMAGE_PIXELS: f64 = 44.0;

#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub body: Arc<Art>,
    /// What it is from above, if that is not the same.
    pub plan: Option<Arc<Art>>,
    /// A barrel or a bow, which turns about the body's origin.
    pub arm: Option<Arc<Art>>,
    pub gait: Gait,
    /// Whether it is so thin that it would be lost on a trail of its own colour.
    pub is_slender: bool,
    /// Its longer side in the world's units, if the author gave that.
    pub size: Option<f64>,
    /// The same in pixels, where it has no size.
    pub pixels: f64,
}

/// How a picture goes with its motion. Each is drawn heading right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gait {
    /// It faces left or right, and stands on any ground that is near.
    Stands,
    /// It only faces left or right.
    Floats,
    /// It points the way that it goes.
    Turns,
}

impl Picture {
    pub fn of_image(body: Arc<Art>) -> Self {
        Self {
            body,
            plan: None,
            arm: None,
            gait: Gait::Stands,
            is_slender: false,
            size: None,
            pixels: IMAGE_PIXELS,
        }
    }

    /// Its plan if it is seen from above and has one, or else its body.
    pub fn body_seen(&self, is_from_above: bool) -> &Arc<Art> {
        match &self.plan {
            Some(plan) if is_from_above => plan,
            _ => &self.body,
        }
    }

    /// How far any part of it can be from its origin, as a share of its longer side.
    pub fn reach(&self) -> f64 {
        let parts = [Some(&self.body), self.plan.as_ref(), self.arm.as_ref()].into_iter().flatten();
        let ends = parts.flat_map(|art| [art.bounds.x0, art.bounds.x1, art.bounds.y0, art.bounds.y1]);
        ends.map(f64::abs).fold(0.0, f64::max) / Art::SIDE
    }
}
