//! Position, velocity and acceleration at one moment.

use glam::DVec3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct State {
    pub position: DVec3,
    pub velocity: DVec3,
    pub acceleration: DVec3,
}

impl State {
    pub const fn at_rest(position: DVec3) -> Self {
        Self { position, velocity: DVec3::ZERO, acceleration: DVec3::ZERO }
    }

    /// The state without the derivatives above `degree`.
    pub fn truncated(self, degree: usize) -> Self {
        match degree {
            0 => Self::at_rest(self.position),
            1 => Self { acceleration: DVec3::ZERO, ..self },
            _ => self,
        }
    }

    pub fn is_finite(&self) -> bool {
        self.position.is_finite() && self.velocity.is_finite() && self.acceleration.is_finite()
    }
}
