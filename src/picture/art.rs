//! One rigid part of a picture.

use kurbo::{BezPath, Rect, Shape};

/// It is in units of its own, with y down. Its origin is the point that is put at a position.
#[derive(Debug, PartialEq)]
pub(crate) struct Art {
    pub content: Content,
    pub bounds: Rect,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Content {
    /// Outlines that are filled in one colour.
    Drawing(Vec<BezPath>),
    /// A `data:` URL.
    Image(String),
}

impl Art {
    /// The longer side of a whole picture.
    pub const SIDE: f64 = 100.0;

    /// Boxes that together cover it.
    pub fn pieces(&self) -> Vec<Rect> {
        match &self.content {
            Content::Drawing(outlines) => outlines.iter().map(BezPath::bounding_box).collect(),
            Content::Image(_) => vec![self.bounds],
        }
    }

    /// Whether another is the same, which takes no time if it is this very one.
    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self == other
    }
}
