//! Colours by their job, so that one scene can be drawn in any theme.

use crate::color::Color;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ink {
    Background,
    Text,
    Muted,
    Axis,
    Grid,
    // An author can choose these four.
    Optimal,
    Lob,
    Target,
    Prediction,
    // These only tell things apart, and keep their hue whatever the author chooses.
    Violet,
    Teal,
    Pink,
    Amber,
    Blue,
    Red,
}

impl Ink {
    /// Every ink, in the order of their declaration.
    pub const ALL: [Self; 15] = [
        Self::Background,
        Self::Text,
        Self::Muted,
        Self::Axis,
        Self::Grid,
        Self::Optimal,
        Self::Lob,
        Self::Target,
        Self::Prediction,
        Self::Violet,
        Self::Teal,
        Self::Pink,
        Self::Amber,
        Self::Blue,
        Self::Red,
    ];
}

/// A colour for each of [`Ink::ALL`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Palette([Color; Ink::ALL.len()]);

impl Palette {
    pub fn new(color: impl Fn(Ink) -> Color) -> Self {
        Self(Ink::ALL.map(color))
    }
}

impl std::ops::Index<Ink> for Palette {
    type Output = Color;

    fn index(&self, ink: Ink) -> &Color {
        &self.0[ink as usize]
    }
}

impl std::ops::IndexMut<Ink> for Palette {
    fn index_mut(&mut self, ink: Ink) -> &mut Color {
        &mut self.0[ink as usize]
    }
}
