//! A circle or an ellipse around a moving centre.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec3;

use super::bend::Bend;
use super::path::{Chord, Path};
use super::ramp::Ramp;
use super::state::State;

/// The path centre(t) + start·cos(rate·t) + quarter·sin(rate·t).
pub(crate) struct Orbit {
    centre: Arc<dyn Path>,
    /// The offset from the centre at time 0.
    start: DVec3,
    /// The offset from the centre a quarter of a turn later.
    quarter: DVec3,
    /// The rate of turn, in radians a second.
    rate: f64,
    /// A bound on the length of the offset, which is exact for a circle.
    radius: f64,
    /// The length of the centre's acceleration, if that is constant. It saves finding the centre's
    /// own chord for each bend.
    centre_acceleration: Option<f64>,
}

impl Orbit {
    /// Offset from `centre` by `start` at time 0, and by `quarter` a quarter of a turn later.
    pub fn new(centre: impl Into<Arc<dyn Path>>, start: DVec3, quarter: DVec3, rate: f64) -> Self {
        let centre = centre.into();
        // At the angle θ, the offset's square is |start|²·cos²θ + |quarter|²·sin²θ + (start·quarter)·sin 2θ.
        // The first two terms are together at most the larger square, and |sin 2θ| is at most 1.
        let larger_square = start.length_squared().max(quarter.length_squared());
        let radius = (larger_square + start.dot(quarter).abs()).sqrt();
        let centre_acceleration = centre.as_parabola().map(|state| state.acceleration.length());
        Self { centre, start, quarter, rate, radius, centre_acceleration }
    }
}

impl Path for Orbit {
    fn position(&self, t: f64) -> DVec3 {
        let (sin, cos) = (self.rate * t).sin_cos();
        self.centre.position(t) + self.start * cos + self.quarter * sin
    }

    fn state(&self, t: f64) -> State {
        let (sin, cos) = (self.rate * t).sin_cos();
        let centre = self.centre.state(t);
        let offset = self.start * cos + self.quarter * sin;
        State {
            position: centre.position + offset,
            velocity: centre.velocity + (self.quarter * cos - self.start * sin) * self.rate,
            acceleration: centre.acceleration - offset * self.rate * self.rate,
        }
    }

    /// The path is the sum of the centre and the offset, so their bends add.
    ///
    /// The offset's acceleration is −rate²·offset, whose length is at most rate²·radius. Over a long
    /// chord another bound is smaller: the offset and its chord both stay within `radius` of zero, so
    /// they are at most a diameter apart.
    fn bend(&self, chord: &Chord) -> Bend {
        let mut offset = Bend::of_acceleration(self.radius * self.rate * self.rate, chord.duration());
        offset.position_error = offset.position_error.min(2.0 * self.radius);
        let centre = match self.centre_acceleration {
            Some(acceleration) => Bend::of_acceleration(acceleration, chord.duration()),
            None => self.centre.bend(&Chord::of(&*self.centre, chord.from, chord.to)),
        };
        centre + offset
    }

    /// Along one direction the offset is a·cos + b·sin, whose amplitude is √(a² + b²).
    fn floor(&self, chord: &Chord, direction: DVec3) -> Ramp {
        let amplitude = direction.dot(self.start).hypot(direction.dot(self.quarter));
        self.centre.floor(&Chord::of(&*self.centre, chord.from, chord.to), direction) - Ramp::level(amplitude)
    }

    fn lap(&self) -> Option<f64> {
        let centre = self.centre.as_parabola()?;
        if centre == State::at_rest(centre.position) { Some(TAU / self.rate.abs()) } else { None }
    }
}
