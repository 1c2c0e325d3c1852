//! A line through space, which the layout samples as finely as its scale calls for.

use std::sync::Arc;

use glam::DVec3;

use super::sampler::Sampler;
use super::timing::Timed;
use crate::figure::clock::Clock;
use crate::motion::Motion;

/// Clones share their source, and the layout samples a source once however many marks use it.
#[derive(Clone)]
pub(crate) struct Curve {
    source: Arc<Source>,
    /// Whether it is dropped onto the 3D view's floor.
    pub is_on_floor: bool,
}

pub(crate) enum Source {
    /// A smooth line through points.
    Points(Vec<DVec3>),
    /// Where something is at each of the figure's times.
    Frames(Vec<Timed<DVec3>>),
    /// A path that is only drawn.
    Path(Stretch),
    /// A path that something follows, from `start` of the scenario's seconds after the clock starts.
    Played { stretch: Stretch, clock: Clock, start: f64 },
}

/// A motion from its time 0 to `duration`, and the share of the sampling work that it may take.
#[derive(Clone)]
pub(crate) struct Stretch {
    pub motion: Motion,
    pub duration: f64,
    pub sampler: Sampler,
}

impl Curve {
    pub fn through(points: impl IntoIterator<Item = DVec3>) -> Self {
        Self::new(Source::Points(points.into_iter().collect()))
    }

    pub fn of_frames(frames: Vec<Timed<DVec3>>) -> Self {
        Self::new(Source::Frames(frames))
    }

    pub fn of_path(stretch: Stretch) -> Self {
        Self::new(Source::Path(stretch))
    }

    pub fn played(stretch: Stretch, clock: Clock, start: f64) -> Self {
        Self::new(Source::Played { stretch, clock, start })
    }

    fn new(source: Source) -> Self {
        Self { source: Arc::new(source), is_on_floor: false }
    }

    pub fn on_floor(&self) -> Self {
        Self { is_on_floor: true, ..self.clone() }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// A number that is the same for curves that share their source, for as long as they exist.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.source).addr()
    }

    /// Enough of its points to frame it by.
    pub fn outline(&self) -> Vec<DVec3> {
        match self.source() {
            Source::Points(points) => points.clone(),
            Source::Frames(frames) => frames.iter().map(|frame| frame.value).collect(),
            Source::Path(stretch) | Source::Played { stretch, .. } => stretch.outline(),
        }
    }
}

impl Stretch {
    /// Enough of its points to frame it by.
    pub fn outline(&self) -> Vec<DVec3> {
        self.sampler.outline(self.motion.path(), 0.0, self.duration)
    }
}
