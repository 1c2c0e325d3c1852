//! The path of one shot in a flight that has a closed form.

use glam::DVec3;

use super::closed_form::ClosedForm;
use super::environment::Environment;
use crate::motion::{Bend, Chord, Path, State};

pub(super) struct Coast {
    pub form: ClosedForm,
    pub environment: Environment,
    /// Where the shot is at time 0.
    pub origin: DVec3,
    /// Its velocity in the world at time 0.
    pub velocity: DVec3,
}

impl Coast {
    fn velocity_at(&self, t: f64) -> DVec3 {
        self.form.response(t).velocity(self.environment, self.velocity)
    }
}

impl Path for Coast {
    fn position(&self, t: f64) -> DVec3 {
        self.origin + self.form.response(t).displacement(self.environment, self.velocity, t)
    }

    fn state(&self, t: f64) -> State {
        let velocity = self.velocity_at(t);
        let acceleration = self.form.acceleration(self.environment, velocity);
        State { position: self.position(t), velocity, acceleration }
    }

    fn bend(&self, chord: &Chord) -> Bend {
        // The velocity moves one way along a straight line, so its ends tell how far it changes.
        let change = self.velocity_at(chord.from).distance(self.velocity_at(chord.to));
        Bend::of_velocity_change(change, chord.duration())
    }
}
