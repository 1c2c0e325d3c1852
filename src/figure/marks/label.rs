//! Words beside a mark.

use glam::DVec3;

use super::look::{Font, Series};
use super::timing::Timing;
use super::wording::{Phrasing, Wording};

/// A label says where it would like to be, and the layout finds it a free place or leaves it out.
#[derive(Clone)]
pub(crate) struct Label {
    pub phrasing: Phrasing,
    pub font: Font,
    pub series: Series,
    pub place: Place,
    pub priority: Priority,
    pub timing: Timing,
    /// If its detail is an outcome, when that happens. Until then only its name is seen.
    pub outcome_time: Option<f64>,
    /// A layer that hides the label and leaves its mark.
    pub layer: Option<&'static str>,
}

/// Where a label goes, relative to its mark. A share is of the mark's line, from 0 at its start to 1 at its end.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    /// On any side of a point.
    Around,
    /// The same, unless an earlier label with this place is at nearly the same point.
    AroundOnce,
    /// Around the start of a path, and best on the side that it does not go to.
    Behind,
    /// Around the end of a shot's path or beside its last stretch, or else with that shot's name.
    Arrival,
    /// A volley's count: under its shot's name, or else anywhere beside its path, or else in a corner.
    WithName,
    Above,
    Below,
    /// To the right of the end of a line. A chart leaves room for it.
    End,
    /// Anywhere beside a line, and best at this share.
    Along(f64),
    /// Beside a line, and only close to this share.
    Near(f64),
    /// Anywhere beside a line, and best at its highest point.
    Summit,
    /// Beside the middle of a line that may be too short to have a side.
    Middle,
    /// Beside a line that measures the distance to its end, or else around that end.
    Distance,
    /// Within a rectangle, and nowhere else.
    Within,
    /// The same, or else beside it.
    Inside,
    /// In an upper corner of the plot.
    Corner,
    /// The same, with an arrow that points this way. It is left out if that is
    /// mostly toward the viewer or away.
    Compass(DVec3),
}

/// Labels are placed in this order, so the first kinds get the best places.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Priority {
    /// A number of an axis, which can be told from its neighbours if it is left out.
    Axis,
    Measure,
    /// The name of a shot or a variant, or a count in its place, without which the figure cannot be read in either lettering.
    Name,
    /// The name of what they aim at.
    Subject,
    Outcome,
    Detail,
    /// What the figure can do without, so it is left out with no warning.
    Aside,
}

impl Label {
    /// A label in the body's font, which is seen whenever the figure is.
    pub fn new(phrasing: impl Into<Phrasing>, series: Series, place: Place, priority: Priority) -> Self {
        let phrasing = phrasing.into();
        Self {
            phrasing,
            font: Font::Body,
            series,
            place,
            priority,
            timing: Timing::Always,
            outcome_time: None,
            layer: None,
        }
    }

    /// One that only says what its mark is, and takes a place that the others have left.
    pub fn detail(text: impl Into<String>, series: Series, place: Place) -> Self {
        Self::new(Wording::plain(text), series, place, Priority::Detail)
    }

    pub fn small(self) -> Self {
        Self { font: Font::Small, ..self }
    }

    pub fn timed(self, timing: Timing) -> Self {
        Self { timing, ..self }
    }

    pub fn in_layer(self, layer: &'static str) -> Self {
        Self { layer: Some(layer), ..self }
    }
}
