//! What every search is given.

use super::budget::Budget;
use super::weapon::Weapon;
use crate::flight::Facing;
use crate::motion::Path;

/// A time that is past the horizon by only this share may be exactly on it, but for rounding.
const HORIZON_ROUNDING: f64 = 1e-12;

/// A weapon and a path to hit. One search can pose another, with a different weapon or target and the
/// same budget.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub weapon: &'a Weapon,
    /// Time 0 is the launch.
    pub target: &'a dyn Path,
    /// The longest flight that is considered.
    pub horizon: f64,
    pub budget: &'a Budget,
    /// The family of shots that is searched.
    pub facing: Facing,
}

impl Problem<'_> {
    /// The same for the shots that face away and curl back, if the weapon has any.
    #[inline]
    pub fn facing_away(self) -> Option<Self> {
        (self.weapon.flight.spin.back != 0.0).then_some(Self { facing: Facing::Away, ..self })
    }

    /// The scale of time: about that of a straight flight to where the target starts, within the horizon.
    pub fn typical_time(&self) -> f64 {
        self.weapon.typical_time(self.target.position(0.0)).min(self.horizon)
    }

    /// The latest time that counts as within the horizon.
    pub fn latest_time(&self) -> f64 {
        self.horizon * (1.0 + HORIZON_ROUNDING)
    }

    /// The work of looking at the target once, and at the shots in closed form.
    pub fn sample_cost(&self) -> usize {
        1 + self.target.cost()
    }
}
