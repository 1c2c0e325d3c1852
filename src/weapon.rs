//! Aiming from plain Rust values, with no scenario.

use glam::DVec3;

use crate::diagnostic::Error;
use crate::flight::Flight;
use crate::motion::{Axes, Motion};
use crate::solver::{self, Aim, Fixed, Role, Solver};

/// A weapon to aim from Rust, with no scenario file.
///
/// Lengths are in any one unit, and time is in seconds. Up is +y unless [`z_up`](Self::z_up) is used.
///
/// ```
/// use lobshot::{Motion, Weapon};
///
/// let cannon = Weapon::ballistic(600.0, 400.0);
/// let target = Motion::accelerating([450.0, 0.0, 0.0], [100.0, 100.0, 0.0], [0.0, -50.0, 0.0]);
/// let solution = cannon.aim(&target)?;
///
/// let (optimal, lob) = (solution.optimal().unwrap(), solution.lob().unwrap());
/// assert!((optimal.pitch_deg() - 28.218).abs() < 0.001);
/// assert!((lob.flight_time() - 2.450).abs() < 0.001);
/// # Ok::<(), lobshot::Error>(())
/// ```
// Not `Copy`, which would rule out ever holding a table of drag.
#[derive(Clone, Debug)]
pub struct Weapon(solver::Weapon);

impl Weapon {
    /// At the origin, in a vacuum. Shots leave at `speed`, and `gravity` (a magnitude) pulls them down.
    pub fn ballistic(speed: f64, gravity: f64) -> Self {
        let flight = Flight::in_vacuum(DVec3::NEG_Y * gravity);
        Self(solver::Weapon {
            position: DVec3::ZERO,
            velocity: DVec3::ZERO,
            fixed: Fixed::Speed(speed),
            flight,
            axes: Axes::YUp,
        })
    }

    /// Makes +z the way up.
    #[must_use]
    pub fn z_up(mut self) -> Self {
        self.0.flight.gravity = DVec3::Z * self.0.axes.height(self.0.flight.gravity);
        self.0.axes = Axes::ZUp;
        self
    }

    /// Places the weapon.
    #[must_use]
    pub fn at(mut self, position: [f64; 3]) -> Self {
        self.0.position = position.into();
        self
    }

    /// Gives the weapon a velocity, which its shots inherit.
    #[must_use]
    pub fn moving(mut self, velocity: [f64; 3]) -> Self {
        self.0.velocity = velocity.into();
        self
    }

    /// Slows shots by `drag`·w, where w is their velocity relative to the air.
    #[must_use]
    pub fn linear_drag(mut self, drag: f64) -> Self {
        self.0.flight = self.0.flight.with_linear_drag(drag);
        self
    }

    /// Slows shots by `drag`·|w|·w, where w is their velocity relative to the air.
    #[must_use]
    pub fn quadratic_drag(mut self, drag: f64) -> Self {
        self.0.flight = self.0.flight.with_quadratic_drag(drag);
        self
    }

    /// Sets the air's velocity, which matters only with drag.
    #[must_use]
    pub fn wind(mut self, wind: [f64; 3]) -> Self {
        self.0.flight.wind = wind.into();
        self
    }

    /// Finds the optimal and the lob shot at `target`. A target out of reach is a solution with no shots.
    ///
    /// # Errors
    ///
    /// If a number is not finite, the speed is not positive, or gravity or drag is negative.
    pub fn aim(&self, target: &Motion) -> Result<Solution, Error> {
        self.check(target.path().position(0.0)).map_err(Error::new)?;
        let solver = Solver::new(self.0, target.path(), None);
        let [optimal, lob] = solver.pair(target.path(), solver.horizon, Role::Lob, None);
        let speed_needed = if optimal.is_none() { solver.least_speed() } else { None };
        Ok(Solution { optimal, lob, speed_needed, complete: !solver.gave_up() })
    }

    fn check(&self, target: DVec3) -> Result<(), &'static str> {
        let Flight { gravity, wind, .. } = self.0.flight;
        let drag = self.0.flight.linear_drag().or(self.0.flight.quadratic_drag());
        let positive = |value: f64| value > 0.0 && value.is_finite();
        if !(self.0.position + self.0.velocity + gravity + wind + target).is_finite() {
            Err("every position, velocity and gravity must be finite")
        } else if !self.0.speed().is_none_or(positive) {
            Err("the weapon's speed must be finite and above 0")
        } else if self.0.axes.height(gravity) > 0.0 {
            Err("gravity is a magnitude that already pulls down, so it cannot be negative")
        } else if !drag.is_none_or(positive) {
            Err("drag must be finite, and cannot be negative")
        } else {
            Ok(())
        }
    }
}

/// The shots that meet a target.
#[derive(Clone, Debug)]
pub struct Solution {
    optimal: Option<Aim>,
    lob: Option<Aim>,
    speed_needed: Option<f64>,
    complete: bool,
}

impl Solution {
    /// The earliest intercept.
    pub fn optimal(&self) -> Option<Aim> {
        self.optimal
    }

    /// The first later intercept on the high arc, or else the second. There is none without gravity.
    pub fn lob(&self) -> Option<Aim> {
        self.lob
    }

    /// The least speed that would hit, if there is no shot for lack of speed.
    pub fn speed_needed(&self) -> Option<f64> {
        self.speed_needed
    }

    /// False if the search reached its bound on work, so that a shot may be missing.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}
