//! A value with its first two derivatives, which give a formula's exact velocity and acceleration.

use super::number::{Binary, Number, Unary, product};

/// A function of time at one moment. At a corner, the derivatives are those just after it.
///
/// Jets are ordered by their fields in turn, so the greater of two is the one that is greater just
/// after the moment. That is how `abs`, `min` and `max` choose a side at their corners.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Jet {
    pub value: f64,
    /// The first derivative by time.
    pub first: f64,
    /// The second derivative by time.
    pub second: f64,
}

impl Jet {
    /// Time itself, at the moment `t`.
    pub fn time(t: f64) -> Self {
        Self { value: t, first: 1.0, second: 0.0 }
    }

    /// The jet of f(u), where `self` is u, from the `value` of f there and its `first` and `second`
    /// derivatives. By the chain rule, f(u)′ = f′·u′ and f(u)″ = f″·u′² + f′·u″.
    fn chain(self, value: f64, first: f64, second: f64) -> Self {
        Self {
            value,
            first: product(first, self.first),
            second: product(second, self.first * self.first) + product(first, self.second),
        }
    }

    fn is_constant(self) -> bool {
        self == Self::constant(self.value)
    }
}

impl Number for Jet {
    fn constant(value: f64) -> Self {
        Self { value, first: 0.0, second: 0.0 }
    }

    fn unary(self, function: Unary) -> Self {
        let x = self.value;
        let y = x.unary(function);
        match function {
            Unary::Negate => self.chain(y, -1.0, 0.0),
            Unary::Sin => self.chain(y, x.cos(), -y),
            Unary::Cos => self.chain(y, -x.sin(), -y),
            Unary::Tan => self.chain(y, 1.0 + y * y, 2.0 * y * (1.0 + y * y)),
            Unary::Asin => self.chain(y, (1.0 - x * x).powf(-0.5), x * (1.0 - x * x).powf(-1.5)),
            Unary::Acos => self.chain(y, -(1.0 - x * x).powf(-0.5), -x * (1.0 - x * x).powf(-1.5)),
            Unary::Atan => self.chain(y, 1.0 / (1.0 + x * x), -2.0 * x / (1.0 + x * x).powi(2)),
            Unary::Sqrt => self.chain(y, 0.5 / y, -0.25 / (x * y)),
            Unary::Abs if self < Self::constant(0.0) => self.chain(y, -1.0, 0.0),
            Unary::Abs => self.chain(y, 1.0, 0.0),
            Unary::Exp => self.chain(y, y, y),
            Unary::Ln => self.chain(y, 1.0 / x, -1.0 / (x * x)),
            Unary::Floor | Unary::Sign => self.chain(y, 0.0, 0.0),
        }
    }

    fn binary(self, operator: Binary, other: Self) -> Self {
        let a = self;
        let b = other;
        let value = a.value.binary(operator, b.value);
        let derivatives = match operator {
            Binary::Add => Self { value, first: a.first + b.first, second: a.second + b.second },
            Binary::Subtract => Self { value, first: a.first - b.first, second: a.second - b.second },
            Binary::Multiply => Self {
                value,
                first: product(a.first, b.value) + product(a.value, b.first),
                second: product(a.second, b.value)
                    + 2.0 * product(a.first, b.first)
                    + product(a.value, b.second),
            },
            Binary::Divide => a.binary(Binary::Multiply, b.binary(Binary::Power, Self::constant(-1.0))),
            Binary::Modulo => {
                // Between jumps, the whole part of the quotient is constant.
                let quotient = Self::constant((a.value / b.value).floor());
                a.binary(Binary::Subtract, b.binary(Binary::Multiply, quotient))
            }
            Binary::Power if b.is_constant() => {
                let n = b.value;
                let first = product(n, a.value.powf(n - 1.0));
                let second = product(n * (n - 1.0), a.value.powf(n - 2.0));
                a.chain(value, first, second)
            }
            // a^b = exp(b·ln a).
            Binary::Power => a.unary(Unary::Ln).binary(Binary::Multiply, b).unary(Unary::Exp),
            // The angle differs by a constant from both atan(a/b) and −atan(b/a). Dividing by the
            // larger of the two keeps the quotient finite.
            Binary::Atan2 if b.value.abs() >= a.value.abs() => a.binary(Binary::Divide, b).unary(Unary::Atan),
            Binary::Atan2 => b.binary(Binary::Divide, a).unary(Unary::Atan).unary(Unary::Negate),
            Binary::Min if a < b => a,
            Binary::Max if a > b => a,
            Binary::Min | Binary::Max => b,
        };
        // An identity may round differently or be off by a constant, so it gives only the derivatives.
        Self { value, ..derivatives }
    }
}
