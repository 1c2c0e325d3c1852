//! The ground and the obstacles.

use super::input::LayerInput;
use super::layer::Layer;
use crate::figure::marks::{Depth, Mark, Series, Shape, Timed};

pub(super) const LAYER: Layer = Layer { name: None, is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let world = &input.setup.world;
    let ground = world.ground.clone().map(|ground| Shape::Ground(vec![Timed::new(0.0, ground)]));
    let blocks = world.obstacles.iter().map(|&block| Shape::Block(vec![Timed::new(0.0, block)]));
    let shapes = ground.into_iter().chain(blocks);
    shapes.map(|shape| Mark::new(shape, Series::Scenery, Depth::Scenery)).collect()
}
