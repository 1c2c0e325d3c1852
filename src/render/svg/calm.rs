//! How a node shows its poster to a reader who prefers reduced motion, when no script can stop its animation.

use crate::scene::{Node, Shape, Switch};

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
        } else if can_be_held(node, node.switch(), end) {
            Self::Held
        } else {
            Self::Swapped
        }
    }
}

/// A `switch` goes on a group, which is whole whatever its members' own opacity is. Only the scene's own nodes have
/// theirs written so, and not the members of a shape.
fn can_be_held(node: &Node, switch: Option<Switch>, end: f64) -> bool {
    let shape_can = match &node.shape {
        Shape::Trail { hidden, .. } => !hidden.is_animated() || hidden.at(end) == 0.0,
        Shape::Group(members) => members.iter().all(|member| can_be_held(member, None, end)),
        shape => !shape.is_animated(),
    };
    let ends_whole = match switch {
        Some(switch) => switch.timing.at(end) == 1.0,
        None => !node.opacity.is_animated() || node.opacity.at(end) == 1.0,
    };
    shape_can && ends_whole && !node.moves()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Keyframes;

    #[test]
    fn a_translucent_switch_is_held_only_outside_a_group() {
        let appearing = |opacity: f64| Node::circle(1.0).opacity(Keyframes::steps(0.0, [(1.0, opacity)]));
        let grouped = |node: Node| Node::new(Shape::Group(vec![node]));
        assert!(Calm::of(&appearing(0.5), 2.0) == Calm::Held);
        assert!(Calm::of(&grouped(appearing(1.0)), 2.0) == Calm::Held);
        assert!(Calm::of(&grouped(appearing(0.5)), 2.0) == Calm::Swapped);
    }
}
