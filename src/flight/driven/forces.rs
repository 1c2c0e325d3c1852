//! What acts on one shot.

use glam::DVec3;

use crate::flight::parts::Drag;

#[derive(Clone, Copy)]
pub(in crate::flight) struct Forces {
    pub gravity: DVec3,
    pub wind: DVec3,
    pub drag: Drag,
    /// An acceleration, which lasts for `burn` seconds.
    pub thrust: DVec3,
    pub burn: f64,
    /// The s in a lift of |w|·(s × w).
    pub spin: DVec3,
    pub max_speed: f64,
}

impl Forces {
    /// The acceleration from all but drag, with this share of the thrust.
    #[inline]
    pub fn push(&self, velocity: DVec3, throttle: f64) -> DVec3 {
        let through_air = velocity - self.wind;
        let lift = if self.spin == DVec3::ZERO {
            DVec3::ZERO
        } else {
            self.spin.cross(through_air) * through_air.length()
        };
        self.gravity + self.thrust * throttle + lift
    }

    /// The share of the velocity through the air that drag takes each second.
    #[inline]
    pub fn slowing(&self, velocity: DVec3) -> f64 {
        match self.drag {
            Drag::Linear(drag) => drag,
            Drag::Quadratic(drag) => drag * velocity.distance(self.wind),
        }
    }

    #[inline]
    pub fn acceleration(&self, velocity: DVec3, throttle: f64) -> DVec3 {
        self.push(velocity, throttle) - (velocity - self.wind) * self.slowing(velocity)
    }
}
