//! A circle around a moving centre.

use glam::DVec3;

use super::{Bend, Chord, Motion, Path, State};

pub(crate) struct Orbit {
    centre: Motion,
    start: DVec3,
    quarter: DVec3,
    /// Radians a second.
    rate: f64,
    /// The greatest distance from the centre.
    radius: f64,
    /// If it is constant, which spares each bend the centre's own chord.
    centre_acceleration: Option<f64>,
}

impl Orbit {
    /// Offset from `centre` by `start` at time 0, and by `quarter` a quarter of a turn later.
    pub fn new(centre: Motion, start: DVec3, quarter: DVec3, rate: f64) -> Self {
        let radius = (start.length_squared().max(quarter.length_squared()) + start.dot(quarter).abs()).sqrt();
        let centre_acceleration = centre.path().as_parabola().map(|state| state.acceleration.length());
        Self { centre, start, quarter, rate, radius, centre_acceleration }
    }
}

impl Path for Orbit {
    fn position(&self, t: f64) -> DVec3 {
        let (sin, cos) = (self.rate * t).sin_cos();
        self.centre.path().position(t) + self.start * cos + self.quarter * sin
    }

    fn state(&self, t: f64) -> State {
        let (sin, cos) = (self.rate * t).sin_cos();
        let (centre, spoke) = (self.centre.path().state(t), self.start * cos + self.quarter * sin);
        State {
            position: centre.position + spoke,
            velocity: centre.velocity + (self.quarter * cos - self.start * sin) * self.rate,
            acceleration: centre.acceleration - spoke * self.rate * self.rate,
        }
    }

    fn bend(&self, chord: &Chord) -> Bend {
        let circle = Bend::of_acceleration(self.radius * self.rate * self.rate, chord.duration());
        let centre = match self.centre_acceleration {
            Some(acceleration) => Bend::of_acceleration(acceleration, chord.duration()),
            None => self.centre.path().bend(&Chord::of(self.centre.path(), chord.from, chord.to)),
        };
        centre + Bend { position_error: circle.position_error.min(2.0 * self.radius), ..circle }
    }
}
