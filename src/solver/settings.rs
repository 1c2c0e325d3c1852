//! How a scenario wants its shots aimed.

use super::aim::Role;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub method: Method,
    /// The optimal, the lob, both in that order, or the given shot.
    pub roles: Vec<Role>,
    pub choice: Choice,
    /// The longest flight that is considered. If `None`, it follows from the weapon and the target.
    pub max_time: Option<f64>,
    /// The share of the method's lead that is applied.
    pub lead: f64,
}

impl Settings {
    /// The exact optimal and lob, and more or fewer by the `choice`.
    pub fn exact(choice: Choice) -> Self {
        Self {
            method: Method::Exact,
            roles: vec![Role::Optimal, Role::Lob],
            choice,
            max_time: None,
            lead: 1.0,
        }
    }

    /// The roles whose hits are counted apart. A clear shot of any role counts as the optimal.
    pub fn counted_roles(&self) -> &[Role] {
        if self.choice == Choice::Clear { &[Role::Optimal] } else { &self.roles }
    }
}

/// Which intercepts are fired.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Choice {
    /// Those that have one of the roles.
    Named,
    /// Those that have no role too.
    All,
    /// Only the earliest of them all that nothing stops. The solver knows no scenery, so its caller picks that.
    Clear,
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
    /// The aim comes from elsewhere, and the solver is not asked.
    Given,
}
