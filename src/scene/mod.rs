//! Shapes and how they change over time. Every output format is made from one [`Scene`], so they
//! cannot disagree. Nothing here knows any ballistics.

mod control;
mod counter;
mod fit;
mod keyframes;
mod lettering;
mod node;
mod palette;
mod posed;
mod slider;
mod text;

pub(crate) use control::Control;
pub(crate) use counter::{Counter, LazyReadings, Reading};
pub(crate) use fit::{fit_path, longest_runs, smooth_controls};
pub(crate) use keyframes::{Keyframe, Keyframes, Switch};
pub(crate) use lettering::{Lettering, Narrow};
pub(crate) use node::{MorphFrame, Node, Shape, Stroke, morphed};
pub(crate) use palette::{Ink, Palette};
pub(crate) use posed::Posed;
pub(crate) use slider::{Slider, Stop, Turn};
pub(crate) use text::{Anchor, Text};

use std::collections::BTreeSet;

use crate::picture::Art;
use crate::typeface::Typeface;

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
    /// The tag of its text's language, if that is known.
    pub language: Option<String>,
    pub typeface: Typeface,
    pub palette: Palette,
    /// The palette for readers who prefer dark, if the figure follows their preference.
    pub dark_palette: Option<Palette>,
    /// A scene that is small enough to be read on a phone as it is has only one lettering.
    pub narrow: Option<Narrow>,
    /// The shapes in the order of drawing, starting with the background.
    pub nodes: Vec<Node>,
    pub launch_spots: Vec<LaunchSpot>,
}

/// Where a launch is marked, so that a player can let it be chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LaunchSpot {
    /// Counted from 0.
    pub launch: usize,
    pub at: kurbo::Point,
}

impl Scene {
    /// A still of time `t`, without what is invisible then. Past the end, a loop starts again.
    pub fn at(&self, t: f64) -> Self {
        let t = if self.repeat && t > self.duration { t % self.duration } else { t.min(self.duration) };
        self.with_nodes(self.nodes.iter().filter_map(|node| node.at(t)).collect())
    }

    /// The scene with only the lettering that suits it when it is drawn at this scale.
    #[cfg(feature = "raster")]
    pub fn lettered_for(&self, scale: f64) -> Self {
        let narrow = self.narrow_at(scale);
        let unused = if narrow.is_some() { Lettering::Wide } else { Lettering::Narrow };
        let mut nodes: Vec<Node> =
            self.nodes.iter().filter(|node| node.lettering != unused).cloned().collect();
        for node in &mut nodes {
            if let Some(narrow) = &narrow {
                node.adapt_to(narrow);
            }
            node.lettering = Lettering::Both;
        }
        Self { narrow: None, ..self.with_nodes(nodes) }
    }

    /// The narrow lettering, if a picture at this `scale` is small enough to get it.
    #[cfg(feature = "raster")]
    pub fn narrow_at(&self, scale: f64) -> Option<Narrow> {
        self.narrow.filter(|narrow| scale * self.width <= narrow.widest)
    }

    /// Every node, including those in groups.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut open_groups = vec![self.nodes.iter()];
        std::iter::from_fn(move || {
            loop {
                let Some(node) = open_groups.last_mut()?.next() else {
                    open_groups.pop();
                    continue;
                };
                if let Shape::Group(members) = &node.shape {
                    open_groups.push(members.iter());
                }
                return Some(node);
            }
        })
    }

    /// Every character that it can show, and the space that joins a name to its detail.
    pub fn characters(&self) -> BTreeSet<char> {
        let mut characters = BTreeSet::new();
        characters.insert(' ');
        for node in self.descendants() {
            characters
                .extend(node.text().iter().flat_map(|text| text.strong.chars().chain(text.plain.chars())));
            if let Shape::Counter(counter) = &node.shape {
                characters.extend(
                    counter.exact.iter().chain(&counter.coarse).flat_map(|reading| reading.words.chars()),
                );
            }
        }
        characters
    }

    /// What its pictures show, each once.
    pub fn pictures(&self) -> Vec<&Art> {
        let mut pictures: Vec<&Art> = Vec::new();
        for node in self.descendants() {
            if let Shape::Picture(posed) = &node.shape
                && !pictures.iter().any(|known| known.is(&posed.art))
            {
                pictures.push(&posed.art);
            }
        }
        pictures
    }

    /// The inks that its palettes do not have, each once.
    pub fn chosen_inks(&self) -> Vec<Ink> {
        let mut inks = Vec::new();
        for ink in
            self.descendants().flat_map(|node| [node.fill, node.stroke.map(|stroke| stroke.ink)]).flatten()
        {
            if matches!(ink, Ink::Chosen(_)) && !inks.contains(&ink) {
                inks.push(ink);
            }
        }
        inks
    }

    /// The same page with other things on it.
    pub fn with_nodes(&self, nodes: Vec<Node>) -> Self {
        Self {
            title: self.title.clone(),
            description: self.description.clone(),
            language: self.language.clone(),
            launch_spots: self.launch_spots.clone(),
            typeface: self.typeface.clone(),
            nodes,
            ..*self
        }
    }
}
