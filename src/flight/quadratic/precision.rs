//! How accurately a trial shot is flown.

use super::air::FINE_TOLERANCE;

/// A fine flight takes about three times the steps of a medium one, and five times those of a rough one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precision {
    /// For a trial that is far from the answer, or whose answer is far from the weapon's speed.
    Rough,
    /// For an answer that is near that speed, but plainly on one side of it.
    Medium,
    /// For a shot that may be fired.
    Fine,
}

impl Precision {
    /// The roughest that will do for a launch at this `speed`, if it may be wrong by the `leeway`.
    pub fn within(leeway: f64, speed: f64) -> Self {
        if leeway < Self::Medium.error() * speed {
            Self::Fine
        } else if leeway < Self::Rough.error() * speed {
            Self::Medium
        } else {
            Self::Rough
        }
    }

    /// `None` if this is the finest.
    pub fn finer(self) -> Option<Self> {
        match self {
            Self::Rough => Some(Self::Medium),
            Self::Medium => Some(Self::Fine),
            Self::Fine => None,
        }
    }

    /// The integrator's tolerance.
    pub fn tolerance(self) -> f64 {
        match self {
            Self::Rough => 1e-4,
            Self::Medium => 1e-6,
            Self::Fine => FINE_TOLERANCE,
        }
    }

    /// A generous allowance for the error in a launch that has not settled, as a share of its speed. A fine one
    /// has no less than a medium one, so that every answer which is nearer the weapon's speed than that has settled.
    pub fn error(self) -> f64 {
        match self {
            Self::Rough => 2e-3,
            Self::Medium | Self::Fine => 5e-5,
        }
    }
}
