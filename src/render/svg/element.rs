//! Builds plain elements. The `svg` crate's own element types add line breaks around text.

use kurbo::{BezPath, Rect};
use svg::Node as _;
use svg::node::element::Element;

use super::number::{number, path_data};

pub(super) fn parent(name: &str, children: impl IntoIterator<Item = Element>) -> Element {
    let mut element = Element::new(name);
    for child in children {
        element.append(child);
    }
    element
}

/// An element that holds only this text.
pub(super) fn with_text(name: &str, text: &str) -> Element {
    let mut element = Element::new(name);
    element.append(svg::node::Text::new(text));
    element
}

pub(super) fn path(outline: &BezPath) -> Element {
    let mut element = Element::new("path");
    element.assign("d", path_data(outline));
    element
}

pub(super) fn rect(area: &Rect) -> Element {
    let mut element = Element::new("rect");
    for (name, value) in [("x", area.x0), ("y", area.y0), ("width", area.width()), ("height", area.height())]
    {
        if value != 0.0 {
            element.assign(name, number(value, 1));
        }
    }
    element
}
