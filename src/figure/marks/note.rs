//! What the author says on a figure.

use super::curve::Curve;
use super::look::Series;
use super::timing::Timing;
use super::wording::Readings;

/// A callout, a dimension or a caption.
#[derive(Clone)]
pub(crate) struct Annotation {
    /// What it points at, or the two ends that it measures between. A caption has none.
    pub anchors: Vec<Curve>,
    /// For a dimension along one axis, the place that its second end is in line with.
    pub beyond: Option<Curve>,
    /// Its text, which changes if its numbers do.
    pub saying: Readings,
    pub series: Series,
    pub timing: Timing,
}

impl Annotation {
    /// What it says in the end.
    pub fn text(&self) -> &str {
        self.saying.exact.last().map_or("", |reading| &*reading.words)
    }
}
