//! Where the reader of a live figure can take hold of it. Nothing is drawn, since the page does that.

use super::input::LayerInput;
use super::layer::Layer;
use crate::figure::marks::{Depth, Grip, Mark, Series, Shape};
use crate::scenario::Handle;
use crate::spec::DragName;

pub(super) const LAYER: Layer = Layer { name: None, is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let own = input.context.liveness.handles.iter().filter(|handle| handle.variant == input.setup.variant);
    let mark =
        |handle: &Handle| Mark::new(Shape::Grip(grip(input, handle)), Series::Foreground, Depth::Front);
    own.map(mark).collect()
}

fn grip(input: &LayerInput<'_>, handle: &Handle) -> Grip {
    let world = &input.setup.world;
    let start = input.replay.start;
    let at = match (handle.kind, &handle.vectors[..]) {
        (DragName::Weapon, _) => input.setup.mount.state(start).position,
        (DragName::Waypoints, [point]) => point.value,
        (DragName::Obstacles, [min, max]) => {
            let top = world.axes.height(min.value).max(world.axes.height(max.value));
            world.axes.at_height(min.value.midpoint(max.value), top)
        }
        _ => input.replay.truth().path().position(start),
    };
    Grip {
        handle: handle.clone(),
        at,
        ground: world.ground.clone(),
        start,
        span: input.replay.span(&input.launches[0]),
    }
}
