//! In 3D, the upright surface under a shot: its firing plane, within which the problem is 2D.

use super::input::{LayerInput, PlayedShot};
use super::layer::Layer;
use crate::figure::marks::{Depth, Fill, Mark, Shape, Timing};

pub(super) const LAYER: Layer = Layer { name: Some("planes"), is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    if !input.viewpoint.is_3d() {
        return Vec::new();
    }
    let plane = |played: &PlayedShot<'_>| {
        let surface = Shape::Between {
            first: played.curve.clone(),
            second: played.curve.on_floor(),
            fill: Fill::Plane,
        };
        Mark::new(surface, played.series, Depth::Scenery).timed(Timing::since(played.fired))
    };
    input.featured_shots().map(plane).collect()
}
