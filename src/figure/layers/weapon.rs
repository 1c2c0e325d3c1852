//! The weapon, and its course if it moves.

use super::input::LayerInput;
use super::layer::Layer;
use crate::figure::marks::{Depth, Glyph, Mark, Pen, Series, Shape};

pub(super) const LAYER: Layer = Layer { name: None, is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let glyph = if input.viewpoint.is_top() { Glyph::WeaponFromAbove } else { Glyph::WeaponFromSide };
    vec![
        Mark::line(input.weapon.clone(), Pen::Dotted, Series::Muted, Depth::Guides),
        Mark::new(
            Shape::Marker { along: input.weapon.clone(), glyph, name: None },
            Series::Foreground,
            Depth::Front,
        ),
    ]
}
