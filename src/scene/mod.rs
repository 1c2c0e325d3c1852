//! Shapes and how they change over time. Every output format is made from one [`Scene`], so they
//! cannot disagree. Nothing here knows any ballistics.

mod fit;
mod keyframes;
mod node;
mod palette;

pub(crate) use fit::{fit_path, smooth_path};
pub(crate) use keyframes::{Keyframe, Keyframes};
pub(crate) use node::{Anchor, MorphFrame, Node, Shape, Stroke, Text, morphed};
pub(crate) use palette::{Ink, Palette};

/// Lengths are pixels, with y down. Times are seconds from the start of the loop.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub width: f64,
    pub height: f64,
    /// The length of one loop, which is a whole number of milliseconds. Its last instant is the poster frame.
    pub duration: f64,
    pub repeat: bool,
    pub title: String,
    pub description: String,
    pub palette: Palette,
    /// The palette for readers who prefer dark, if the figure follows their preference.
    pub dark_palette: Option<Palette>,
    /// The shapes in the order of drawing, starting with the background.
    pub nodes: Vec<Node>,
}

impl Scene {
    /// A still of time `t`, without what is invisible then. Past the end, a loop starts again.
    pub fn at(&self, t: f64) -> Self {
        let t = if self.repeat && t > self.duration { t % self.duration } else { t.min(self.duration) };
        self.with_nodes(self.nodes.iter().filter_map(|node| node.at(t)).collect())
    }

    /// The same page with other things on it.
    pub fn with_nodes(&self, nodes: Vec<Node>) -> Self {
        Self { title: self.title.clone(), description: self.description.clone(), nodes, ..*self }
    }
}
