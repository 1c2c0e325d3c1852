//! How things move: a target, a prediction of one, or a shot.

mod axes;
mod custom;
mod formula;
mod orbit;
mod polyline;
mod spline;
mod state;

use std::fmt;
use std::sync::Arc;

use glam::DVec3;

pub(crate) use axes::Axes;
pub(crate) use formula::FormulaPath;
pub(crate) use orbit::Orbit;
pub(crate) use polyline::{Polyline, Repeat};
pub(crate) use spline::Spline;
pub(crate) use state::State;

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
        Self::new(Orbit::new(self, start.into(), quarter.into(), std::f64::consts::TAU / period))
    }

    /// Follows any function of time.
    ///
    /// The solver can only sample such a function, so it may overlook a very brief excursion.
    pub fn from_fn(position: impl Fn(f64) -> [f64; 3] + Send + Sync + 'static) -> Self {
        Self::new(custom::Custom(position))
    }

    /// Where it is at time `t`.
    pub fn position(&self, t: f64) -> [f64; 3] {
        self.0.position(t).into()
    }

    pub(crate) fn new(path: impl Path + 'static) -> Self {
        Self(Arc::new(path))
    }

    pub(crate) fn path(&self) -> &dyn Path {
        &*self.0
    }

    /// The same motion on a clock that starts at `start`.
    pub(crate) fn starting(&self, start: f64) -> Self {
        match self.0.as_parabola() {
            Some(state) => Self::new(state.state(start)),
            None => Self::new(Shifted { path: Arc::clone(&self.0), start }),
        }
    }
}

impl fmt::Debug for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Motion").field("start", &self.position(0.0)).finish_non_exhaustive()
    }
}

pub(crate) trait Path: Send + Sync {
    /// Not finite at a time when the path has no value.
    fn position(&self, t: f64) -> DVec3;

    /// At a corner, the derivatives are those of the part that begins there.
    fn state(&self, t: f64) -> State;

    /// How far the path can depart from `chord`, whose ends are on it.
    fn bend(&self, chord: &Chord) -> Bend;

    /// The state at time 0, if the acceleration never changes.
    fn as_parabola(&self) -> Option<State> {
        None
    }

    /// The work of one evaluation, where a parabola's is 1.
    fn cost(&self) -> usize {
        1
    }
}

/// Steady motion along the straight line between two moments of a path.
///
/// Every search (for intercepts, collisions, the closest approach, or points to draw) reasons about
/// a chord and its [`Bend`], and halves the chord until the answer is certain. So none of them can
/// step over a corner or a brief excursion.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chord {
    pub from: f64,
    pub to: f64,
    pub start: DVec3,
    pub end: DVec3,
}

impl Chord {
    pub fn of(path: &dyn Path, from: f64, to: f64) -> Self {
        Self { from, to, start: path.position(from), end: path.position(to) }
    }

    pub fn duration(&self) -> f64 {
        self.to - self.from
    }

    pub fn velocity(&self) -> DVec3 {
        (self.end - self.start) / self.duration()
    }

    pub fn at(&self, t: f64) -> DVec3 {
        self.start.lerp(self.end, (t - self.from) / self.duration())
    }

    pub fn halves(&self, path: &dyn Path) -> [Self; 2] {
        let middle = self.from.midpoint(self.to);
        let point = path.position(middle);
        [Self { to: middle, end: point, ..*self }, Self { from: middle, start: point, ..*self }]
    }
}

/// Upper bounds on how a path differs from one of its chords.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bend {
    /// In position.
    pub position_error: f64,
    /// In velocity.
    pub velocity_error: f64,
}

impl Bend {
    /// For a path whose acceleration is at most `acceleration`.
    pub fn of_acceleration(acceleration: f64, duration: f64) -> Self {
        Self {
            position_error: acceleration * duration * duration / 8.0,
            velocity_error: acceleration * duration / 2.0,
        }
    }

    /// For a path whose velocity changes by `change`, in one direction only.
    pub fn of_velocity_change(change: f64, duration: f64) -> Self {
        Self { position_error: change * duration / 4.0, velocity_error: change }
    }
}

impl std::ops::Add for Bend {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            position_error: self.position_error + other.position_error,
            velocity_error: self.velocity_error + other.velocity_error,
        }
    }
}

impl std::ops::Mul<f64> for Bend {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { position_error: self.position_error * factor, velocity_error: self.velocity_error * factor }
    }
}

struct Shifted {
    path: Arc<dyn Path>,
    start: f64,
}

impl Path for Shifted {
    fn position(&self, t: f64) -> DVec3 {
        self.path.position(self.start + t)
    }

    fn state(&self, t: f64) -> State {
        self.path.state(self.start + t)
    }

    fn bend(&self, chord: &Chord) -> Bend {
        let shifted = Chord { from: self.start + chord.from, to: self.start + chord.to, ..*chord };
        // A late start can round a very short chord away.
        if shifted.duration() > 0.0 { self.path.bend(&shifted) } else { Bend::default() }
    }

    fn cost(&self) -> usize {
        self.path.cost()
    }
}
