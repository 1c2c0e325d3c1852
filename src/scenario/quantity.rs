//! The numbers that make physical sense, whether they come from a file or from Rust.

use crate::text::trimmed;

/// A kind of number. A file has limits of size besides.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Quantity {
    /// Any finite number.
    Signed,
    Positive,
    NonNegative,
    /// A magnitude, where engines often have a negative number.
    Gravity,
}

/// What is wrong with a number.
pub(crate) struct Flaw {
    /// The end of a sentence that starts with its name.
    pub is: &'static str,
    pub hint: String,
}

impl Quantity {
    /// It allocates nothing for a sound number, since `Weapon::aim` calls it every time.
    #[inline(always)]
    pub fn check(self, number: f64) -> Result<(), Flaw> {
        let flaw = |is, hint: &str| Err(Flaw { is, hint: hint.into() });
        if !number.is_finite() {
            return flaw("must be a finite number", "write an ordinary number, like 9.81");
        }
        match self {
            Self::Positive if number <= 0.0 => flaw("must be above 0", "write a positive number"),
            Self::NonNegative if number < 0.0 => flaw("cannot be negative", "write 0 or a positive number"),
            Self::Gravity if number < 0.0 => flaw(
                "is a magnitude, so it cannot be negative",
                &format!("it already pulls down: write {}", trimmed(-number)),
            ),
            _ => Ok(()),
        }
    }
}
