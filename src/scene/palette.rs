//! Colours by their job, so that one scene can be drawn in any theme.

use crate::color::{Color, ColorPair};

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
    // These only tell things apart, and keep their hue unless the author chooses one like it.
    Violet,
    Teal,
    Pink,
    Amber,
    Blue,
    Red,
    /// The colours that the author gave to one thing.
    Chosen(ColorPair),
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
pub(crate) struct Palette {
    colors: [Color; Ink::ALL.len()],
    pub is_dark: bool,
}

impl Palette {
    pub fn new(is_dark: bool, color: impl Fn(Ink) -> Color) -> Self {
        Self { colors: Ink::ALL.map(color), is_dark }
    }

    pub fn color(&self, ink: Ink) -> Color {
        if let Ink::Chosen(pair) = ink {
            return pair.of(self.is_dark);
        }
        Ink::ALL.iter().zip(self.colors).find(|(own, _)| **own == ink).map_or(Color::NONE, |(_, color)| color)
    }

    pub fn set(&mut self, ink: Ink, color: Color) {
        if let Some(index) = Ink::ALL.iter().position(|own| *own == ink) {
            self.colors[index] = color;
        }
    }
}
