//! What the author says on a figure.

use std::ops::Range;

use super::curve::Curve;
use super::look::Series;
use super::timing::Timing;
use super::wording::Readings;

/// A callout, a dimension or a caption.
#[derive(Clone)]
pub(crate) struct Annotation {
    /// What it points at, or the two ends that it measures between. A caption has none.
    pub anchors: Vec<Curve>,
    /// Its text, which changes if its numbers do.
    pub saying: Readings,
    pub series: Series,
    pub timing: Timing,
    /// The figure's times outside which it is never seen, so that another note may have its place.
    pub seen: Range<f64>,
}

impl Annotation {
    /// What it says in the end.
    pub fn text(&self) -> &str {
        self.saying.exact.last().map_or("", |reading| &reading.words)
    }
}
