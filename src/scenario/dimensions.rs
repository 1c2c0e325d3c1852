//! Whether a scenario is in two dimensions or three.

use crate::spec::{SiteId, Sites};

/// The number of components that every vector of a file must have.
#[derive(Clone)]
pub(super) struct Dimensions {
    /// 2 or 3.
    pub count: usize,
    /// The dotted key that decided it.
    pub key: String,
    /// Whether a vector may leave out its z, which is then 0.
    pub is_z_optional: bool,
}

impl Dimensions {
    /// Whether a vector can have this many components.
    pub fn is_possible(count: usize) -> bool {
        matches!(count, 2 | 3)
    }

    pub fn new(sites: &Sites<'_>, key: SiteId, count: usize) -> Option<Self> {
        Self::is_possible(count).then(|| Self { count, key: sites.name(key), is_z_optional: false })
    }

    /// Whether a vector of the file can have this many components.
    pub fn allow(&self, count: usize) -> bool {
        count == self.count || (self.is_z_optional && Self::is_possible(count))
    }
}
