//! The target's marker.

use super::entries;
use super::input::LayerInput;
use super::layer::Layer;
use crate::figure::marks::{Depth, Glyph, Mark, Series, Shape};

pub(super) const LAYER: Layer = Layer { name: None, is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let marker = Shape::Marker { along: input.target.clone(), glyph: Glyph::Target, name: Some("target") };
    vec![Mark::new(marker, Series::Target, Depth::Target).explained(entries::target(input.context.words))]
}
