//! A number that changes steadily over a chord's time.

use std::ops::{Add, Sub};

/// A linear function of time, by its values at the two ends of a chord.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ramp {
    pub start: f64,
    pub end: f64,
}

impl Ramp {
    pub fn level(value: f64) -> Self {
        Self { start: value, end: value }
    }

    /// Whether it is above 0 throughout. It is not if an end has no value.
    pub fn is_positive(self) -> bool {
        self.start > 0.0 && self.end > 0.0
    }
}

impl Add for Ramp {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { start: self.start + other.start, end: self.end + other.end }
    }
}

impl Sub for Ramp {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { start: self.start - other.start, end: self.end - other.end }
    }
}
