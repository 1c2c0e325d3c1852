//! The gap at one time.

use glam::DVec3;

use super::aim::Aim;
use super::launch::Launch;
use super::measured;
use super::weapon::{Fixed, Weapon};
use crate::motion::Chord;

/// At a fixed pitch, a launch whose pitch is off by this many radians is no shot. A true root is far
/// closer, so the value is not critical.
const PITCH_TOLERANCE: f64 = 1e-3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    /// The flight time.
    pub t: f64,
    /// The length of `offset`, less `radius`. It is not finite where the target's path has no value.
    pub gap: f64,
    /// The target as seen from the centre of the sphere, or its level part for a cone.
    pub offset: DVec3,
    /// The length that `offset` has at an intercept. For a cone it can be negative.
    pub radius: f64,
    /// Where the target is.
    pub point: DVec3,
    /// The launch that is at `point` at time `t`.
    pub launch: Launch,
}

impl Sample {
    /// The greatest gap that counts as zero.
    #[inline]
    pub fn noise(&self) -> f64 {
        self.launch.noise
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        self.gap.abs() <= self.noise() && self.gap.is_finite()
    }

    /// The target's chord from this sample to a `later` one.
    #[inline]
    pub fn chord_to(&self, later: &Self) -> Chord {
        Chord { from: self.t, to: later.t, start: self.point, end: later.point }
    }

    /// The shot that this sample stands for, if it is a real one.
    #[inline(always)]
    pub fn aim(&self, weapon: &Weapon) -> Option<Aim> {
        let aim = self.unchecked_aim(weapon)?;
        let is_spurious = match weapon.fixed {
            // The gap is also zero at the tip of a cone, where the shot is merely dropped and has no pitch.
            // Over the length of the travel, the gap is the sine of the error in pitch, which tells them apart.
            Fixed::Pitch(_) => self.gap.abs() >= PITCH_TOLERANCE * self.launch.travel.length(),
            Fixed::Apex(_) => measured::is_rising(weapon, &aim),
            Fixed::Speed(_) | Fixed::FlightTime(_) | Fixed::LeastSpeed | Fixed::Arrival(_) => false,
        };
        (!is_spurious).then_some(aim)
    }

    /// The same, whether or not it meets the weapon's condition.
    #[inline(always)]
    fn unchecked_aim(&self, weapon: &Weapon) -> Option<Aim> {
        let departure = self.launch.departure(weapon);
        let is_flown = self.t > 0.0
            && self.launch.travel.is_finite()
            && (0.0..f64::INFINITY).contains(&departure.speed)
            && !self.launch.falls_short();
        if !is_flown {
            return None;
        }
        let velocity = departure.velocity() + weapon.velocity;
        Some(Aim {
            point: self.point,
            flight_time: self.t,
            departure,
            velocity,
            is_high: self.launch.is_high(weapon, velocity),
            axes: weapon.axes,
        })
    }
}
