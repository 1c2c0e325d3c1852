//! The sizes of text in each lettering, and the room that it takes.

use kurbo::{Point, Rect};

use super::colors::ink;
use super::metrics::{self, Metrics};
use super::sizes::SMALL_PAGE;
use crate::figure::marks::{Font, Phrasing, Series, Wording};
use crate::scenario::FigureOptions;
use crate::scene::{Anchor, Lettering, Narrow, Node, Shape, Text};

/// On a screen of 390 px, a figure is shown at least this wide. No text may be under `LEGIBLE` pixels there.
const PHONE: f64 = 345.0;
const LEGIBLE: f64 = 10.0;
/// An inline figure can test only the window, so the swap is made no lower than this.
const WIDEST_PHONE: f64 = 400.0;
/// A wider page gets the narrow lettering of this one, since larger text would take the room of its plots.
const WIDEST_FOR_PHONES: f64 = 1600.0;
/// In the wide lettering, the smallest text has this size.
const SMALL: f64 = 12.0;
/// The narrow lettering's title is this many times as large as its other text.
const NARROW_TITLE: f64 = 1.2;
/// Lines grow as this power of the text, so they stay clear without turning heavy.
const LINE_GROWTH: f64 = 0.75;
/// From one line to the next, as a share of the font size.
const WIDE_PITCH: f64 = 1.35;

/// The text of one lettering.
#[derive(Clone, Copy)]
pub(crate) struct Face<'a> {
    pub lettering: Lettering,
    metrics: Metrics<'a>,
    title: f64,
    body: f64,
    note: f64,
    small: f64,
}

impl<'a> Face<'a> {
    pub(super) fn wide(options: &'a FigureOptions, page_width: f64) -> Self {
        let metrics = Metrics::of(&options.typeface);
        let face =
            Self { lettering: Lettering::Wide, metrics, title: 19.0, body: 14.0, note: 13.0, small: SMALL };
        let face = if page_width < SMALL_PAGE {
            Self { title: 16.0, body: 13.0, note: SMALL, ..face }
        } else {
            face
        };
        // The author's size is for the author's own page, and not for a phone's narrower one.
        let body = match options.text_size {
            Some(size) if page_width >= options.width => size,
            _ => return face,
        };
        let [title, note, small] =
            [face.title, face.note, face.small].map(|size| (size * body / face.body).round());
        Self { title, body, note, small, ..face }
    }

    /// The narrow lettering to go with this wide one. `None` if this can be read on a phone.
    pub(super) fn narrow(self, page_width: f64) -> Option<Self> {
        let least = (10.0 * LEGIBLE * page_width.min(WIDEST_FOR_PHONES) / PHONE).ceil() / 10.0;
        let least = least.max(LEGIBLE);
        if least <= self.small {
            return None;
        }

        Some(Self {
            lettering: Lettering::Narrow,
            metrics: self.metrics,
            title: self.title.max((NARROW_TITLE * least).round()),
            body: self.body.max(least),
            note: self.note.max(least),
            small: least,
        })
    }

    /// The swap to this lettering, halfway by ratio between the two widths that the letterings are made for.
    pub(super) fn swap(self, page_width: f64) -> Narrow {
        let halfway = (PHONE * page_width.min(WIDEST_FOR_PHONES)).sqrt();
        Narrow {
            widest: halfway.max(WIDEST_PHONE).round(),
            text_size: self.body,
            line_factor: self.zoom().max(1.0).powf(LINE_GROWTH),
        }
    }

    pub fn is_narrow(self) -> bool {
        self.lettering == Lettering::Narrow
    }

    /// How many times as large as usual its smallest text is. The spaces around text grow alike.
    pub fn zoom(self) -> f64 {
        self.small / SMALL
    }

    pub fn size(self, font: Font) -> f64 {
        match font {
            Font::Title => self.title,
            Font::Body => self.body,
            Font::Note => self.note,
            Font::Small => self.small,
        }
    }

    /// From one line to the next. The narrow lettering has no room to spare between them.
    pub fn pitch(self, font: Font) -> f64 {
        (self.size(font) * if self.is_narrow() { metrics::LINE_HEIGHT } else { WIDE_PITCH }).ceil()
    }

    /// The wordings that this lettering may use.
    pub fn wordings(self, phrasing: &Phrasing) -> &[Wording] {
        if self.is_narrow() { phrasing.narrow() } else { phrasing.wide() }
    }

    /// A line of plain text that starts at its position.
    pub fn line(self, text: impl Into<String>, font: Font) -> Text {
        Text {
            strong: String::new(),
            plain: text.into(),
            strong_ink: None,
            size: self.size(font),
            anchor: Anchor::Start,
        }
    }

    /// The same for a wording.
    pub fn worded(self, wording: &Wording, font: Font) -> Text {
        Text { strong: wording.name.clone(), ..self.line(&wording.detail, font) }
    }

    pub fn width_in(self, text: &str, font: Font) -> f64 {
        self.metrics.width(text, self.size(font), false)
    }

    pub fn bold_width_in(self, text: &str, font: Font) -> f64 {
        self.metrics.width(text, self.size(font), true)
    }

    pub fn width(self, text: &Text) -> f64 {
        let space = if text.strong.is_empty() || text.plain.is_empty() { "" } else { " " };
        self.metrics.width(&text.strong, text.size, true)
            + self.metrics.width(space, text.size, false)
            + self.metrics.width(&text.plain, text.size, false)
    }

    /// The y of the middle of a line that stands on `baseline`.
    pub fn middle_on(self, baseline: f64, font: Font) -> f64 {
        baseline - metrics::BASELINE_DROP * self.size(font)
    }

    /// The box around a line of text, when its anchor and the middle of its height are at `at`.
    pub fn frame(self, text: &Text, at: Point) -> Rect {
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
    pub fn node(self, text: Text, at: Point, series: Series) -> Node {
        // This nudge makes an exact half round the same way on every platform.
        const NUDGE: f64 = 1e-6;
        let baseline = (at + (NUDGE, metrics::BASELINE_DROP * text.size + NUDGE)).round();
        Node::new(Shape::Text(text)).fill(ink(series)).placed(baseline).lettered(self.lettering)
    }
}
