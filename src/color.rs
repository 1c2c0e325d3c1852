//! Colours, which are parsed into numbers and written afresh, so users' text never reaches a style.

use std::fmt;

/// An sRGB colour. Its channels are not multiplied by its alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Color {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
    /// The opacity, from 0 for invisible to 255 for opaque.
    pub alpha: u8,
}

impl Color {
    pub const WHITE: Self = Self::hex(0xff_ffff);
    pub const BLACK: Self = Self::hex(0);
    pub const NONE: Self = Self::from_rgba([0; 4]);

    /// The opaque colour that CSS writes as `#rrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self { red, green, blue, alpha: u8::MAX }
    }

    /// Reads any CSS colour, or "none".
    pub fn parse(text: &str) -> Option<Self> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Some(Self::NONE);
        }
        let color = csscolorparser::parse(text).ok()?;
        Some(Self::from_rgba(color.clamp().to_rgba8()))
    }

    const fn from_rgba([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self { red, green, blue, alpha }
    }

    pub fn to_rgba(self) -> [u8; 4] {
        [self.red, self.green, self.blue, self.alpha]
    }

    pub fn is_opaque(self) -> bool {
        self.alpha == u8::MAX
    }

    /// Whether light text reads better on this colour than dark text does.
    pub fn is_dark(self) -> bool {
        self.contrast(Self::WHITE) > self.contrast(Self::BLACK)
    }

    /// What is seen when it is laid over an opaque colour.
    pub fn over(self, background: Self) -> Self {
        background.mix(Self { alpha: u8::MAX, ..self }, f64::from(self.alpha) / f64::from(u8::MAX))
    }

    /// WCAG's ratio of the brighter of two opaque colours to the darker, from 1 to 21.
    pub fn contrast(self, other: Self) -> f64 {
        /// The light that a screen reflects, which keeps the ratio finite.
        const FLARE: f64 = 0.05;
        let ratio = (self.luminance() + FLARE) / (other.luminance() + FLARE);
        ratio.max(ratio.recip())
    }

    /// How different two colours look: their distance in Oklab, where black is 1 from white.
    pub fn difference(self, other: Self) -> f64 {
        let [own, others] = [self, other].map(|Self { red, green, blue, .. }| {
            let [lightness, a, b, _] =
                csscolorparser::Color::from_rgba8(red, green, blue, u8::MAX).to_oklaba();
            glam::DVec3::from([lightness, a, b].map(f64::from))
        });
        own.distance(others)
    }

    /// The light that it gives, as a share of white's, by the weights of ITU-R BT.709.
    fn luminance(self) -> f64 {
        let color = csscolorparser::Color::from_rgba8(self.red, self.green, self.blue, u8::MAX);
        let [red, green, blue, _] = color.to_linear_rgba().map(f64::from);
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// This colour, moved toward `other` by a `share` from 0 to 1.
    pub fn mix(self, other: Self, share: f64) -> Self {
        let mix = |from: u8, to: u8| (f64::from(from) * (1.0 - share) + f64::from(to) * share).round() as u8;
        Self {
            red: mix(self.red, other.red),
            green: mix(self.green, other.green),
            blue: mix(self.blue, other.blue),
            alpha: mix(self.alpha, other.alpha),
        }
    }
}

/// Writes the colour as an SVG paint, in as few hexadecimal digits as it allows.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// CSS lets one digit stand for two equal ones, and such a channel is a multiple of this.
        const DOUBLED: u8 = 0x11;
        let Self { red, green, blue, alpha } = *self;
        let rgba = u32::from_be_bytes([red, green, blue, alpha]);
        if alpha == 0 {
            f.write_str("none")
        } else if !self.is_opaque() {
            write!(f, "#{rgba:08x}")
        } else if [red, green, blue].iter().all(|channel| channel % DOUBLED == 0) {
            write!(f, "#{:x}{:x}{:x}", red / DOUBLED, green / DOUBLED, blue / DOUBLED)
        } else {
            write!(f, "#{:06x}", rgba >> u8::BITS)
        }
    }
}

/// A colour for each theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ColorPair {
    pub light: Color,
    pub dark: Color,
}

impl ColorPair {
    pub fn of(self, is_dark: bool) -> Color {
        if is_dark { self.dark } else { self.light }
    }
}

/// Which colours a figure has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Follows the reader's preference, and is light where there is none to follow.
    #[default]
    Auto,
    /// Dark on white.
    Light,
    /// Light on near-black.
    Dark,
}

#[cfg(feature = "cli")]
impl Theme {
    pub(crate) const ALL: [Self; 3] = [Self::Auto, Self::Light, Self::Dark];

    /// The word for the theme on the command line and in the player.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }
}
