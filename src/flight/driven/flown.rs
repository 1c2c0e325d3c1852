//! One shot's whole path, or only its end.

use glam::DVec3;

use super::forces::Forces;
use super::{smooth, stepped};
use crate::flight::tick::Tick;
use crate::motion::{Knot, Motion, Polyline, Spline, State};

/// The tolerance for a shot that is fired, and for the last trials in aiming it. It was chosen by
/// trial, to keep well within the accuracy of 1e-6 that is promised for a whole flight.
pub(in crate::flight) const FINE_TOLERANCE: f64 = 1e-9;

/// The forces on one shot, and the rule by which they move it.
pub(in crate::flight) struct Driven {
    forces: Forces,
    tick: Option<Tick>,
}

impl Driven {
    pub fn new(forces: Forces, tick: Option<Tick>) -> Self {
        Self { forces, tick }
    }

    /// It has no value if it takes too many steps.
    pub fn path(&self, origin: DVec3, velocity: DVec3, until: f64) -> Motion {
        let mut knots = Vec::new();
        let keep = |time: f64, state: State| {
            knots.push(Knot { time, state: State { position: origin + state.position, ..state } });
        };
        // A path has no velocity at its last corner, so that must not be `until`, even by rounding.
        let end = until + self.tick.map_or(0.0, |tick| 0.5 / tick.rate);
        if self.fly(velocity, end, FINE_TOLERANCE, keep).is_none() {
            return Motion::new(State::at_rest(DVec3::NAN));
        }
        if self.tick.is_none() {
            return Motion::new(Spline::new(knots));
        }
        let (times, points) = knots.iter().map(|knot| (knot.time, knot.state.position)).unzip();
        Motion::new(Polyline::timed(times, points))
    }

    /// The state after `duration` of a shot that starts from the origin, or `None` if that takes too many steps.
    /// `visit` is shown the start, and the end of each step.
    pub fn fly(
        &self,
        velocity: DVec3,
        duration: f64,
        tolerance: f64,
        visit: impl FnMut(f64, State),
    ) -> Option<State> {
        match self.tick {
            Some(tick) => stepped::fly(&self.forces, tick, velocity, duration, tolerance, visit),
            None => smooth::fly(&self.forces, velocity, duration, tolerance, visit),
        }
    }
}
