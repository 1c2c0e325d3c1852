//! Whether a scenario is in two dimensions or three.

/// The number of components that every vector of a file must have. The target's motion decides it.
pub(super) struct Dimensions {
    /// 2 or 3.
    pub count: usize,
    /// The dotted key that decided it.
    pub key: String,
}

impl Dimensions {
    /// Whether a vector can have this many components.
    pub fn is_possible(count: usize) -> bool {
        matches!(count, 2 | 3)
    }
}
