//! How a node shows its poster to a reader who prefers reduced motion, when no script can stop its animation.

use crate::scene::{Node, Shape};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Calm {
    /// It never changes.
    Still,
    /// It only appears or is drawn out, and ends whole. The style sheet holds it so.
    Held,
    /// It is hidden, and a still copy is shown in its place.
    Swapped,
}

impl Calm {
    /// The poster is the frame at `end`.
    pub fn of(node: &Node, end: f64) -> Self {
        if !node.is_animated() {
            Self::Still
        } else if can_be_held(node, end) {
            Self::Held
        } else {
            Self::Swapped
        }
    }
}

fn can_be_held(node: &Node, end: f64) -> bool {
    let shape_can = match &node.shape {
        Shape::Trail { hidden, .. } => !hidden.is_animated() || hidden.at(end) == 0.0,
        Shape::Group(members) => members.iter().all(|member| can_be_held(member, end)),
        shape => !shape.is_animated(),
    };
    // A switch goes on a group, which is whole whatever its members' own opacity is.
    let ends_whole = match node.switch() {
        Some(switch) => switch.timing.at(end) == 1.0,
        None => !node.opacity.is_animated() || node.opacity.at(end) == 1.0,
    };
    shape_can && ends_whole && !node.moves()
}
