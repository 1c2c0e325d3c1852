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
    /// A colour that the author gave to one thing, which is the same in every theme.
    Chosen(Color),
}

impl Ink {
    /// Every ink whose colour is the palette's to say.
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

    pub fn color(&self, ink: Ink) -> Color {
        if let Ink::Chosen(color) = ink {
            return color;
        }
        Ink::ALL.iter().zip(self.0).find(|(own, _)| **own == ink).map_or(Color::NONE, |(_, color)| color)
    }

    pub fn set(&mut self, ink: Ink, color: Color) {
        if let Some(index) = Ink::ALL.iter().position(|own| *own == ink) {
            self.0[index] = color;
        }
    }
}
