//! What aiming a weapon from Rust gives.

use crate::solver::{Aim, Pair, Solver};

/// The shots that meet a target. One that is outside the weapon's ranges is left out.
#[derive(Clone, Debug)]
pub struct Solution {
    optimal: Option<Aim>,
    lob: Option<Aim>,
    speed_needed: Option<f64>,
    complete: bool,
}

impl Solution {
    #[inline]
    pub(super) fn of(solver: &Solver<'_>) -> Self {
        let Pair { mut optimal, mut lob } = solver.optimal_and_lob();
        if !solver.weapon.limits.are_none() {
            for aim in [&mut optimal, &mut lob] {
                aim.take_if(|aim| solver.weapon.permit(*aim).is_err());
            }
        }
        let speed_needed = if optimal.is_none() && lob.is_none() { solver.least_speed() } else { None };
        Self { optimal, lob, speed_needed, complete: solver.is_complete() }
    }

    /// The earliest intercept.
    pub fn optimal(&self) -> Option<Aim> {
        self.optimal
    }

    /// The first later intercept on the high arc, or else the second. It needs a fixed speed and gravity.
    pub fn lob(&self) -> Option<Aim> {
        self.lob
    }

    /// The least speed that would hit, if there is no shot for lack of speed.
    pub fn speed_needed(&self) -> Option<f64> {
        self.speed_needed
    }

    /// False if a shot may be missing: the search reached its bound on work, or came to shots that it could not aim.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}
