//! The colours of a figure.

use crate::color::{Color, Theme};
use crate::scenario::FigureOptions;
use crate::scene::{Ink, Palette};
use crate::solver::Role;

pub(super) const TARGET: Ink = Ink::Green;
pub(super) const PREDICTION: Ink = Ink::Amber;
/// For lines that stand for variants. The shots' and the target's colours come last.
pub(super) const SERIES: [Ink; 7] =
    [Ink::Amber, Ink::Violet, Ink::Teal, Ink::Pink, Ink::Text, Ink::Blue, Ink::Red];

const LIGHT: [u32; 12] = [
    0xffffff, 0x1f2328, 0x59636e, 0x8c959f, 0xe9ecf0, 0x1a66d9, 0xd92d20, 0x12873f, 0x9a6700, 0x8250df,
    0x0b7f8c, 0xbf3989,
];
const DARK: [u32; 12] = [
    0x0d1117, 0xe6edf3, 0x9198a1, 0x656c76, 0x21262d, 0x58a6ff, 0xff7b72, 0x3fb950, 0xd29922, 0xbc8cff,
    0x39c5cf, 0xf778ba,
];

pub(super) fn ink(role: Role) -> Ink {
    match role {
        Role::Optimal => Ink::Blue,
        Role::Lob => Ink::Red,
        Role::Other => Ink::Violet,
    }
}

/// The palette, and a second for readers who prefer dark if the figure is to follow them.
pub(super) fn palettes(options: &FigureOptions) -> (Palette, Option<Palette>) {
    let [light, dark] = [LIGHT, DARK].map(|colors| customised(Palette(colors.map(Color::hex)), options));
    // On a background of the user's own, only one of the two can be read.
    let suits_dark = options.background.filter(|color| color.is_opaque()).map(Color::is_dark);
    match (options.theme, suits_dark) {
        (Theme::Auto, None) => (distinct(light), Some(dark)),
        (Theme::Dark, _) | (Theme::Auto, Some(true)) => (dark, None),
        (Theme::Light, _) | (Theme::Auto, Some(false)) => (light, None),
    }
}

fn customised(mut palette: Palette, options: &FigureOptions) -> Palette {
    if let Some(background) = options.background {
        palette[Ink::Background] = background;
        if background.is_opaque() {
            palette[Ink::Grid] = background.mix(palette[Ink::Text], 0.1);
        }
    }
    for (ink, color) in [ink(Role::Optimal), ink(Role::Lob), TARGET, PREDICTION].into_iter().zip([
        options.colors.optimal,
        options.colors.lob,
        options.colors.target,
        options.colors.prediction,
    ]) {
        palette[ink] = color.unwrap_or(palette[ink]);
    }
    palette
}

/// Dark styles find elements by their light colour, so equal ones are set imperceptibly apart.
fn distinct(mut palette: Palette) -> Palette {
    for at in 1..palette.0.len() {
        let step = if palette.0[at].0[2] < 128 { 1 } else { -1 };
        while palette.0[..at].contains(&palette.0[at]) {
            palette.0[at].0[2] = palette.0[at].0[2].wrapping_add_signed(step);
        }
    }
    palette
}
