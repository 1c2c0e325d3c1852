//! Arrows for the velocity of the shots and the target, all on one scale.

use super::input::LayerInput;
use super::layer::Layer;
use crate::figure::marks::{Depth, LegendEntry, Mark, Series, Shape, Swatch, Timing, Vector};
use crate::words::Phrase;

/// The shares of each path's time at which it has an arrow.
const SHARES: [f64; 3] = [0.0, 0.3, 0.7];

pub(super) const LAYER: Layer = Layer { name: Some("velocity"), is_default: |_| false, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let mut vectors = Vec::new();
    for path in input.featured_paths() {
        for share in SHARES {
            let state = path.motion.path().state(share * path.duration);
            if state.is_finite() {
                vectors.push(Vector { from: state.position, vector: state.velocity });
            }
        }
    }
    // Each arrow lies along a trail, so they go over the trails and in another colour.
    let arrows = Mark::new(Shape::Vectors(vectors), Series::Foreground, Depth::Details);
    let entry =
        LegendEntry::new(Swatch::Arrow(Series::Foreground), input.context.words.say(Phrase::Velocity));
    vec![arrows.timed(Timing::since(input.when(input.featured_launch(), 0.0))).explained(entry)]
}
