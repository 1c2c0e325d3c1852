//! A weapon, and how long its shots can take.

use glam::DVec3;

use crate::flight::Flight;
use crate::motion::{Axes, Path};

/// A horizon is this many times the estimate of the longest flight, since the target may move away.
const HORIZON_MARGIN: f64 = 3.0;
/// A weapon of fixed pitch has any speed, so it also reaches a target that has gone a hundred times as
/// far. That takes this many times as long.
const FARTHER_FLIGHT: f64 = 10.0;
/// Without gravity nothing ends a flight, so the horizon is this many straight flights. That is enough
/// to catch a target that flees at 99.9% of the shot's speed.
const CHASE: f64 = 1000.0;
/// A target of constant acceleration costs no more to follow far, so a chase after it is this many times
/// longer. Beyond that, a tie in speed is lost in rounding.
const PARABOLA_CHASE: f64 = 100.0;
/// A fast target adds at most this many horizons to that of a fixed pitch, which keeps the sum finite
/// however weak gravity is.
const MOST_EXTRA_HORIZONS: f64 = 1e6;

/// A weapon at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Weapon {
    pub position: DVec3,
    /// Its own velocity, which its shots inherit.
    pub velocity: DVec3,
    pub fixed: Fixed,
    pub flight: Flight,
    pub axes: Axes,
}

/// What the weapon cannot change from shot to shot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fixed {
    /// The speed at which a shot leaves the barrel.
    Speed(f64),
    /// The barrel's angle above level, in radians.
    Pitch(f64),
    /// In seconds.
    FlightTime(f64),
}

impl Weapon {
    /// `None` if the weapon chooses its speed for each shot.
    pub fn speed(&self) -> Option<f64> {
        if let Fixed::Speed(speed) = self.fixed { Some(speed) } else { None }
    }

    pub fn has_lob(&self) -> bool {
        self.speed().is_some() && self.flight.has_gravity()
    }

    /// The weapon where its own motion has taken it after time `t`.
    pub fn after(&self, t: f64) -> Self {
        Self { position: self.position + self.velocity * t, ..*self }
    }

    /// The speed of a shot at `target`: the weapon's own, or about what it will need.
    pub fn typical_speed(&self, target: DVec3) -> f64 {
        let distance = target.distance(self.position);
        let gravity = self.flight.gravity.length();
        match self.fixed {
            Fixed::Speed(speed) => speed,
            Fixed::Pitch(pitch) => (gravity * distance / pitch.cos()).sqrt(),
            Fixed::FlightTime(time) => distance / time + gravity * time / 2.0,
        }
    }

    /// The time of a straight flight to `target`. For a target at the muzzle it is the time that gravity
    /// takes to stop a shot, and without gravity too it is a second.
    pub fn typical_time(&self, target: DVec3) -> f64 {
        let speed = self.typical_speed(target);
        let straight = target.distance(self.position) / speed;
        if straight.is_normal() {
            return straight;
        }
        let rising = speed / self.flight.gravity.length();
        if rising.is_normal() { rising } else { 1.0 }
    }

    /// A generous estimate of the longest flight to a target that stays where it is.
    pub fn horizon(&self, target: DVec3) -> f64 {
        let gravity = self.flight.gravity.length();
        let distance = target.distance(self.position);
        let depth = self.axes.height(self.position - target).max(0.0);
        let sinking = |height: f64| height / self.flight.terminal_speed() + self.flight.tick_length();
        match self.fixed {
            Fixed::FlightTime(time) => time,
            Fixed::Pitch(_) | Fixed::Speed(_) if !self.flight.has_gravity() => {
                CHASE * self.typical_time(target)
            }
            Fixed::Pitch(pitch) => {
                let up_and_down = (self.typical_speed(target) / gravity).max(self.typical_time(target));
                let greatest_climb = distance * pitch.tan().max(0.0);
                HORIZON_MARGIN * FARTHER_FLIGHT * (up_and_down + sinking(depth + greatest_climb))
            }
            Fixed::Speed(speed) => {
                let up_and_down = 2.0 * (speed + self.velocity.length()) / gravity;
                HORIZON_MARGIN * (up_and_down + sinking(depth) + distance / speed)
            }
        }
    }

    /// The horizon for where the target starts, and more where a chase could outlast that.
    pub(super) fn default_max_time(&self, target: &dyn Path) -> f64 {
        let horizon = self.horizon(target.position(0.0));
        match self.fixed {
            Fixed::Pitch(pitch) => {
                // The shot must match the target's speed, and the faster it leaves the longer it is up.
                // `max` turns a velocity that has no value into 0.
                let speed = target.state(0.0).velocity.distance(self.velocity).max(0.0) / pitch.cos();
                let chase = HORIZON_MARGIN * 2.0 * speed / self.flight.gravity.length();
                horizon + chase.min(MOST_EXTRA_HORIZONS * horizon)
            }
            Fixed::Speed(_) if !self.flight.has_gravity() && target.as_parabola().is_some() => {
                PARABOLA_CHASE * horizon
            }
            Fixed::Speed(_) | Fixed::FlightTime(_) => horizon,
        }
    }
}
