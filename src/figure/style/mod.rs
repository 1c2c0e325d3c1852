//! Every size, colour and font metric of a figure. Marks ask for a look by name, and get it here.

mod colors;
mod glyphs;
mod metrics;
mod pens;
mod sizes;

use kurbo::{Point, Rect};

use super::marks::{Fill, Font, Glyph, Pen, Series, Swatch};
use crate::scenario::FigureOptions;
use crate::scene::{Anchor, Ink, Node, Palette, Shape, Text};
pub(super) use glyphs::GlyphStyle;
pub(super) use pens::PenStyle;
use sizes::{AxisSizes, LabelSizes, LegendSizes, MarkSizes, PageSizes, PanelSizes, TextSizes, TimeBarSizes};

pub(super) struct Style {
    pub palette: Palette,
    /// For readers who prefer dark, if the figure follows their preference.
    pub dark_palette: Option<Palette>,
    pub text: TextSizes,
    pub page: PageSizes,
    pub panels: PanelSizes,
    pub legend: LegendSizes,
    pub time_bar: TimeBarSizes,
    pub axes: AxisSizes,
    pub labels: LabelSizes,
    pub marks: MarkSizes,
}

impl Style {
    pub fn new(options: &FigureOptions) -> Self {
        let palettes = colors::palettes(options);
        let page = PageSizes::for_width(options.width);
        Self {
            palette: palettes.base,
            dark_palette: palettes.dark,
            text: TextSizes::for_room(options.width - 2.0 * page.margin),
            page,
            panels: sizes::PANELS,
            legend: sizes::LEGEND,
            time_bar: sizes::TIME_BAR,
            axes: sizes::AXES,
            labels: sizes::LABELS,
            marks: sizes::MARKS,
        }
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

    pub fn burst_radius(&self, series: Series) -> f64 {
        if series == Series::Lob { self.marks.lob_burst_radius } else { self.marks.burst_radius }
    }

    pub fn arrow(&self, from: Point, to: Point, series: Series) -> Node {
        glyphs::arrow(from, to, self.ink(series))
    }

    /// A legend's swatch, which starts at `left`.
    pub fn swatch(&self, swatch: Swatch, left: Point) -> Option<Node> {
        glyphs::swatch(swatch, left)
    }

    /// The width of a swatch, with the space after it.
    pub fn swatch_width(&self, swatch: Swatch) -> f64 {
        glyphs::swatch_width(swatch)
    }

    pub fn font_size(&self, font: Font) -> f64 {
        match font {
            Font::Title => self.text.title,
            Font::Name => self.text.name,
            Font::Body | Font::BodyBold => self.text.body,
            Font::Small | Font::SmallBold => self.text.small,
        }
    }

    /// A line of text that starts at its position.
    pub fn line(&self, text: impl Into<String>, font: Font) -> Text {
        let size = self.font_size(font);
        let mut line = Text { strong: String::new(), plain: String::new(), size, anchor: Anchor::Start };
        if is_bold(font) {
            line.strong = text.into();
        } else {
            line.plain = text.into();
        }
        line
    }

    pub fn width_in(&self, text: &str, font: Font) -> f64 {
        metrics::width(text, self.font_size(font), is_bold(font))
    }

    pub fn width(&self, text: &Text) -> f64 {
        let space = if text.strong.is_empty() || text.plain.is_empty() { "" } else { " " };
        metrics::width(&text.strong, text.size, true)
            + metrics::width(space, text.size, false)
            + metrics::width(&text.plain, text.size, false)
    }

    /// The box around a line of text, when its anchor and the middle of its height are at `at`.
    pub fn frame(&self, text: &Text, at: Point) -> Rect {
        let share_before = match text.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        let width = self.width(text);
        let height = metrics::LINE_HEIGHT * text.size;
        Rect::from_origin_size((at.x - share_before * width, at.y - height / 2.0), (width, height))
    }

    /// A line of text, placed as for [`frame`](Self::frame) but on whole pixels.
    pub fn text_node(&self, text: Text, at: Point, series: Series) -> Node {
        // This nudge makes an exact half round the same way on every platform.
        const NUDGE: f64 = 1e-6;
        let baseline = (at + (NUDGE, metrics::BASELINE_DROP * text.size + NUDGE)).round();
        Node::new(Shape::Text(text)).fill(self.ink(series)).placed(baseline)
    }
}

fn is_bold(font: Font) -> bool {
    !matches!(font, Font::Body | Font::Small)
}
