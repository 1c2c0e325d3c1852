//! The ground and the obstacles.

use super::input::LayerInput;
use super::layer::Layer;
use crate::figure::marks::{Depth, Mark, Series, Shape};

pub(super) const LAYER: Layer = Layer { name: None, is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let world = &input.setup.world;
    let ground = world.ground.map(|height| Shape::Ground { height });
    let shapes = ground.into_iter().chain(world.obstacles.iter().copied().map(Shape::Block));
    shapes.map(|shape| Mark::new(shape, Series::Scenery, Depth::Scenery)).collect()
}
