//! A formula over a stretch of time, as a straight line and an interval that holds the rest.
//!
//! Over a long stretch, [`Bounds`] of `10*t + sin(t)` are as wide as the drift. Here the drift goes into
//! the line, and the rest is only the wobble. Sums and constant factors keep the line. Any other operation
//! gives it up, and takes its interval from [`Bounds`], whose limits therefore apply here too.

use super::bounds::Bounds;
use super::interval::Interval;
use super::number::{Binary, Number, Unary};

/// The value is in `rest` + `drift`·s, where s goes from −1 to 1 across the stretch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trend {
    pub drift: f64,
    pub rest: Interval,
}

impl Trend {
    /// Time itself, over the stretch between `from` and `to`.
    pub fn time(from: f64, to: f64) -> Self {
        Self { drift: (to - from) / 2.0, rest: Interval::point(from.midpoint(to)) }
    }

    fn as_constant(self) -> Option<f64> {
        if self.drift == 0.0 && self.rest.width() == 0.0 { Some(self.rest.low) } else { None }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { drift: self.drift * factor, rest: self.rest * Interval::point(factor) }
    }

    fn to_bounds(self) -> Bounds {
        Bounds { value: self.rest + Interval::new(-self.drift, self.drift), slope: Interval::ALL }
    }

    fn level(bounds: Bounds) -> Self {
        Self { drift: 0.0, rest: bounds.value }
    }
}

impl Number for Trend {
    fn constant(value: f64) -> Self {
        Self { drift: 0.0, rest: Interval::point(value) }
    }

    fn unary(self, function: Unary) -> Self {
        match function {
            Unary::Negate => self.scaled(-1.0),
            _ => Self::level(self.to_bounds().unary(function)),
        }
    }

    fn binary(self, operator: Binary, other: Self) -> Self {
        match (operator, self.as_constant(), other.as_constant()) {
            (Binary::Add, ..) => Self { drift: self.drift + other.drift, rest: self.rest + other.rest },
            (Binary::Subtract, ..) => self.binary(Binary::Add, other.scaled(-1.0)),
            (Binary::Multiply, Some(factor), _) => other.scaled(factor),
            (Binary::Multiply, _, Some(factor)) => self.scaled(factor),
            (Binary::Divide, _, Some(divisor)) => self.scaled(1.0 / divisor),
            _ => Self::level(self.to_bounds().binary(operator, other.to_bounds())),
        }
    }
}
