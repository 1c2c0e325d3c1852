//! The target's marker.

use super::input::LayerInput;
use super::layer::Layer;
use crate::figure::marks::{Depth, Glyph, LegendEntry, Mark, Series, Shape, Swatch};
use crate::words::{Phrase, Words};

pub(super) const LAYER: Layer = Layer { name: None, is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let marker = Shape::Marker { along: input.target.clone(), glyph: Glyph::Target, name: Some("target") };
    vec![Mark::new(marker, Series::Target, Depth::Target).explained(legend_entry(input.context.words))]
}

pub(crate) fn legend_entry(words: &Words) -> LegendEntry {
    LegendEntry::new(Swatch::Glyph(Glyph::Target, Series::Target), words.say(Phrase::Target))
}
