//! Everything that a formula and its slope can be over a stretch of time. This is what lets the solver
//! rule a stretch out without sampling it.
//!
//! The bounds hold by induction over the formula. They are exact for a constant and for time itself.
//! Each operation then takes the rule for its value and the rule for its derivative, and evaluates both
//! over intervals: whatever the operands are at some moment, they lie in their intervals, so the
//! result lies in its own. By the mean value theorem, the slope's interval also holds the slope of
//! every chord within the stretch. That needs continuity, so an operation that may jump has an
//! unbounded slope. A corner does no harm, if the interval holds the slopes on both of its sides.
//!
//! The bounds are not tight, because operands are treated as independent: over a stretch of width w,
//! `t - t` is bounded by ±w. The excess shrinks with the stretch, which the searches halve.
//!
//! They have three limits:
//!
//! - Nothing is promised for moments at which the formula has no value.
//! - Ends are rounded to the nearest number, not outward. That matters only if the argument of a jump
//!   rests exactly on it, as in `min(t, 3.7) % 3.7`, where the bounds may take the wrong side.
//! - A varying exponent is bounded through the logarithm of its base. So the bounds are wrong for a
//!   negative base that has values all the same, as in `(-1)^floor(t)`.

use std::f64::consts::{FRAC_PI_2, PI};

use super::interval::Interval;
use super::number::{Binary, Number, Unary};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    /// Holds every value within the stretch.
    pub value: Interval,
    /// Holds every derivative by time. It is unbounded if the formula may jump.
    pub slope: Interval,
}

impl Bounds {
    /// Time itself, over the stretch between `from` and `to`.
    pub fn time(from: f64, to: f64) -> Self {
        Self { value: Interval::new(from, to), slope: Interval::point(1.0) }
    }

    /// The bounds of f(u), where `self` is u, from the `value` and the `derivative` of f over the values
    /// of u. By the chain rule, f(u)′ = f′·u′.
    fn chain(self, value: Interval, derivative: Interval) -> Self {
        Self { value, slope: derivative * self.slope }
    }

    /// The bounds of `floor` or `sign`. Neither ever decreases, so if it is the same at both ends it
    /// is constant between them. Otherwise it jumps.
    fn step(self, function: Unary) -> Self {
        let value = self.value.map(|x| x.unary(function));
        if value.width() == 0.0 {
            return Self::constant(value.low);
        }
        self.chain(value, Interval::ALL)
    }

    /// a % b = a − b·floor(a/b), which jumps where the floor does. It also lies between 0 and b, which
    /// keeps the value's bound tight across a jump.
    fn modulo(self, divisor: Self) -> Self {
        let quotient = self.binary(Binary::Divide, divisor).unary(Unary::Floor);
        let remainder = self.binary(Binary::Subtract, divisor.binary(Binary::Multiply, quotient));
        let lowest = divisor.value.low.min(0.0);
        let highest = divisor.value.high.max(0.0);
        Self { value: remainder.value.clamp(lowest, highest), slope: remainder.slope }
    }

    fn power(self, exponent: Self) -> Self {
        if exponent.value.width() == 0.0 {
            // (aⁿ)′ = n·aⁿ⁻¹·a′.
            let n = exponent.value.low;
            return self.chain(self.value.power(n), Interval::point(n) * self.value.power(n - 1.0));
        }
        // a^b = exp(b·ln a), where a is positive.
        self.unary(Unary::Ln).binary(Binary::Multiply, exponent).unary(Unary::Exp)
    }

    /// The angle of a point that stays in the box of `y` and `x`.
    fn atan2(y: Self, x: Self) -> Self {
        // The angle jumps at the origin, and between π and −π on the negative x axis.
        let may_jump = y.value.contains(0.0) && x.value.low <= 0.0;
        if may_jump {
            return Self { value: Interval::new(-PI, PI), slope: Interval::ALL };
        }
        // Seen from a point outside it, a box lies between two of its corners. The angle's derivative
        // is (x·y′ − y·x′) / (x² + y²).
        let radius_squared = y.value.power(2.0) + x.value.power(2.0);
        Self {
            value: y.value.over_corners(x.value, f64::atan2),
            slope: (x.value * y.slope - y.value * x.slope) * radius_squared.power(-1.0),
        }
    }

    /// If the two may cross, then at each moment the maximum follows one of them and has its slope.
    fn max(self, other: Self) -> Self {
        if self.value.low >= other.value.high {
            return self;
        }
        if other.value.low >= self.value.high {
            return other;
        }
        Self { value: self.value.over_corners(other.value, f64::max), slope: self.slope.hull(other.slope) }
    }
}

impl Number for Bounds {
    fn constant(value: f64) -> Self {
        Self { value: Interval::point(value), slope: Interval::point(0.0) }
    }

    fn unary(self, function: Unary) -> Self {
        let x = self.value;
        let one = Interval::point(1.0);
        // A monotone function has its extremes at the ends of the part of `x` that is in its domain.
        let monotone_on = |domain: Interval| x.clamp(domain.low, domain.high).map(|x| x.unary(function));
        match function {
            Unary::Negate => self.chain(-x, -one),
            Unary::Sin => self.chain(x.sin(), x.cos()),
            Unary::Cos => self.chain(x.cos(), -x.sin()),
            // The tangent has a pole at π/2 and at every π from there, and increases between them.
            Unary::Tan if x.contains_periodic(FRAC_PI_2, PI) => self.chain(Interval::ALL, Interval::ALL),
            Unary::Tan => {
                let tangent = monotone_on(Interval::ALL);
                self.chain(tangent, one + tangent.power(2.0))
            }
            Unary::Asin => self.chain(monotone_on(Interval::UNIT), (one - x.power(2.0)).power(-0.5)),
            Unary::Acos => self.chain(monotone_on(Interval::UNIT), -(one - x.power(2.0)).power(-0.5)),
            Unary::Atan => self.chain(monotone_on(Interval::ALL), (one + x.power(2.0)).power(-1.0)),
            Unary::Sqrt => self.power(Self::constant(0.5)),
            Unary::Abs => {
                let greater = self.max(self.unary(Unary::Negate));
                Self { value: greater.value.clamp(0.0, f64::INFINITY), ..greater }
            }
            Unary::Exp => {
                let exponential = monotone_on(Interval::ALL);
                self.chain(exponential, exponential)
            }
            Unary::Ln => self.chain(monotone_on(Interval::NOT_NEGATIVE), x.power(-1.0)),
            Unary::Floor | Unary::Sign => self.step(function),
        }
    }

    fn binary(self, operator: Binary, other: Self) -> Self {
        let a = self;
        let b = other;
        match operator {
            Binary::Add => Self { value: a.value + b.value, slope: a.slope + b.slope },
            Binary::Subtract => a.binary(Binary::Add, b.unary(Unary::Negate)),
            Binary::Multiply => {
                Self { value: a.value * b.value, slope: a.slope * b.value + a.value * b.slope }
            }
            Binary::Divide => a.binary(Binary::Multiply, b.power(Self::constant(-1.0))),
            Binary::Modulo => a.modulo(b),
            Binary::Power => a.power(b),
            Binary::Atan2 => Self::atan2(a, b),
            // min(a, b) = −max(−a, −b).
            Binary::Min => a.unary(Unary::Negate).max(b.unary(Unary::Negate)).unary(Unary::Negate),
            Binary::Max => a.max(b),
        }
    }
}
