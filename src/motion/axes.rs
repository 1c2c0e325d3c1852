//! Which way is up. Vectors keep the user's own components, with z = 0 in two dimensions.

use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Axes {
    /// Two dimensions, with y up.
    Plane,
    /// Three dimensions, with y up.
    YUp,
    /// Three dimensions, with z up.
    ZUp,
}

impl Axes {
    pub const NAMES: [&str; 3] = ["x", "y", "z"];

    pub fn dimensions(self) -> usize {
        if self == Self::Plane { 2 } else { 3 }
    }

    /// 1 on each axis that there is, and 0 on any other.
    pub fn mask(self) -> DVec3 {
        if self == Self::Plane { DVec3::new(1.0, 1.0, 0.0) } else { DVec3::ONE }
    }

    /// The index of the axis that points up, where 0 is x.
    pub fn up_index(self) -> usize {
        if self == Self::ZUp { 2 } else { 1 }
    }

    /// The index of the level axis that is not x.
    pub fn across_index(self) -> usize {
        if self == Self::ZUp { 1 } else { 2 }
    }

    pub fn up(self) -> DVec3 {
        DVec3::AXES[self.up_index()]
    }

    /// The unit vector along the level axis that is not x.
    pub fn across(self) -> DVec3 {
        DVec3::AXES[self.across_index()]
    }

    pub fn height(self, vector: DVec3) -> f64 {
        vector.dot(self.up())
    }

    /// The vector without its height.
    pub fn level(self, vector: DVec3) -> DVec3 {
        vector.reject_from_normalized(self.up())
    }

    /// The angle of `direction` above level, in degrees.
    pub fn pitch(self, direction: DVec3) -> f64 {
        self.height(direction).atan2(self.level(direction).length()).to_degrees()
    }

    /// The angle of `direction` from +x toward the other level axis, in degrees.
    pub fn yaw(self, direction: DVec3) -> f64 {
        // Adding zero turns -0 into 0, which `atan2` tells apart.
        let across = direction.dot(self.across()) + 0.0;
        let along = direction.x + 0.0;
        across.atan2(along).to_degrees()
    }

    /// The unit vector that has this [`pitch`](Self::pitch) and [`yaw`](Self::yaw).
    pub fn direction(self, pitch: f64, yaw: f64) -> DVec3 {
        let (rise, run) = pitch.to_radians().sin_cos();
        let (across, along) = yaw.to_radians().sin_cos();
        // The mask removes the rounding of a half turn, which would leave the plane.
        (DVec3::X * along + self.across() * across) * self.mask() * run + self.up() * rise
    }

    /// The components that the user would write.
    pub fn components(self, vector: DVec3) -> Vec<f64> {
        vector.to_array()[..self.dimensions()].to_vec()
    }
}
