//! The angles within which a shot must leave and arrive.

use std::cmp::Ordering;

use crate::geometry::Interval;

/// In degrees. A shot that is solved to lie on a limit may be this far past it.
pub(super) const ON_A_LIMIT: f64 = 1e-5;

/// Both are in degrees above level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Limits {
    /// For the barrel.
    pub pitch: Option<Interval>,
    /// For the shot's velocity in the world, at its flight time.
    pub arrival: Option<Interval>,
}

/// An angle that is outside its range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Breach {
    pub degrees: f64,
    pub range: Interval,
}

/// On which side of its range a shot's pitch is, and its angle of arrival. Within it, each is `Equal`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Standing(pub(super) [Ordering; 2]);

impl Standing {
    pub const WITHIN: Self = Self([Ordering::Equal; 2]);
}

impl Limits {
    /// Whether an angle is in a range, but for rounding.
    pub fn allows(range: Interval, degrees: f64) -> bool {
        Breach::of(Some(range), ON_A_LIMIT, || degrees).is_none()
    }

    /// How a barrel at this pitch is outside its range, if it is by more than rounding.
    pub fn pitch_breach(&self, degrees: f64) -> Option<Breach> {
        Breach::of(self.pitch, ON_A_LIMIT, || degrees)
    }

    #[inline]
    pub fn are_none(&self) -> bool {
        self.pitch.is_none() && self.arrival.is_none()
    }

    /// The least steepness, in degrees, that they ask of a shot's rise or of its fall.
    pub(super) fn steepness(&self) -> f64 {
        let rise = self.pitch.map_or(0.0, |range| range.low);
        rise.max(self.arrival.map_or(0.0, |range| -range.high))
    }
}

impl Breach {
    /// The angle is measured only if there is a range. It may be past that by the `slack`.
    pub(super) fn of(range: Option<Interval>, slack: f64, degrees: impl FnOnce() -> f64) -> Option<Self> {
        let range = range?;
        let degrees = degrees();
        (degrees < range.low - slack || degrees > range.high + slack).then_some(Self { degrees, range })
    }

    pub(super) fn side(self) -> Ordering {
        self.degrees.total_cmp(&self.range.low)
    }
}
