//! What the rest of the crate can ask about one launch.

use glam::DVec3;

use super::aim::{Aim, Failure, Role};
use super::budget::Budget;
use super::exact::{self, Pair};
use super::gap::Gap;
use super::least_speed::least_speed;
use super::problem::Problem;
use super::settings::{Choice, Method, Settings};
use super::shortcuts::{self, Heading, Step};
use super::weapon::Weapon;
use crate::flight::Facing;
use crate::motion::Path;

/// One launch: a weapon where it stands, and the path that it believes in. All that is asked of a
/// solver draws on one budget of work.
pub(crate) struct Solver<'a> {
    pub weapon: Weapon,
    pub prediction: &'a dyn Path,
    /// The longest flight that is considered.
    pub horizon: f64,
    budget: Budget,
}

impl<'a> Solver<'a> {
    #[inline(always)]
    pub fn new(weapon: Weapon, prediction: &'a dyn Path, max_time: Option<f64>) -> Self {
        let horizon = max_time.unwrap_or_else(|| weapon.default_max_time(prediction));
        Self { weapon, prediction, horizon, budget: Budget::full() }
    }

    /// A shot or a failure for each wanted role, and any other intercepts that are wanted. A shot that is outside
    /// the weapon's limits is a failure of its role.
    pub fn solve(&self, settings: &Settings) -> Vec<(Role, Result<Aim, Failure>)> {
        let problem = self.problem();
        let mut aims = if settings.method == Method::Exact {
            exact::solve(problem, &settings.roles, settings.choice != Choice::Named)
        } else {
            shortcuts::solve(problem, settings.method, &settings.roles)
        };
        if settings.lead != 1.0 {
            for (role, aim) in &mut aims {
                *aim = match *aim {
                    Ok(aim) => shortcuts::scale_lead(problem, *role, aim, settings.lead),
                    Err(failure) if settings.lead == 0.0 && failure != Failure::NoLob => {
                        shortcuts::without_lead(problem, settings, *role)
                    }
                    Err(failure) => Err(failure),
                };
            }
        }
        for (_, aim) in &mut aims {
            *aim = aim.and_then(|aim| self.weapon.permit(aim));
        }
        aims
    }

    /// The exact optimal and lob, whatever the weapon's limits. Unlike [`solve`](Self::solve), this allocates nothing.
    pub fn optimal_and_lob(&self) -> Pair {
        exact::pair(self.problem(), Role::Lob, None)
    }

    /// The shot at a fixed point: on the low arc for the optimal, and on the high arc for the lob.
    pub fn aim_at(&self, point: DVec3, role: Role) -> Option<Aim> {
        exact::aim_at(self.problem(), point, role)
    }

    /// The shots at a fixed point on both arcs, whatever the weapon's limits.
    pub fn arcs_at(&self, point: DVec3) -> Pair {
        exact::arcs_at(self.problem(), point, Role::Lob)
    }

    /// The least speed that would hit within the weapon's limits. `None` if the weapon chooses its own speed, if more speed is
    /// not the cure, or if the budget runs out.
    pub fn least_speed(&self) -> Option<f64> {
        least_speed(self.problem())
    }

    /// Whether the intercept at this flight time only touches the edge of the weapon's reach, as at
    /// maximum range: a little sooner or later, the target needs more speed than the weapon has.
    pub fn only_touches(&self, flight_time: f64) -> bool {
        /// This share of the time is well outside a double root's uncertainty.
        const ASIDE: f64 = 1e-3;
        let mut gap = Gap::new(self.problem());
        [1.0 - ASIDE, 1.0 + ASIDE].into_iter().all(|share| gap.at(share * flight_time).gap > 0.0)
    }

    /// Whether the shot that meets the path after this flight time is on the high arc.
    pub fn is_high_at(&self, flight_time: f64) -> bool {
        Gap::new(self.problem()).at(flight_time).aim(&self.weapon).is_some_and(|aim| aim.is_high)
    }

    /// Runs a method, showing `visit` each step. The exact search takes none of this kind.
    pub fn steps(&self, method: Method, role: Role, mut visit: impl FnMut(Step)) -> Result<Aim, Failure> {
        shortcuts::run(self.problem(), method, role, Some(&mut visit))
    }

    /// Aims at where the target will be after `guess` seconds, as if it stood there.
    pub fn trial(&self, guess: f64, role: Role) -> Step {
        shortcuts::trial(self.problem(), guess, role)
    }

    /// The working of the heading method.
    pub fn heading(&self, role: Role) -> Result<Heading, Failure> {
        shortcuts::heading(self.problem(), role)
    }

    /// Whether a search was cut short by the bound on work, so that intercepts may be missing.
    pub fn gave_up(&self) -> bool {
        self.budget.is_spent()
    }

    /// Whether intercepts may be missing, since a search came to launches that it could not find.
    pub fn is_in_doubt(&self) -> bool {
        self.budget.is_in_doubt.get()
    }

    /// Whether neither of those has happened.
    #[inline]
    pub fn is_complete(&self) -> bool {
        !self.gave_up() && !self.is_in_doubt()
    }

    /// The work done so far, in evaluations of a parabola.
    pub fn work(&self) -> usize {
        self.budget.used()
    }

    fn problem(&self) -> Problem<'_> {
        Problem {
            weapon: &self.weapon,
            target: self.prediction,
            horizon: self.horizon,
            budget: &self.budget,
            facing: Facing::Toward,
        }
    }
}
