//! The disc around the target within which a shot is a hit.

use super::input::LayerInput;
use super::layer::Layer;
use super::names::RADIUS;
use crate::figure::marks::{Depth, Fill, Mark, Series, Shape, Timed};

pub(super) const LAYER: Layer = Layer { name: Some(RADIUS), is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let Some(target) = &input.target else { return Vec::new() };
    // The default radius changes with the distance at each launch.
    let changes = input.launches.iter().map(|launch| Timed::new(input.when(launch, 0.0), launch.radius));
    let disc = Shape::Disc {
        along: target.clone(),
        radius: input.launches[0].radius,
        changes: changes.collect(),
        is_gradual: false,
        fill: Fill::HitZone,
    };
    vec![Mark::new(disc, Series::Target, Depth::Details)]
}
