//! Where to aim: the exact search for intercepts, and the shortcuts that games take.
//!
//! Nothing here searches over angles. For each flight time there is one launch velocity that
//! arrives at the target then, and the intercepts are the times when the weapon can supply it.

mod exact;
mod gap;
mod least_speed;
mod quartic;
mod search;
mod shortcuts;
mod weapon;

use std::cell::Cell;

use glam::DVec3;
use serde::Serialize;

use crate::motion::Path;
pub(crate) use shortcuts::{Heading, Step};
pub use weapon::Aim;
pub(crate) use weapon::{Fixed, Weapon};

/// The work allowed for one launch, in evaluations of a parabola: well under a second.
const BUDGET: usize = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    Exact,
    Stepping { step: f64 },
    Iterate { iterations: usize },
    Heading,
}

/// Which of a target's intercepts a shot is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// The earliest.
    Optimal,
    /// The first later one on the high arc, or else the second.
    Lob,
    /// Any other.
    Other,
}

impl Role {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Lob => "lob",
            Self::Other => "other",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub method: Method,
    /// The optimal, the lob, or both in that order.
    pub roles: Vec<Role>,
    /// Whether the intercepts that have neither role are wanted too.
    pub others: bool,
    pub max_time: Option<f64>,
    pub lead: f64,
}

/// Why a role has no shot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Failure {
    NoIntercept,
    OnlyOneIntercept,
    /// The weapon has no second arc.
    NoLob,
    /// A method aimed at where the target is after this long, and no shot goes there.
    OutOfRange {
        guess: f64,
    },
    /// Stepping reached `max_time` with the shot still arriving late.
    NeverSooner,
}

/// One launch's problem: a weapon where it stands, and the path it believes in.
pub(crate) struct Solver<'a> {
    pub weapon: Weapon,
    pub prediction: &'a dyn Path,
    /// The longest flight that is considered.
    pub horizon: f64,
    budget: Budget,
}

impl<'a> Solver<'a> {
    pub fn new(weapon: Weapon, prediction: &'a dyn Path, max_time: Option<f64>) -> Self {
        let horizon = max_time.unwrap_or_else(|| weapon.horizon_for(prediction));
        Self { weapon, prediction, horizon, budget: Budget(Cell::new(BUDGET)) }
    }

    /// A shot or a failure for each wanted role, and any other intercepts that are wanted.
    pub fn solve(&self, settings: &Settings) -> Vec<(Role, Result<Aim, Failure>)> {
        let mut aims = if settings.method == Method::Exact {
            self.exact(&settings.roles, settings.others)
        } else {
            settings.roles.iter().map(|&role| (role, self.approximate(settings.method, role))).collect()
        };
        if settings.lead != 1.0 {
            for (role, aim) in &mut aims {
                *aim = aim.and_then(|aim| self.with_lead(*role, aim, settings.lead));
            }
        }
        aims
    }

    /// Whether a search was cut short by the bound on work, so that intercepts may be missing.
    pub fn gave_up(&self) -> bool {
        self.budget.is_spent()
    }

    /// The work done so far, in evaluations of a parabola.
    pub fn work(&self) -> usize {
        BUDGET - self.budget.0.get()
    }

    fn with_lead(&self, role: Role, aim: Aim, lead: f64) -> Result<Aim, Failure> {
        let point: DVec3 = self.prediction.position(0.0).lerp(aim.point, lead);
        let arc =
            if role == Role::Lob || (role == Role::Other && aim.high) { Role::Lob } else { Role::Optimal };
        self.aim_at(point, arc).ok_or(Failure::OutOfRange { guess: lead * aim.flight_time })
    }
}

/// What is left of the work allowed for a launch. Every evaluation draws on it, so that no
/// scenario can make the solver hang.
struct Budget(Cell<usize>);

impl Budget {
    fn spend(&self, work: usize) {
        self.0.set(self.0.get().saturating_sub(work));
    }

    fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}
