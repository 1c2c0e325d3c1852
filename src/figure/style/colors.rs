//! The colours of a figure.

use crate::color::{Color, ColorPair, Theme};
use crate::figure::marks::{RunLook, Series, Tint};
use crate::figure::warning::Warning;
use crate::scenario::FigureOptions;
use crate::scene::{Ink, Palette, Scene};

/// The inks of variants that share a plot. Those that look like a shot come last, and none looks like the target.
const VARIANT_INKS: [Ink; 7] =
    [Ink::Amber, Ink::Violet, Ink::Teal, Ink::Pink, Ink::Text, Ink::Blue, Ink::Red];
/// The inks of overlaid runs that have one shot each. None looks like the lob or the target.
const RUN_INKS: [Ink; 7] =
    [Ink::Optimal, Ink::Violet, Ink::Teal, Ink::Amber, Ink::Pink, Ink::Muted, Ink::Text];
/// On a background of the author's own, the grid is this share of the way from it to the text's colour.
const GRID_CONTRAST: f64 = 0.08;
/// Below this ratio of contrast a line is lost. Gold on white has 1.4, and orange has 2.
const LEAST_CONTRAST: f64 = 1.75;
/// The inks whose colour an author's choices can hide, and what each one draws.
const AT_RISK: [(Ink, &str); 6] = [
    (Ink::Optimal, "the optimal shot"),
    (Ink::Lob, "the lob"),
    (Ink::Target, "the target"),
    (Ink::Prediction, "the prediction"),
    (Ink::Text, "the text"),
    (Ink::Muted, "the small text"),
];

pub(super) struct Palettes {
    pub base: Palette,
    /// For readers who prefer dark, if the figure is to follow them.
    pub dark: Option<Palette>,
}

pub(super) fn ink(series: Series) -> Ink {
    match series {
        Series::Optimal => Ink::Optimal,
        Series::Lob => Ink::Lob,
        Series::Other | Series::Accent => Ink::Violet,
        Series::Miss => Ink::Pink,
        Series::Target => Ink::Target,
        Series::Prediction => Ink::Prediction,
        Series::Variant(index) => VARIANT_INKS[index % VARIANT_INKS.len()],
        Series::Run(RunLook { tint, is_lob, .. }) => match tint {
            Tint::OfRole if is_lob => Ink::Lob,
            Tint::OfRole => Ink::Optimal,
            Tint::Cycled(index) => RUN_INKS[index % RUN_INKS.len()],
            Tint::Chosen(color) => Ink::Chosen(color),
        },
        Series::Chosen(pair) => Ink::Chosen(pair),
        Series::Foreground => Ink::Text,
        Series::Muted => Ink::Muted,
        Series::Scenery => Ink::Axis,
    }
}

pub(super) fn palettes(options: &FigureOptions) -> Palettes {
    // On an opaque background of the author's own, only one of the two themes can be read.
    let suited = |prefers_dark: bool| {
        let background = options.background.map(|pair| pair.of(prefers_dark));
        let is_dark = background.filter(|color| color.is_opaque()).map_or(prefers_dark, Color::is_dark);
        customised(is_dark, background, options)
    };
    let only = |is_dark: bool| {
        let base = customised(is_dark, options.background.map(|pair| pair.of(is_dark)), options);
        Palettes { base, dark: None }
    };
    match options.theme {
        Theme::Light => only(false),
        Theme::Dark => only(true),
        Theme::Auto => {
            let base = suited(false);
            Palettes { base, dark: Some(suited(true)).filter(|dark| *dark != base) }
        }
    }
}

/// A warning for each colour that a scene uses, and that cannot be seen in one of its themes.
pub(crate) fn unseen_colors(scene: &Scene) -> Vec<Warning> {
    let chosen = scene.chosen_inks().into_iter().map(|ink| (ink, "a variant or a note"));
    let at_risk: Vec<(Ink, &str)> = AT_RISK.into_iter().chain(chosen).collect();
    let mut warnings = Vec::new();
    for palette in std::iter::once(&scene.palette).chain(&scene.dark_palette) {
        // A background that lets the page through is taken to lie on the theme's own.
        let page = if palette.is_dark { dark(Ink::Background) } else { light(Ink::Background) };
        let background = palette.color(Ink::Background).over(page);
        for &(ink, what) in &at_risk {
            let color = palette.color(ink);
            // Whoever writes "none" means it.
            let is_lost = color.alpha > 0 && color.over(background).contrast(background) < LEAST_CONTRAST;
            if is_lost && scene.descendants().any(|node| node.uses(ink)) {
                warnings.push(Warning::UnseenColor { what, color, background });
            }
        }
    }
    warnings
}

