//! From a mark's units to the page, and back.

use glam::{DQuat, DVec3};
use kurbo::{Point, Vec2};

use crate::motion::Axes;

/// A projection, and a scale that puts one projected point at one place on the page. It is a plain value,
/// so any marks can be painted under any transform.
#[derive(Clone, Copy)]
pub(crate) struct Transform {
    pub projection: Projection,
    /// Offsets are taken from this projected point, so that a scene far from the origin keeps its precision.
    pub anchor: Point,
    /// Where the anchor is on the page.
    pub anchor_on_page: Point,
    /// Pixels for each unit, across the page and up it.
    pub scale: Vec2,
}

impl Transform {
    pub fn point(&self, point: DVec3) -> Point {
        self.anchor_on_page + self.scaled(self.projection.project(point) - self.anchor)
    }

    /// A vector, in pixels.
    pub fn direction(&self, vector: DVec3) -> Vec2 {
        self.scaled(self.projection.flatten(vector))
    }

    /// The way that a unit vector points on the page. Its length is the share of it that is seen, whatever the stretch.
    pub fn bearing(&self, unit: DVec3) -> Vec2 {
        let drawn = self.direction(unit);
        let seen = self.projection.unstretched().flatten(unit).length();
        if drawn == Vec2::ZERO { drawn } else { drawn.normalize() * seen }
    }

    /// The radii in pixels, across the page and up it, of a sphere whose radius in the world is 1.
    pub fn unit_radii(&self) -> Vec2 {
        let up = if self.projection.stretch == 1.0 {
            1.0
        } else {
            self.projection.stretched(self.projection.up).length()
        };
        Vec2::new(1.0, up) * self.pixels_per_unit()
    }

    /// The projected point that is drawn at `pixel`: the inverse of [`point`](Self::point), but for depth.
    pub fn projected_at(&self, pixel: Point) -> Point {
        let offset = pixel - self.anchor_on_page;
        self.anchor + (offset.x / self.scale.x, -offset.y / self.scale.y)
    }

    /// The vector in the plane of two others that is drawn as `pixels`. `None` if that plane is seen nearly edge on.
    pub fn vector_in(&self, plane: [DVec3; 2], pixels: Vec2) -> Option<DVec3> {
        /// Below this share of the plane's area in view, a pixel would be a leap.
        const LEAST_SEEN: f64 = 0.1;
        if self.bearing(plane[0]).cross(self.bearing(plane[1])).abs() < LEAST_SEEN {
            return None;
        }
        let [first, second] = plane.map(|vector| self.direction(vector));
        Some((plane[0] * pixels.cross(second) + plane[1] * first.cross(pixels)) / first.cross(second))
    }

    /// Pixels for each unit up the page, but for any stretch. In a world view, that is the scale in every direction.
    pub fn pixels_per_unit(&self) -> f64 {
        self.scale.y
    }

    /// The most pixels that a unit of length can take.
    pub fn finest_scale(&self) -> f64 {
        self.pixels_per_unit() * self.projection.stretch.max(1.0)
    }

    fn scaled(&self, offset: Vec2) -> Vec2 {
        Vec2::new(offset.x * self.scale.x, -offset.y * self.scale.y)
    }
}

/// An orthographic projection onto a plane, in the world's units and with y up.
#[derive(Clone, Copy)]
pub(crate) struct Projection {
    /// The direction in the world that points right on the page.
    pub right: DVec3,
    /// The one that points up it.
    pub up: DVec3,
    /// The point that projects to zero.
    origin: DVec3,
    /// Heights, along `vertical`, are multiplied by this first.
    pub stretch: f64,
    vertical: DVec3,
}

impl Projection {
    /// Keeps x and y as they are.
    pub const FLAT: Self =
        Self { right: DVec3::X, up: DVec3::Y, origin: DVec3::ZERO, stretch: 1.0, vertical: DVec3::Y };

    /// Looks across the level direction `forward`, and counts distance along it from `origin`. If that
    /// direction is along x, the world's own coordinates are kept.
    pub fn side(axes: Axes, origin: DVec3, forward: DVec3) -> Self {
        const ROUNDING: f64 = 1e-12;
        if axes.is_plane() || forward.x.abs() > 1.0 - ROUNDING {
            Self { up: axes.up(), ..Self::FLAT }
        } else {
            Self { right: forward, up: axes.up(), origin: axes.level(origin), ..Self::FLAT }
        }
    }

    pub fn top(axes: Axes) -> Self {
        Self { up: axes.up().cross(DVec3::X), ..Self::FLAT }
    }

    /// At angles of 0 and 0 degrees it is the side view along x. The azimuth then walks the camera
    /// anticlockwise, seen from above.
    pub fn camera(axes: Axes, azimuth: f64, elevation: f64) -> Self {
        let right = DVec3::X.rotate_axis(axes.up(), azimuth.to_radians());
        let (sin, cos) = elevation.to_radians().sin_cos();
        Self { right, up: axes.up() * cos + axes.up().cross(right) * sin, ..Self::FLAT }
    }

    pub fn stretching(self, axes: Axes, stretch: f64) -> Self {
        Self { stretch, vertical: axes.up().abs(), ..self }
    }

    /// With the top and the bottom of the page swapped.
    pub fn flipped(self) -> Self {
        Self { up: -self.up, ..self }
    }

    /// Turned by as little as brings a vector into the page.
    pub fn facing(self, vector: DVec3) -> Self {
        let turned = self.toward_viewer().reject_from(vector).try_normalize();
        let Some(turned) = turned else { return self };
        let turn = DQuat::from_rotation_arc(self.toward_viewer(), turned);
        Self { right: turn * self.right, up: turn * self.up, ..self }
    }

    pub fn unstretched(self) -> Self {
        Self { stretch: 1.0, ..self }
    }

    pub fn project(&self, point: DVec3) -> Point {
        self.flatten(point - self.origin).to_point()
    }

    fn flatten(&self, vector: DVec3) -> Vec2 {
        let vector = self.stretched(vector);
        Vec2::new(vector.dot(self.right), vector.dot(self.up))
    }

    fn stretched(&self, vector: DVec3) -> DVec3 {
        vector * (DVec3::ONE + self.vertical * (self.stretch - 1.0))
    }

    pub fn toward_viewer(&self) -> DVec3 {
        self.right.cross(self.up)
    }

    /// In a side or top view, how far up the page one unit of the world's coordinate goes. That is the stretch,
    /// or −1 if the coordinate grows down the page, as z does from above when y is up.
    pub fn per_unit_up(&self) -> f64 {
        self.up.element_sum().signum() * self.stretch
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pixel_leads_back_to_its_point() {
        let transform = Transform {
            projection: Projection::top(Axes::YUp),
            anchor: Point::new(10.0, 0.0),
            anchor_on_page: Point::new(50.0, 400.0),
            scale: Vec2::new(2.0, 4.0),
        };
        // Seen from above with y up, z grows down the page.
        assert_eq!(transform.point(DVec3::new(30.0, 7.0, -25.0)), Point::new(90.0, 300.0));
        assert_eq!(transform.projected_at(Point::new(90.0, 300.0)), Point::new(30.0, 25.0));
    }
}
