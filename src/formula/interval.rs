//! Interval arithmetic: the result of an operation holds its result for every member of its operands.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::ops::{Add, Mul, Neg, Sub};

use super::number::product;

/// The numbers from `low` to `high`, with both ends. An end may be infinite.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub const ALL: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };
    pub const NOT_NEGATIVE: Self = Self { low: 0.0, high: f64::INFINITY };
    pub const UNIT: Self = Self { low: -1.0, high: 1.0 };

    /// The ends may come in either order. If one is unknown, as ∞ − ∞ is, then anything is possible.
    pub fn new(a: f64, b: f64) -> Self {
        if a.is_nan() || b.is_nan() {
            return Self::ALL;
        }
        Self { low: a.min(b), high: a.max(b) }
    }

    pub fn point(value: f64) -> Self {
        Self::new(value, value)
    }

    pub fn width(self) -> f64 {
        self.high - self.low
    }

    /// How far from `value` a member can be.
    pub fn farthest_from(self, value: f64) -> f64 {
        (self.high - value).max(value - self.low)
    }

    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Whether it contains `phase` + k·`period` for some whole number k.
    pub fn contains_periodic(self, phase: f64, period: f64) -> bool {
        let least_k = ((self.low - phase) / period).ceil();
        let greatest_k = ((self.high - phase) / period).floor();
        least_k <= greatest_k
    }

    /// The smallest interval that contains both.
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn clamp(self, low: f64, high: f64) -> Self {
        self.map(|x| x.max(low).min(high))
    }

    /// The range of a `monotone` function, which has its extremes at the ends.
    pub fn map(self, monotone: impl Fn(f64) -> f64) -> Self {
        Self::new(monotone(self.low), monotone(self.high))
    }

    /// The range of a `function` that has its extremes at the corners of the box of `self` and `other`.
    pub fn over_corners(self, other: Self, function: impl Fn(f64, f64) -> f64) -> Self {
        let along_low = other.map(|y| function(self.low, y));
        let along_high = other.map(|y| function(self.high, y));
        along_low.hull(along_high)
    }

    /// The sine has its extremes at the ends, unless a trough or a crest lies between them.
    pub fn sin(self) -> Self {
        let ends = self.map(f64::sin);
        let low = if self.contains_periodic(-FRAC_PI_2, TAU) { -1.0 } else { ends.low };
        let high = if self.contains_periodic(FRAC_PI_2, TAU) { 1.0 } else { ends.high };
        Self::new(low, high)
    }

    pub fn cos(self) -> Self {
        (self + Self::point(FRAC_PI_2)).sin()
    }

    /// xⁿ is monotone on each side of 0, so it has its extremes at the ends or at 0. There it is 0 if
    /// n is positive, and has a pole if n is negative.
    pub fn power(self, n: f64) -> Self {
        // A negative number has only whole powers.
        let base = if n.fract() == 0.0 { self } else { self.clamp(0.0, f64::INFINITY) };
        let ends = base.map(|x| x.powf(n));
        if base.contains(0.0) && n < 0.0 {
            Self::ALL
        } else if base.contains(0.0) && n > 0.0 {
            ends.hull(Self::point(0.0))
        } else {
            ends
        }
    }
}

impl Add for Interval {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high)
    }
}

impl Sub for Interval {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Interval {
    type Output = Self;

    /// A product is linear in each factor, so it has its extremes at the corners.
    fn mul(self, other: Self) -> Self {
        self.over_corners(other, product)
    }
}

impl Neg for Interval {
    type Output = Self;

    fn neg(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }
}
