//! A line of text.

use super::palette::Ink;

/// One line of text, with its baseline at its node's position. A stroke goes behind the letters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Text {
    /// Comes first, in bold.
    pub strong: String,
    pub plain: String,
    /// The ink of the strong text, where there is plain text too and that has another.
    pub strong_ink: Option<Ink>,
    pub size: f64,
    pub anchor: Anchor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}
