//! Moments on a recording's own clock, which are kept exactly until two are subtracted.

use jiff::SignedDuration;
use jiff::civil::{DateTime, Time};
use jiff::fmt::temporal::Pieces;

use super::mapping::Pace;
use super::number::Number;

/// A moment is a whole number of a unit with this many decimals.
const DECIMALS: i32 = 18;
const IN_A_NANOSECOND: i128 = 10_i128.pow(DECIMALS as u32 - 9);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Instant {
    /// The count, with `DECIMALS` decimals.
    exact: i128,
    /// The seconds in one count.
    factor: f64,
    pub form: Form,
}

/// How a moment is written. Those of one file must agree.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Number,
    /// A date with an offset from UTC.
    Zoned,
    /// A date with none, which is taken as UTC.
    Date,
    TimeOfDay,
}

impl Instant {
    pub const ZERO: Self = Self { exact: 0, factor: 1.0, form: Form::Number };

    /// `None` is an overflow.
    pub fn of_number(number: &Number<'_>, pace: Pace) -> Option<Self> {
        let (power, factor) = match pace {
            Pace::Unit(unit) => (unit.power, unit.factor),
            Pace::Rate(rate) => (0, rate.recip()),
        };
        Some(Self { exact: number.scaled(DECIMALS + power)?, factor, form: Form::Number })
    }

    /// That of a row, counted from 0.
    pub fn of_row(row: usize, pace: Pace) -> Option<Self> {
        Self::of_number(&Number::parse(&row.to_string())?, pace)
    }

    /// Reads an ISO 8601 date and time, like `2024-05-01T12:30:01.5Z`, or a time of day with its seconds.
    pub fn of_date(text: &str) -> Option<Self> {
        /// The first day of the count, as of Unix time.
        const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
        if !text.starts_with(|c: char| c.is_ascii_digit()) || !text.contains(':') {
            return None;
        }
        let of = |elapsed: SignedDuration, form| Self {
            exact: elapsed.as_nanos() * IN_A_NANOSECOND,
            factor: 1.0,
            form,
        };
        let Ok(pieces) = Pieces::parse(text) else {
            let time = Time::strptime("%H:%M:%S%.f", text).ok()?;
            return Some(of(time.duration_since(Time::MIN), Form::TimeOfDay));
        };
        let local = pieces.date().to_datetime(pieces.time()?).duration_since(EPOCH);
        Some(match pieces.to_numeric_offset() {
            Some(offset) => of(local - SignedDuration::from_secs(offset.seconds().into()), Form::Zoned),
            None => of(local, Form::Date),
        })
    }

    /// Any cell that could be a time, with a number taken as seconds.
    pub fn guessed(text: &str) -> Option<Self> {
        match Number::parse(text) {
            Some(number) => Self::of_number(&number, Pace::Rate(1.0)),
            None => Self::of_date(text),
        }
    }

    pub fn is_date(self) -> bool {
        self.form != Form::Number
    }

    pub fn seconds_since(self, origin: Self) -> f64 {
        let seconds = |exact: i128, factor: f64| exact as f64 / 10_f64.powi(DECIMALS) * factor;
        match self.exact.checked_sub(origin.exact) {
            Some(elapsed) if self.factor == origin.factor => seconds(elapsed, self.factor),
            _ => seconds(self.exact, self.factor) - seconds(origin.exact, origin.factor),
        }
    }
}

impl Form {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Zoned => "a date with a time zone",
            Self::Date => "a date with no time zone",
            Self::TimeOfDay => "a time of day",
        }
    }
}
