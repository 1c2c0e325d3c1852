//! Constant acceleration. As a path, a [`State`] is the parabola that has that state at time 0.

use glam::DVec3;

use super::bend::Bend;
use super::path::{Chord, Path};
use super::state::State;

impl Path for State {
    fn position(&self, t: f64) -> DVec3 {
        self.position + (self.velocity + self.acceleration * (0.5 * t)) * t
    }

    fn state(&self, t: f64) -> State {
        Self { position: self.position(t), velocity: self.velocity + self.acceleration * t, ..*self }
    }

    /// The acceleration is constant, so the bound for a limited acceleration is exact.
    fn bend(&self, chord: &Chord) -> Bend {
        Bend::of_acceleration(self.acceleration.length(), chord.duration())
    }

    fn as_parabola(&self) -> Option<State> {
        Some(*self)
    }
}
