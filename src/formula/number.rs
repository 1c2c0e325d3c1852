//! The operations of a formula, and what they mean for plain numbers.

/// What a formula can be evaluated over: plain values, values with derivatives, or ranges.
pub(crate) trait Number: Copy {
    /// A value that does not change with time.
    fn constant(value: f64) -> Self;

    fn unary(self, function: Unary) -> Self;

    /// Applies `operator` with `self` on its left and `other` on its right.
    fn binary(self, operator: Binary, other: Self) -> Self;
}

/// A function of one argument. Angles are in radians.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Unary {
    Negate,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sqrt,
    Abs,
    Exp,
    Ln,
    Floor,
    Sign,
}

/// An operator, or a function of two arguments.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// The remainder with the divisor's sign, so that a periodic motion is periodic before t = 0 too.
    Modulo,
    Power,
    /// The angle of a point, with y on the left and x on the right.
    Atan2,
    Min,
    Max,
}

impl Number for f64 {
    fn constant(value: f64) -> Self {
        value
    }

    fn unary(self, function: Unary) -> Self {
        match function {
            Unary::Negate => -self,
            Unary::Sin => self.sin(),
            Unary::Cos => self.cos(),
            Unary::Tan => self.tan(),
            Unary::Asin => self.asin(),
            Unary::Acos => self.acos(),
            Unary::Atan => self.atan(),
            Unary::Sqrt => self.sqrt(),
            Unary::Abs => self.abs(),
            Unary::Exp => self.exp(),
            Unary::Ln => self.ln(),
            Unary::Floor => self.floor(),
            Unary::Sign if self == 0.0 => 0.0,
            Unary::Sign => self.signum(),
        }
    }

    fn binary(self, operator: Binary, other: Self) -> Self {
        match operator {
            Binary::Add => self + other,
            Binary::Subtract => self - other,
            Binary::Multiply => self * other,
            Binary::Divide => self / other,
            Binary::Modulo => self - other * (self / other).floor(),
            Binary::Power => self.powf(other),
            Binary::Atan2 => self.atan2(other),
            // `f64::min` and `f64::max` would hide an argument that has no value.
            Binary::Min | Binary::Max if self.is_nan() || other.is_nan() => Self::NAN,
            Binary::Min => self.min(other),
            Binary::Max => self.max(other),
        }
    }
}

/// A product in which an exact zero wins over infinity. The chain rule needs it: the constant
/// `sqrt(0)` has the derivative ∞ × 0, which must be 0.
pub(super) fn product(a: f64, b: f64) -> f64 {
    if a == 0.0 || b == 0.0 { 0.0 } else { a * b }
}
