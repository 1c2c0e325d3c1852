//! What a figure takes from the page that it is on.

use serde::Deserialize;

use crate::color::{Color, ColorPair, Theme};
use crate::scenario::{FigureOptions, PAGE_WIDTHS};
use crate::typeface::Typeface;

#[derive(Clone, Deserialize)]
pub(super) struct Page {
    width: f64,
    /// A figure that is being played with keeps the height that it had.
    height: Option<f64>,
    dark: bool,
    /// As in CSS.
    background: String,
    font: String,
}

impl Page {
    pub fn width(&self) -> f64 {
        self.width.clamp(*PAGE_WIDTHS.start(), *PAGE_WIDTHS.end()).round()
    }

    /// The author's height is for a page as wide as the author's.
    pub fn height(&self, options: &FigureOptions) -> Option<f64> {
        let kept = self.height.map(|height| height.min(*PAGE_WIDTHS.end()).round());
        kept.or(if self.width() >= options.width { options.height } else { None })
    }

    /// Fills in what the author has left open.
    pub fn suit(&self, options: &mut FigureOptions) {
        if matches!(options.typeface, Typeface::Usual) {
            // The page sets the font itself. Only its first family matters here, for the room that text needs.
            options.typeface = Typeface::Families(self.font.split(',').take(1).map(String::from).collect());
        }
        if options.theme != Theme::Auto {
            return;
        }
        let page =
            Color::parse(&self.background).filter(|color| color.is_opaque() && color.is_dark() == self.dark);
        options.background = options.background.or(page.map(|color| ColorPair { light: color, dark: color }));
        let background = options.background.map(|pair| pair.of(self.dark)).filter(|color| color.is_opaque());
        // On an opaque background of the author's own, only one of the two themes can be read.
        options.theme = if background.map_or(self.dark, Color::is_dark) { Theme::Dark } else { Theme::Light };
    }
}
