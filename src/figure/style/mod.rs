//! Every size, colour and font metric of a figure. Marks ask for a look by name, and get it here.

mod colors;
mod glyphs;
mod marks;
mod metrics;
mod pens;
mod sizes;
mod text;

use kurbo::Point;

use super::marks::{Fill, Font, Glyph, Pen, Series, Swatch};
use crate::scenario::FigureOptions;
use crate::scene::{Ink, Narrow, Node, Palette};
use crate::typeface::Typeface;
pub(super) use colors::unseen_colors;
pub(super) use glyphs::{GlyphStyle, Heads};
use marks::MarkSizes;
pub(super) use pens::PenStyle;
use sizes::{AxisSizes, LabelSizes, PageSizes, PanelSizes, TimeBarSizes};
pub(super) use text::Face;

pub(super) struct Style<'a> {
    pub typeface: &'a Typeface,
    pub palette: Palette,
    /// For readers who prefer dark, if the figure follows their preference.
    pub dark_palette: Option<Palette>,
    /// The face of each lettering. The wide one comes first, and a page that is small already has no other.
    pub faces: Vec<Face<'a>>,
    pub narrow: Option<Narrow>,
    pub page: PageSizes,
    pub panels: PanelSizes,
    pub time_bar: TimeBarSizes,
    pub axes: AxisSizes,
    pub labels: LabelSizes,
    pub marks: MarkSizes,
}

impl<'a> Style<'a> {
    /// The style of a page of this width.
    pub fn new(options: &'a FigureOptions, width: f64) -> Self {
        let palettes = colors::palettes(options);
        let wide = Face::wide(options, width);
        let narrow = wide.narrow(width);
        Self {
            typeface: &options.typeface,
            palette: palettes.base,
            dark_palette: palettes.dark,
            faces: [wide].into_iter().chain(narrow).collect(),
            narrow: narrow.map(|narrow| narrow.swap(width)),
            page: PageSizes::for_width(width),
            panels: sizes::PANELS,
            time_bar: sizes::TIME_BAR,
            axes: sizes::AXES,
            labels: sizes::LABELS,
            marks: marks::MARKS,
        }
    }

    /// The same style, without the narrow lettering and the room that it takes.
    pub fn wide_only(mut self) -> Self {
        self.faces.truncate(1);
        Self { narrow: None, ..self }
    }

    pub fn wide(&self) -> Face<'a> {
        self.faces[0]
    }

    /// The most that any lettering needs.
    pub fn most(&self, need: impl Fn(Face<'a>) -> f64) -> f64 {
        self.faces.iter().copied().map(need).fold(0.0, f64::max)
    }

    /// From one line to the next, in the lettering that needs most.
    pub fn most_pitch(&self, font: Font) -> f64 {
        self.most(|face| face.pitch(font))
    }

    pub fn ink(&self, series: Series) -> Ink {
        colors::ink(series)
    }

    pub fn pen(&self, pen: Pen) -> PenStyle {
        pens::pen(pen)
    }

    pub fn fill_opacity(&self, fill: Fill) -> f64 {
        pens::fill_opacity(fill)
    }

    /// A glyph as it is drawn in a plot of this width.
    pub fn glyph(&self, glyph: Glyph, series: Series, plot_width: f64) -> GlyphStyle {
        glyphs::in_plot(glyph, series, plot_width)
    }

    pub fn arrow(&self, from: Point, to: Point, heads: Heads, series: Series) -> Node {
        glyphs::arrow(from, to, heads, self.ink(series))
    }

    /// A legend's swatch to go with a face, which starts at `left`.
    pub fn swatch(&self, swatch: &Swatch, left: Point, face: Face) -> Option<Node> {
        Some(glyphs::swatch(swatch, left, face.zoom())?.lettered(face.lettering))
    }

    /// The width of a swatch, with the space after it.
    pub fn swatch_width(&self, swatch: &Swatch, face: Face) -> f64 {
        glyphs::swatch_width(swatch) * face.zoom()
    }
}
