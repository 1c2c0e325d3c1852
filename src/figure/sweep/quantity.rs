//! The result that a sweep's figure follows.

use crate::report::Shot;
use crate::spec::Plotted;
use crate::words::{Phrase, Words};

/// An angle below this many degrees, or a miss below this share of the range, is the solver's rounding. An axis
/// would magnify it.
const NEGLIGIBLE: f64 = 1e-6;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Quantity(pub Plotted);

#[derive(Clone, Copy)]
enum Measure {
    Angle,
    Length,
    Speed,
    Time,
    Percentage,
}

impl Quantity {
    fn described(self) -> (Phrase, Measure) {
        match self.0 {
            Plotted::PitchDeg => (Phrase::PlottedPitch, Measure::Angle),
            Plotted::YawDeg => (Phrase::PlottedYaw, Measure::Angle),
            Plotted::Speed => (Phrase::PlottedSpeed, Measure::Speed),
            Plotted::FiredAt => (Phrase::LaunchTime, Measure::Time),
            Plotted::FlightTime => (Phrase::PlottedFlightTime, Measure::Time),
            Plotted::Range => (Phrase::PlottedRange, Measure::Length),
            Plotted::Apex => (Phrase::PlottedApex, Measure::Length),
            Plotted::ArrivalSpeed => (Phrase::PlottedArrivalSpeed, Measure::Speed),
            Plotted::ArrivalPitchDeg => (Phrase::PlottedArrivalPitch, Measure::Angle),
            Plotted::AimError => (Phrase::PlottedAimError, Measure::Length),
            Plotted::Miss => (Phrase::PlottedMiss, Measure::Length),
            Plotted::PitchErrorDeg => (Phrase::PlottedPitchError, Measure::Angle),
            Plotted::YawErrorDeg => (Phrase::PlottedYawError, Measure::Angle),
            Plotted::HitRate => (Phrase::PlottedHitRate, Measure::Percentage),
        }
    }

    pub fn name(self, words: &Words) -> String {
        words.say(self.described().0)
    }

    /// `length` is the world's unit.
    pub fn unit(self, words: &Words, length: &str) -> String {
        match self.described().1 {
            Measure::Angle => words.say(Phrase::DegreeUnit),
            Measure::Length => length.into(),
            Measure::Speed => words.fill(Phrase::SpeedUnit, &[("unit", length)]),
            Measure::Time => words.say(Phrase::SecondUnit),
            Measure::Percentage => words.say(Phrase::PercentUnit),
        }
    }

    pub fn is_hit_rate(self) -> bool {
        self.0 == Plotted::HitRate
    }

    /// Whether it is a size, which is judged against none at all.
    pub fn counts_from_zero(self) -> bool {
        use Plotted::{AimError, FlightTime, HitRate, Miss, Range};
        matches!(self.0, AimError | FlightTime | HitRate | Miss | Range)
    }

    /// What stands for it beside one shot, which has no rate.
    pub fn of_one_shot(self) -> Self {
        if self.is_hit_rate() { Self(Plotted::Miss) } else { self }
    }

    /// A shot's own, in the unit that is shown.
    pub fn of(self, shot: &Shot) -> Option<f64> {
        let number = shot.number(self.0).filter(|number| number.is_finite())?;
        let rounding = match (self.0, self.described().1) {
            (_, Measure::Percentage) => return Some(100.0 * number),
            (_, Measure::Angle) => NEGLIGIBLE,
            (Plotted::Miss | Plotted::AimError, _) => NEGLIGIBLE * shot.range,
            _ => 0.0,
        };
        Some(if number.abs() <= rounding { 0.0 } else { number })
    }
}
