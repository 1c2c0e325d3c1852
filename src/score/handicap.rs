//! What can make a weapon miss however well its target is predicted.

use crate::scenario::Setup;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Handicap {
    PitchRange,
    ArrivalRange,
    TurnRate,
    Assumption,
}

impl Handicap {
    /// Those that a setup has.
    pub fn of(setup: &Setup) -> Vec<Self> {
        let limits = setup.weapon.limits;
        let handicaps = [
            limits.pitch.map(|_| Self::PitchRange),
            limits.arrival.map(|_| Self::ArrivalRange),
            setup.mount.turret.map(|_| Self::TurnRate),
            setup.assumption.map(|_| Self::Assumption),
        ];
        handicaps.into_iter().flatten().collect()
    }

    pub fn remove(self, setup: &mut Setup) {
        match self {
            Self::PitchRange => setup.weapon.limits.pitch = None,
            Self::ArrivalRange => setup.weapon.limits.arrival = None,
            Self::TurnRate => setup.mount.turret = None,
            Self::Assumption => setup.assumption = None,
        }
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::PitchRange => "`weapon.pitch_range`",
            Self::ArrivalRange => "`weapon.arrival_range`",
            Self::TurnRate => "`weapon.turn_rate`",
            Self::Assumption => "`solver.assume`",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::PitchRange => "the limit on pitch",
            Self::ArrivalRange => "the limit on arrival",
            Self::TurnRate => "the turn rate",
            Self::Assumption => "the wrong assumption",
        }
    }
}

/// The handicaps that cost a perfect predictor its hits.
pub(super) struct Burden {
    pub handicaps: Vec<Handicap>,
    /// Its hit rate with them, and without them.
    pub with: f64,
    pub without: f64,
    /// Whether they account for most of its misses.
    pub is_most: bool,
}