fn light(ink: Ink) -> Color {
    Color::hex(match ink {
        Ink::Background => 0xffffff,
        Ink::Text => 0x1c2128,
        Ink::Muted => 0x59636e,
        Ink::Axis => 0x8c959f,
        Ink::Grid => 0xeceff3,
        Ink::Optimal | Ink::Blue => 0x1a66d9,
        Ink::Lob | Ink::Red => 0xd92d20,
        Ink::Target => 0x12873f,
        Ink::Prediction | Ink::Amber => 0x9a6700,
        Ink::Violet => 0x8250df,
        Ink::Teal => 0x0b7f8c,
        Ink::Pink => 0xbf3989,
        Ink::Chosen(pair) => return pair.light,
    })
}

fn dark(ink: Ink) -> Color {
    Color::hex(match ink {
        Ink::Background => 0x0d1117,
        Ink::Text => 0xe6edf3,
        Ink::Muted => 0x9198a1,
        Ink::Axis => 0x656c76,
        Ink::Grid => 0x1c222a,
        Ink::Optimal | Ink::Blue => 0x58a6ff,
        Ink::Lob | Ink::Red => 0xff7b72,
        Ink::Target => 0x3fb950,
        Ink::Prediction | Ink::Amber => 0xd29922,
        Ink::Violet => 0xbc8cff,
        Ink::Teal => 0x39c5cf,
        Ink::Pink => 0xf778ba,
        Ink::Chosen(pair) => return pair.dark,
    })
}

/// The inks of runs that look like the author's optimal shot or target, each with an ink whose usual colour it takes.
fn stand_ins(options: &FigureOptions) -> Vec<(Ink, Ink)> {
    /// Thin lines whose colours are closer than this are taken for one another.
    const ALIKE: f64 = 0.11;
    let usual = |ink: Ink| ColorPair { light: light(ink), dark: dark(ink) };
    let are_alike =
        |a: ColorPair, b: ColorPair| a.light.difference(b.light).min(a.dark.difference(b.dark)) < ALIKE;
    let colors = &options.colors;
    let chosen = [colors.optimal, colors.target];
    let shown = [colors.optimal.unwrap_or(usual(Ink::Optimal)), colors.target.unwrap_or(usual(Ink::Target))];
    let clashes = |ink: &Ink| chosen.iter().flatten().any(|&pair| are_alike(pair, usual(*ink)));
    let is_free = |ink: &Ink| !shown.iter().any(|&pair| are_alike(pair, usual(*ink)));
    let spares = [Ink::Target, Ink::Optimal, Ink::Lob].into_iter().filter(is_free);
    [Ink::Violet, Ink::Teal, Ink::Pink].into_iter().filter(clashes).zip(spares).collect()
}

fn customised(is_dark: bool, background: Option<Color>, options: &FigureOptions) -> Palette {
    let mut palette = Palette::new(is_dark, if is_dark { dark } else { light });
    let colors = &options.colors;
    for (ink, chosen) in [
        (Ink::Optimal, colors.optimal),
        (Ink::Lob, colors.lob),
        (Ink::Target, colors.target),
        (Ink::Prediction, colors.prediction),
        (Ink::Text, colors.text),
        (Ink::Axis, colors.scenery),
    ] {
        palette.set(ink, chosen.map_or(palette.color(ink), |pair| pair.of(is_dark)));
    }
    for (ink, spare) in stand_ins(options) {
        palette.set(ink, if is_dark { dark(spare) } else { light(spare) });
    }
    if let Some(background) = background {
        palette.set(Ink::Background, background);
        if background.is_opaque() {
            palette.set(Ink::Grid, background.mix(palette.color(Ink::Text), GRID_CONTRAST));
        }
    }
    palette
}
