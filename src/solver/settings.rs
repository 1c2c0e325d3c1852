//! How a scenario wants its shots aimed.

use glam::DVec3;

use super::aim::Role;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub method: Method,
    /// The optimal, the lob, both in that order, or the given shot.
    pub roles: Vec<Role>,
    /// Whether the intercepts that have neither role are wanted too.
    pub others: bool,
    /// The longest flight that is considered. If `None`, it follows from the weapon and the target.
    pub max_time: Option<f64>,
    /// The share of the method's lead that is applied.
    pub lead: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// Finds the intercepts themselves.
    Exact,
    /// Raises a guessed time by `step` seconds until the shot arrives sooner than the guess.
    Stepping { step: f64 },
    /// Takes each round's flight time as the next round's guess.
    Iterate { iterations: usize },
    /// Leads along the target's velocity, by more if it is heading away.
    Heading,
    /// Fires along this unit vector, whatever the target does. The solver is not asked.
    Given(DVec3),
}
