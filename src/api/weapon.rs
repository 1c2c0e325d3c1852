//! Aiming from plain Rust values, with no scenario.

use glam::DVec3;

use crate::diagnostic::{Diagnostic, Error};
use crate::motion::{Axes, Motion};
use crate::scenario::{Air, Ballistic, Quantity};
use crate::solver::{Aim, Fixed, Pair, Solver};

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
/// let optimal = solution.optimal().unwrap();
/// let lob = solution.lob().unwrap();
/// assert!((optimal.pitch_deg() - 28.218).abs() < 0.001);
/// assert!((lob.flight_time() - 2.450).abs() < 0.001);
/// # Ok::<(), lobshot::Error>(())
/// ```
// Not `Copy`, which would rule out ever holding a table of drag.
#[derive(Clone, Debug)]
pub struct Weapon(Ballistic);

impl Weapon {
    /// At the origin, in a vacuum. Shots leave at `speed`, and `gravity` (a magnitude) pulls them down.
    pub fn ballistic(speed: f64, gravity: f64) -> Self {
        Self(Ballistic {
            position: DVec3::ZERO,
            velocity: DVec3::ZERO,
            fixed: Fixed::Speed(speed),
            gravity,
            air: Air::Vacuum,
            wind: DVec3::ZERO,
            axes: Axes::YUp,
        })
    }

    /// Makes +z the way up.
    #[must_use]
    pub fn z_up(self) -> Self {
        Self(Ballistic { axes: Axes::ZUp, ..self.0 })
    }

    /// Places the weapon.
    #[must_use]
    pub fn at(self, position: [f64; 3]) -> Self {
        Self(Ballistic { position: position.into(), ..self.0 })
    }

    /// Gives the weapon a velocity, which its shots inherit.
    #[must_use]
    pub fn moving(self, velocity: [f64; 3]) -> Self {
        Self(Ballistic { velocity: velocity.into(), ..self.0 })
    }

    /// Slows shots by `drag`·w, where w is their velocity relative to the air.
    #[must_use]
    pub fn linear_drag(self, drag: f64) -> Self {
        Self(Ballistic { air: Air::LinearDrag(drag), ..self.0 })
    }

    /// Slows shots by `drag`·|w|·w, where w is their velocity relative to the air.
    #[must_use]
    pub fn quadratic_drag(self, drag: f64) -> Self {
        Self(Ballistic { air: Air::QuadraticDrag(drag), ..self.0 })
    }

    /// Sets the air's velocity, which matters only with drag.
    #[must_use]
    pub fn wind(self, wind: [f64; 3]) -> Self {
        Self(Ballistic { wind: wind.into(), ..self.0 })
    }

    /// Finds the optimal and the lob shot at `target`. A target out of reach is a solution with no shots.
    ///
    /// # Errors
    ///
    /// If a number is not finite, the speed is not positive, or gravity or drag is negative.
    pub fn aim(&self, target: &Motion) -> Result<Solution, Error> {
        self.check(target)?;
        let solver = Solver::new(self.0.weapon(), target.path(), None);
        let Pair { optimal, lob } = solver.optimal_and_lob();
        let speed_needed = if optimal.is_none() { solver.least_speed() } else { None };
        Ok(Solution { optimal, lob, speed_needed, complete: !solver.gave_up() })
    }

    /// The rules of `[weapon]`, without the limits that a file has on the size of a number.
    fn check(&self, target: &Motion) -> Result<(), Error> {
        let Ballistic { position, velocity, fixed, gravity, air, wind, axes: _ } = self.0;
        if let Fixed::Speed(speed) = fixed {
            check_number("the weapon's speed", speed, Ballistic::SPEED)?;
        }
        check_number("gravity", gravity, Ballistic::GRAVITY)?;
        if let Air::LinearDrag(drag) | Air::QuadraticDrag(drag) = air {
            check_number("drag", drag, Ballistic::DRAG)?;
        }
        check_vector("the weapon's position", position)?;
        check_vector("the weapon's velocity", velocity)?;
        check_vector("the wind", wind)?;
        check_vector("the target's position", target.path().position(0.0))
    }
}

#[inline]
fn check_number(name: &str, number: f64, quantity: Quantity) -> Result<(), Error> {
    quantity
        .check(number)
        .map_err(|flaw| Diagnostic::new(format!("{name} {}", flaw.is)).hint(flaw.hint).into())
}

#[inline]
fn check_vector(name: &str, vector: DVec3) -> Result<(), Error> {
    if vector.is_finite() { Ok(()) } else { Err(Error::new(format!("{name} must be finite"))) }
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
