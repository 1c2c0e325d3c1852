//! The figure's time against the scenario's.

/// The clock runs for `span` of the scenario's seconds and then stops, so that the pause holds
/// the last impact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub span: f64,
    /// The scenario's seconds in each of the figure's.
    pub playback: f64,
    /// The figure's seconds before it starts, which the search view fills.
    pub delay: f64,
}

impl Clock {
    /// The figure's time when `elapsed` of the scenario's seconds have passed.
    pub(super) fn at(&self, elapsed: f64) -> f64 {
        self.delay + elapsed / self.playback
    }

    /// The figure's time when it stops.
    pub(super) fn end(&self) -> f64 {
        self.at(self.span)
    }
}
