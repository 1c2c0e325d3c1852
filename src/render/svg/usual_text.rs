//! The size and the anchor that the root gives its text, so that most of it need not state them.

use crate::scene::{Anchor, Node, Scene, Text};

#[derive(Clone, Copy)]
pub(super) struct UsualText {
    pub size: f64,
    pub anchor: Anchor,
}

impl UsualText {
    /// `None` if the scene has no text.
    pub fn of(scene: &Scene) -> Option<Self> {
        let texts: Vec<&Text> = scene.descendants().filter_map(Node::text).collect();
        // Neighbours that look alike share a group, so they count once.
        let runs = || texts.chunk_by(|a, b| a.size == b.size && a.anchor == b.anchor).map(|run| run[0]);
        Some(Self {
            size: commonest(runs().map(|text| text.size))?,
            anchor: commonest(runs().map(|text| text.anchor))?,
        })
    }
}

/// Of those that are equally common, it is the last to be first seen.
fn commonest<T: PartialEq>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for value in values {
        match counts.iter_mut().find(|(known, _)| *known == value) {
            Some((_, count)) => *count += 1,
            None => counts.push((value, 1)),
        }
    }
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}

pub(super) fn anchor_name(anchor: Anchor) -> &'static str {
    match anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    }
}
