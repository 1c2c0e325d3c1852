//! Arrows for the velocity of the shots and the target, all on one scale.

use super::input::LayerInput;
use super::layer::Layer;
use super::names::LABELS;
use crate::figure::marks::{
    Depth, Label, LegendEntry, Mark, Place, Priority, Series, Shape, Swatch, Timing, Vector, Wording,
};
use crate::words::Phrase;

/// The shares of each path's time at which it has an arrow.
const SHARES: [f64; 2] = [0.0, 0.33];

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
    let name = input.context.words.say(Phrase::Velocity);
    let timing = Timing::since(input.when(input.featured_launch(), 0.0));
    let label = Label::new(Wording::plain(&name), Series::Foreground, Place::Middle, Priority::Detail);
    let label = label.small().timed(timing.clone()).in_layer(LABELS);
    vec![
        arrows
            .timed(timing)
            .labelled(label)
            .explained(LegendEntry::new(Swatch::Arrow(Series::Foreground), name)),
    ]
}
