//! Aiming and firing from plain Rust values, with no scenario.

use super::solution::Solution;
use super::weapon::{Weapon, check_number};
use crate::diagnostic::Error;
use crate::flight::Departure;
use crate::ground::{Corner, Ground};
use crate::motion::Motion;
use crate::scenario::{Quantity, World};
use crate::simulate::first_clear;
use crate::solver::{self, Aim, Choice, Fixed, Settings, Solver};

/// Aiming and firing.
impl Weapon {
    /// Finds the optimal and the lob shot at `target`. A target out of reach is a solution with no shots.
    ///
    /// # Errors
    ///
    /// If a number is not finite, or a setting would be refused in a scenario.
    pub fn aim(&self, target: &Motion) -> Result<Solution, Error> {
        self.check_with(target)?;
        Ok(Solution::of(&self.solver(target)))
    }

    /// The earliest intercept that is within the ranges, and that neither the ground nor an obstacle stops.
    ///
    /// # Errors
    ///
    /// As for [`aim`](Self::aim), and if there is none but the search could not be completed.
    pub fn first_clear(&self, target: &Motion) -> Result<Option<Aim>, Error> {
        self.check_with(target)?;
        let solver = self.solver(target);
        let axes = solver.weapon.axes;
        let corners = self.ground.iter().map(|&[x, height]| Corner { x, height: axes.coordinate(height) });
        let ground = Ground::through(corners.collect()).ok();
        let world = World { axes, unit: String::new(), ground, obstacles: self.obstacles.clone() };
        let aims = first_clear(&solver, &Settings::exact(Choice::Clear), &world, 0.0);
        match aims.into_iter().find_map(|(_, aim)| aim.ok()) {
            None if !solver.is_complete() => {
                Err(Error::new("the search could not be completed, so a clear shot may be missing"))
            }
            found => Ok(found),
        }
    }

    /// The path of the shot that this weapon fires for an `aim`, from time 0 to `until`.
    ///
    /// The aim may be another weapon's, which shows what a wrong assumption costs. A weapon of fixed speed uses its own.
    ///
    /// ```
    /// use lobshot::{Motion, Weapon};
    ///
    /// let textbook = Weapon::ballistic(30.0, 9.81);
    /// let aim = textbook.aim(&Motion::stationary([50.0, 0.0, 0.0]))?.optimal().unwrap();
    /// let real = textbook.quadratic_drag(0.004).fire(&aim, aim.flight_time())?;
    /// assert!(real.position(aim.flight_time())[0] < 46.0);
    /// # Ok::<(), lobshot::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`aim`](Self::aim), and if the flight takes too many steps.
    pub fn fire(&self, aim: &Aim, until: f64) -> Result<Motion, Error> {
        self.check()?;
        check_number("the end of the flight", until, Quantity::Positive)?;
        let departure = Departure { speed: self.weapon.speed().unwrap_or(aim.speed()), ..aim.departure };
        let flight = self.weapon.path(departure, aim.flight_time, until);
        if flight.path().position(0.0).is_nan() {
            Err(Error::new("the flight takes too many steps"))
        } else {
            Ok(flight)
        }
    }

    #[inline(always)]
    fn solver<'a>(&self, target: &'a Motion) -> Solver<'a> {
        let fixed = match self.weapon.fixed {
            Fixed::Apex(apex) => Fixed::Apex(self.weapon.axes.coordinate(apex)),
            other => other,
        };
        Solver::new(solver::Weapon { fixed, ..self.weapon }, target.path(), self.max_time)
    }
}
