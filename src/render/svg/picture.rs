//! Pictures, each defined once and shown by reference.

use super::animate::Animator;
use super::element::{Element, parent, path};
use super::number::{decimals, number};
use crate::picture::{Art, Content};
use crate::scene::Posed;

/// A picture's scale is written to within this share of itself.
const SCALE_ACCURACY: f64 = 1e-3;

pub(super) fn definition(art: &Art, id: &str) -> Element {
    let mut element = match &art.content {
        Content::Drawing(outlines) => parent("g", outlines.iter().map(path)),
        Content::Image(url) => {
            let area = art.bounds;
            let mut image = Element::new("image");
            for (name, value) in
                [("x", area.x0), ("y", area.y0), ("width", area.width()), ("height", area.height())]
            {
                image.assign(name, number(value, 2));
            }
            image.assign("href", url.clone());
            image
        }
    };
    element.assign("id", id.to_owned());
    element
}

/// A group that is free to be moved, around the picture that is defined as `id`.
pub(super) fn reference(animator: &Animator, posed: &Posed, id: &str) -> Element {
    let scale = number(posed.scale, decimals(SCALE_ACCURACY * posed.scale));
    let mut element = Element::new("use");
    element.assign("href", format!("#{id}"));
    animator.transform(&mut element, "scale", &posed.facing, &|list, facing| {
        list.extend([if facing.starts_with('-') { "-" } else { "" }, &scale, " ", &scale]);
    });
    if posed.angle.is_animated() || posed.angle.at(0.0) != 0.0 {
        element = parent("g", [element]);
        animator.transform(&mut element, "rotate", &posed.angle, &String::push_str);
    }
    parent("g", [element])
}
