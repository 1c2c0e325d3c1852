//! The public handle to a path of any kind, which is cheap to clone.

use std::f64::consts::TAU;
use std::fmt;
use std::sync::Arc;

use super::custom::Custom;
use super::orbit::Orbit;
use super::path::Path;
use super::shifted::Shifted;
use super::state::State;

/// A position for every time: how a target moves, or how a predictor believes it will.
///
/// Time is in seconds after the launch. In two dimensions, leave the third component at zero.
#[derive(Clone)]
pub struct Motion(Arc<dyn Path>);

impl Motion {
    /// Stays at `position`.
    pub fn stationary(position: [f64; 3]) -> Self {
        Self::linear(position, [0.0; 3])
    }

    /// Starts at `position` and keeps its `velocity`.
    pub fn linear(position: [f64; 3], velocity: [f64; 3]) -> Self {
        Self::accelerating(position, velocity, [0.0; 3])
    }

    /// Starts at `position` with `velocity`, and keeps its `acceleration`.
    pub fn accelerating(position: [f64; 3], velocity: [f64; 3], acceleration: [f64; 3]) -> Self {
        Self::new(State {
            position: position.into(),
            velocity: velocity.into(),
            acceleration: acceleration.into(),
        })
    }

    /// Circles around this motion once in each `period`: offset by `start` at first, and by `quarter`
    /// a quarter of a period later.
    #[must_use]
    pub fn orbited(self, start: [f64; 3], quarter: [f64; 3], period: f64) -> Self {
        Self::new(Orbit::new(self, start.into(), quarter.into(), TAU / period))
    }

    /// Follows any function of time.
    ///
    /// The solver can only sample such a function, so it may overlook a very brief excursion.
    pub fn from_fn(position: impl Fn(f64) -> [f64; 3] + Send + Sync + 'static) -> Self {
        Self::new(Custom { position })
    }

    /// Where it is at time `t`.
    pub fn position(&self, t: f64) -> [f64; 3] {
        self.0.position(t).into()
    }

    pub(crate) fn new(path: impl Path + 'static) -> Self {
        Self(Arc::new(path))
    }

    pub(crate) fn shared(path: Arc<dyn Path>) -> Self {
        Self(path)
    }

    pub(crate) fn path(&self) -> &dyn Path {
        &*self.0
    }

    /// The same motion on a clock that starts at `start`.
    pub(crate) fn starting(&self, start: f64) -> Self {
        match self.0.as_parabola() {
            Some(_) if start == 0.0 => self.clone(),
            // A parabola stays one, so that the solver can still use its closed form.
            Some(parabola) => Self::new(parabola.state(start)),
            None => Self::new(Shifted { path: Arc::clone(&self.0), start }),
        }
    }
}

impl From<Motion> for Arc<dyn Path> {
    fn from(motion: Motion) -> Self {
        motion.0
    }
}

impl fmt::Debug for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Motion").field("start", &self.position(0.0)).finish_non_exhaustive()
    }
}
