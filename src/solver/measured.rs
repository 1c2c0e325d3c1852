//! The conditions that are met by a whole flight, and so are measured on one: its apex, and how it arrives.
//!
//! Each is a length that is zero when the condition holds, and has a limit as the flight time goes to 0.

use glam::DVec3;

use super::aim::Aim;
use super::launch::Launch;
use super::weapon::Weapon;

/// A measure is off by no more than this share of its terms, besides its launch's own noise.
const NOISE: f64 = 1e-10;
/// The factor on a launch's sensitivity. A measure is a sum of a few lengths that each move as the point does.
pub(super) const SENSITIVITY: f64 = 3.0;
/// A shot that arrives within this many degrees of level is at its top.
const LEVEL: f64 = 1e-3;

/// A flight to a point.
pub(super) struct Measured {
    apex: f64,
    /// Its last velocity times its whole time.
    stride: DVec3,
}

impl Measured {
    pub fn of(weapon: &Weapon, launch: &Launch, point: DVec3, t: f64) -> Self {
        let departure = launch.departure(weapon);
        if t > 0.0 && departure.speed.is_finite() {
            let arrival = weapon.arrival(departure, t);
            return Self { apex: arrival.apex, stride: arrival.velocity * t };
        }
        // A flight of no time is a straight line.
        let muzzle = weapon.position + departure.direction * weapon.flight.barrel;
        Self { apex: weapon.axes.height(muzzle).max(weapon.axes.height(point)), stride: point - muzzle }
    }

    /// How far its top is above `height`. One that is still rising counts as lower, or at a point of just that height
    /// every such flight would be a root.
    pub fn above(&self, weapon: &Weapon, height: f64) -> f64 {
        self.apex - weapon.axes.height(self.stride).max(0.0) - height
    }

    /// Above 0 if it arrives at more than this many radians above level.
    pub fn flatter(&self, weapon: &Weapon, pitch: f64) -> f64 {
        weapon.axes.height(self.stride) * pitch.cos() - weapon.axes.level(self.stride).length() * pitch.sin()
    }

    /// How far either measure may be off, besides its launch's own noise.
    pub fn noise(&self, weapon: &Weapon) -> f64 {
        NOISE * (self.stride.length() + (self.apex - weapon.axes.height(weapon.position)).abs())
    }
}

pub(super) fn is_rising(weapon: &Weapon, aim: &Aim) -> bool {
    weapon.arrival_pitch(aim) > LEVEL
}
