//! Arrows for the velocity of the shots and the target, all on one scale. A moving weapon's is added to its barrel's.

use glam::DVec3;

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
                vectors.push(Vector {
                    from: state.position,
                    after: DVec3::ZERO,
                    vector: state.velocity,
                    label: None,
                });
            }
        }
    }
    let has_triangle = add_triangle(input, &mut vectors);
    // Each arrow lies along a trail, so they go over the trails and in another colour.
    let arrows = Mark::new(Shape::Vectors(vectors), Series::Foreground, Depth::Details);
    let name = input.context.words.say(Phrase::Velocity);
    let timing = Timing::since(input.when(input.featured_launch(), 0.0));
    let label = Label::detail(&name, Series::Foreground, Place::Middle);
    let label = label.small().timed(timing.clone()).in_layer(LABELS);
    let arrows = arrows.timed(timing);
    if has_triangle {
        return vec![arrows];
    }
    vec![arrows.labelled(label).explained(LegendEntry::new(Swatch::Arrow(Series::Foreground), name))]
}

/// Makes the first of the `vectors`, which is the first shot's at its launch, the sum of the weapon's and the barrel's.
/// It is false if the weapon is still.
fn add_triangle(input: &LayerInput<'_>, vectors: &mut Vec<Vector>) -> bool {
    let Some(played) = input.featured_shots().next() else { return false };
    let carried = input.setup.mount.state(played.launch.time).velocity;
    if carried == DVec3::ZERO {
        return false;
    }
    let Some(sum) = vectors.first_mut() else { return false };
    let label = |phrase| {
        let wording = Wording::plain(input.context.words.say(phrase));
        let label = Label::new(wording, Series::Foreground, Place::Middle, Priority::Measure).small();
        (!input.context.hides(LABELS) && !input.context.is_overlay())
            .then(|| label.timed(Timing::since(played.fired)))
    };
    // A speed cap may have cut the flight's own first velocity.
    sum.vector = played.shot.aim.velocity;
    sum.label = label(Phrase::ShotVelocity);
    let from = sum.from;
    let barrel = played.shot.aim.departure.velocity();
    vectors.push(Vector { from, after: DVec3::ZERO, vector: barrel, label: label(Phrase::BarrelVelocity) });
    vectors.push(Vector { from, after: barrel, vector: carried, label: label(Phrase::WeaponVelocity) });
    true
}
