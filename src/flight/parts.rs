//! The things that a flight is made of.

use glam::DVec3;

/// How a shot leaves the barrel. A rocket that starts from rest has a direction all the same.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Departure {
    /// The unit vector along the barrel.
    pub direction: DVec3,
    /// Relative to the weapon.
    pub speed: f64,
}

impl Departure {
    /// The velocity relative to the weapon.
    #[inline]
    pub fn velocity(&self) -> DVec3 {
        self.direction * self.speed
    }
}

/// The air's resistance, where w is the shot's velocity relative to the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Drag {
    /// An acceleration of −k·w.
    Linear(f64),
    /// An acceleration of −k·|w|·w.
    Quadratic(f64),
}

impl Drag {
    pub const NONE: Self = Self::Linear(0.0);

    #[inline]
    pub fn linear(self) -> f64 {
        if let Self::Linear(drag) = self { drag } else { 0.0 }
    }

    #[inline]
    pub fn quadratic(self) -> f64 {
        if let Self::Quadratic(drag) = self { drag } else { 0.0 }
    }
}

/// An acceleration along the barrel's direction at the launch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Thrust {
    pub acceleration: f64,
    /// In seconds. It may be infinite.
    pub duration: f64,
}

impl Thrust {
    pub const NONE: Self = Self { acceleration: 0.0, duration: 0.0 };

    pub fn new(acceleration: f64, duration: f64) -> Self {
        if acceleration == 0.0 || duration == 0.0 { Self::NONE } else { Self { acceleration, duration } }
    }

    #[inline]
    pub fn pushes(self) -> bool {
        self.acceleration > 0.0
    }

    /// When it stops, if it ever does.
    pub fn burnout(self) -> Option<f64> {
        (self.pushes() && self.duration.is_finite()).then_some(self.duration)
    }
}

/// The lift of a spinning shot, in the unit of quadratic drag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spin {
    /// About the level axis across the barrel. Above 0 it lifts.
    pub back: f64,
    /// About the upright axis.
    pub side: f64,
}

impl Spin {
    pub const NONE: Self = Self { back: 0.0, side: 0.0 };

    /// The s in an acceleration of |w|·(s × w), for a barrel that points toward `heading`.
    pub fn vector(self, heading: DVec3, up: DVec3) -> DVec3 {
        heading.cross(up).normalize_or_zero() * self.back + up * self.side
    }

    /// The most radians by which it turns a shot over each unit of distance through the air.
    pub fn curvature(self) -> f64 {
        self.back.hypot(self.side)
    }
}
