//! What every way of moving provides, and the chords by which it is searched.

use glam::DVec3;

use super::bend::Bend;
use super::ramp::Ramp;
use super::state::State;

/// A position for every time, in seconds.
pub(crate) trait Path: Send + Sync {
    /// The position at `t`. It is not finite at a time when the path has no value.
    fn position(&self, t: f64) -> DVec3;

    /// The state at `t`. At a corner, the derivatives are those of the part that begins there.
    fn state(&self, t: f64) -> State;

    /// How far the path can depart from `chord`, whose ends are on it.
    ///
    /// A bound that is too large only slows a search, but one that is too small can hide an intercept.
    /// For a search to end, the bound on position must shrink with the chord.
    fn bend(&self, chord: &Chord) -> Bend;

    /// A lower bound, over the time of `chord`, on how far the path is along the unit vector `direction`.
    ///
    /// Unlike the chord it need not pass through the path's ends, so for a path that turns many times it
    /// can be much tighter than the bend.
    fn floor(&self, chord: &Chord, direction: DVec3) -> Ramp {
        let along = Ramp { start: direction.dot(chord.start), end: direction.dot(chord.end) };
        along - Ramp::level(self.bend(chord).position_error)
    }

    /// The state at time 0, if the acceleration never changes.
    fn as_parabola(&self) -> Option<State> {
        None
    }

    /// The seconds after which it only goes over its own track again, if that is known.
    fn lap(&self) -> Option<f64> {
        None
    }

    /// The work of one evaluation, where a parabola's is 1. Searches count their budgets in this unit.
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
    /// The earlier time.
    pub from: f64,
    /// The later time.
    pub to: f64,
    /// The path's position at `from`.
    pub start: DVec3,
    /// The path's position at `to`.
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

    /// The point of the chord at time `t`.
    pub fn at(&self, t: f64) -> DVec3 {
        self.start.lerp(self.end, (t - self.from) / self.duration())
    }

    /// The chords of `path` over the first and the second half of this one's time.
    pub fn halves(&self, path: &dyn Path) -> [Self; 2] {
        let middle = self.from.midpoint(self.to);
        let point = path.position(middle);
        [Self { to: middle, end: point, ..*self }, Self { from: middle, start: point, ..*self }]
    }
}
