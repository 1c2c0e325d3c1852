//! A line through space, which the layout samples as finely as its scale calls for.

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::sampler::Sampler;
use super::timing::Timed;
use crate::figure::clock::Clock;
use crate::motion::Motion;

/// Clones share their source, and the layout samples a source once however many marks use it.
#[derive(Clone)]
pub(crate) struct Curve {
    shared: Arc<Shared>,
    /// Whether it is dropped onto the 3D view's floor.
    pub is_on_floor: bool,
}

struct Shared {
    source: Source,
    outline: OnceLock<Vec<DVec3>>,
}

pub(crate) enum Source {
    /// A smooth line through points.
    Points(Vec<DVec3>),
    /// Where something is at each of the figure's times.
    Frames(Vec<Timed<DVec3>>),
    /// A path that is only drawn.
    Path(PathPart),
    /// The same for a path whose x only grows, like a quantity against time. The wider it is drawn, the more
    /// detail it keeps.
    Graph(PathPart),
    /// A path that something follows, from `start` of the scenario's seconds after the clock starts.
    Played { part: PathPart, clock: Clock, start: f64 },
}

/// A motion from its time 0 to `duration`, and the share of the sampling work that it may take.
#[derive(Clone)]
pub(crate) struct PathPart {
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

    pub fn of_path(part: PathPart) -> Self {
        Self::new(Source::Path(part))
    }

    pub fn of_graph(part: PathPart) -> Self {
        Self::new(Source::Graph(part))
    }

    pub fn played(part: PathPart, clock: Clock, start: f64) -> Self {
        Self::new(Source::Played { part, clock, start })
    }

    fn new(source: Source) -> Self {
        Self { shared: Arc::new(Shared { source, outline: OnceLock::new() }), is_on_floor: false }
    }

    pub fn on_floor(&self) -> Self {
        Self { is_on_floor: true, ..self.clone() }
    }

    pub fn source(&self) -> &Source {
        &self.shared.source
    }

    /// A number that is the same for curves that share their source, for as long as they exist.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.shared).addr()
    }

    /// Enough of its points to frame it by.
    pub fn outline(&self) -> &[DVec3] {
        self.shared.outline.get_or_init(|| match self.source() {
            Source::Points(points) => points.clone(),
            Source::Frames(frames) => frames.iter().map(|frame| frame.value).collect(),
            Source::Path(part) | Source::Graph(part) | Source::Played { part, .. } => part.outline(),
        })
    }
}

impl PathPart {
    /// The point after a share of its time.
    pub fn at(&self, share: f64) -> DVec3 {
        self.motion.path().position(share * self.duration)
    }

    /// Enough of its points to frame it by.
    pub fn outline(&self) -> Vec<DVec3> {
        self.sampler.outline(self.motion.path(), 0.0, self.duration)
    }
}
