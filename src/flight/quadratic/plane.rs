//! The vertical plane in which a shot flies.

use glam::{DVec2, DVec3};

/// A vertical plane through the origin. In it, x is level and y is up.
pub(super) struct Plane {
    /// A level unit vector.
    level: DVec3,
    /// The unit vector against gravity. Without gravity it is zero, and a shot flies along `level`.
    up: DVec3,
}

impl Plane {
    /// The plane that holds `vector`, and that vector in it.
    pub fn holding(vector: DVec3, gravity: DVec3) -> (Self, DVec2) {
        let up = -gravity.normalize_or_zero();
        let height = vector.dot(up);
        let (level, length) = (vector - up * height).normalize_and_length();
        (Self { level, up }, DVec2::new(length, height))
    }

    /// The part of a world's vector that lies in the plane.
    pub fn project(&self, vector: DVec3) -> DVec2 {
        DVec2::new(vector.dot(self.level), vector.dot(self.up))
    }

    pub fn to_world(&self, vector: DVec2) -> DVec3 {
        self.level * vector.x + self.up * vector.y
    }
}
