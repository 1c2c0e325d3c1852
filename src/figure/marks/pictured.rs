//! A picture in place of a mark's glyph.

use glam::DVec3;

use super::curve::Curve;
use super::timing::Timed;
use crate::motion::Axes;
use crate::picture::Picture;

#[derive(Clone)]
pub(crate) struct Pictured {
    pub picture: Picture,
    /// The lowest point of its way. If it stands on the ground there, it is raised by as much everywhere.
    pub footing: DVec3,
    pub heading: Heading,
    /// Whether other marks draw its arm, where it points. Otherwise that is level.
    pub is_aimed: bool,
}

/// Which way a picture points or faces.
#[derive(Clone)]
pub(crate) enum Heading {
    /// The way that its mark moves or, if that never does, this way.
    Along(DVec3),
    /// Each of these in turn.
    Toward(Vec<Timed<DVec3>>),
}

impl Pictured {
    /// `None` if there is no picture, or nowhere to put it.
    pub fn new(picture: &Option<Picture>, way: &Curve, axes: Axes, heading: Heading) -> Option<Self> {
        let picture = picture.clone()?;
        let footing =
            way.outline().iter().copied().min_by(|a, b| axes.height(*a).total_cmp(&axes.height(*b)))?;
        Some(Self { picture, footing, heading, is_aimed: false })
    }

    pub fn aimed_if(self, is_aimed: bool) -> Self {
        Self { is_aimed, ..self }
    }

    /// The same, held in one direction.
    pub fn toward(self, direction: DVec3) -> Self {
        if direction == DVec3::ZERO {
            return self;
        }
        Self { heading: Heading::Toward(vec![Timed::new(0.0, direction)]), ..self }
    }
}
