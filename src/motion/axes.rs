//! Which way is up. Vectors keep the user's own components, with z = 0 in two dimensions.

use glam::DVec3;

use crate::geometry::{Block, Interval};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Axes {
    /// Two dimensions, with y up.
    Plane,
    /// Two dimensions, with y down.
    Screen,
    /// Three dimensions, with y up.
    YUp,
    /// Three dimensions, with y down.
    YDown,
    /// Three dimensions, with z up.
    ZUp,
}

impl Axes {
    pub const NAMES: [&str; 3] = ["x", "y", "z"];

    /// Whether there are two dimensions.
    pub fn is_plane(self) -> bool {
        matches!(self, Self::Plane | Self::Screen)
    }

    pub fn is_y_down(self) -> bool {
        matches!(self, Self::Screen | Self::YDown)
    }

    pub fn dimensions(self) -> usize {
        if self.is_plane() { 2 } else { 3 }
    }

    /// 1 on each axis that there is, and 0 on any other.
    pub fn mask(self) -> DVec3 {
        if self.is_plane() { DVec3::new(1.0, 1.0, 0.0) } else { DVec3::ONE }
    }

    /// The index of the upright axis, where 0 is x.
    pub fn up_index(self) -> usize {
        if self == Self::ZUp { 2 } else { 1 }
    }

    /// The index of the level axis that is not x.
    pub fn across_index(self) -> usize {
        if self == Self::ZUp { 1 } else { 2 }
    }

    pub fn up(self) -> DVec3 {
        DVec3::AXES[self.up_index()] * self.coordinate(1.0) + 0.0
    }

    /// A height as a coordinate on the upright axis, or the reverse.
    pub fn coordinate(self, height: f64) -> f64 {
        // Subtracting from zero never gives -0.
        if self.is_y_down() { 0.0 - height } else { height }
    }

    /// The unit vector along the level axis that is not x.
    pub fn across(self) -> DVec3 {
        DVec3::AXES[self.across_index()]
    }

    pub fn height(self, vector: DVec3) -> f64 {
        vector.dot(self.up())
    }

    /// The heights of a block's bottom and top.
    pub fn heights(self, block: Block) -> Interval {
        let [first, second] = [block.min, block.max].map(|corner| self.height(corner));
        Interval { low: first.min(second), high: first.max(second) }
    }

    /// The point at a height, over or under another.
    pub fn at_height(self, mut point: DVec3, height: f64) -> DVec3 {
        point[self.up_index()] = self.coordinate(height);
        point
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

    /// Whether a barrel can have this yaw. In two dimensions it is 0 or 180 degrees, but for rounding.
    pub fn has_yaw(self, yaw: f64) -> bool {
        const ROUNDING: f64 = 1e-4;
        !self.is_plane() || yaw.to_radians().sin().abs() <= ROUNDING
    }

    /// The components that the user would write.
    pub fn components(self, vector: DVec3) -> Vec<f64> {
        vector.to_array()[..self.dimensions()].to_vec()
    }
}
