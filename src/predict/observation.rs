//! One sighting of the target.

/// Where the target was seen, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Observation {
    /// When it was measured, on the scenario's clock. With latency, that is before it arrived.
    pub t: f64,
    /// The measured position. The third component is 0 in two dimensions.
    pub position: [f64; 3],
    /// Whether it is from before a track's first row, and so only continues the first rows' motion backward.
    pub extrapolated: bool,
}
