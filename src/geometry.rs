//! Extents: a box along the axes, and a stretch of one axis.

use glam::{BVec3, DVec3};
use kurbo::common::solve_itp;

/// A box along the axes. It may be flat, and in two dimensions it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    pub min: DVec3,
    pub max: DVec3,
}

impl Block {
    /// The part of it inside `other`.
    pub fn within(&self, other: &Self) -> Option<Self> {
        let min = self.min.max(other.min);
        let max = self.max.min(other.max);
        min.cmple(max).all().then_some(Self { min, max })
    }

    pub fn along_x(&self) -> Interval {
        Interval { low: self.min.x, high: self.max.x }
    }

    /// Bits 0, 1 and 2 of a corner's index say whether it is at the high end of x, y and z.
    pub fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|bits| {
            DVec3::select(BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), self.max, self.min)
        })
    }

    /// The least box that holds this one and `points`.
    pub fn including(mut self, points: &[DVec3]) -> Self {
        for &point in points {
            self.min = self.min.min(point);
            self.max = self.max.max(point);
        }
        self
    }

    /// Where the line through `start` enters and leaves it, in multiples of `shift`, once it is grown by `margin`.
    pub fn crossing(&self, start: DVec3, shift: DVec3, margin: DVec3) -> Option<[f64; 2]> {
        let mut enters = f64::NEG_INFINITY;
        let mut leaves = f64::INFINITY;
        for axis in 0..3 {
            let low = self.min[axis] - start[axis] - margin[axis];
            let high = self.max[axis] - start[axis] + margin[axis];
            if shift[axis] != 0.0 {
                let at_low = low / shift[axis];
                let at_high = high / shift[axis];
                enters = enters.max(at_low.min(at_high));
                leaves = leaves.min(at_low.max(at_high));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enters <= leaves).then_some([enters, leaves])
    }
}

/// A stretch of one axis, with its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// The least one that holds the finite `values`, if there are any.
    pub fn holding(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut held = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };
        for value in values {
            if value.is_finite() {
                held = Self { low: held.low.min(value), high: held.high.max(value) };
            }
        }
        (held.low <= held.high).then_some(held)
    }

    pub fn length(self) -> f64 {
        self.high - self.low
    }

    /// What it shares with another. If that is nothing, its length is negative.
    pub fn overlap(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The value within it that is nearest to this one. Unlike `f64::clamp`, this never panics.
    pub fn nearest(self, value: f64) -> f64 {
        value.max(self.low).min(self.high)
    }

    /// Where a function is 0, to this `share` of the length. Its values at the `ends` are below 0 and above 0.
    pub fn root(self, function: impl FnMut(f64) -> f64, ends: [f64; 2], share: f64) -> f64 {
        /// The ITP method's `n0`, and its `k1` times the length, as kurbo recommends them for a smooth function.
        const SLACK: usize = 1;
        const TRUNCATION: f64 = 0.2;
        let length = self.length();
        solve_itp(function, self.low, self.high, share * length, SLACK, TRUNCATION / length, ends[0], ends[1])
    }
}
