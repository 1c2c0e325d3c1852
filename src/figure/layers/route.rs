//! The way that the target has yet to go when the shots are over, as a road.

use super::input::LayerInput;
use super::layer::Layer;
use crate::figure::marks::{Depth, Mark, Pen, Series};
use crate::motion::Axes;
use crate::spec::DragName;

/// A motion that has no last point is followed for this many times as long as the clock runs.
const AHEAD: f64 = 1.4;

/// By default it is shown where the figure is a map, and where its waypoints can be dragged.
pub(super) const LAYER: Layer = Layer {
    name: Some("route"),
    is_default: |input| {
        let is_screen = input.setup.world.axes == Axes::Screen && input.is_weightless();
        let has_waypoints = input.setup.target.as_ref().is_some_and(|target| target.route_time.is_some());
        let is_dragged = has_waypoints && input.context.options.drag.contains(&DragName::Waypoints);
        is_screen || is_dragged || (input.viewpoint.is_top() && input.setup.is_level())
    },
    marks,
};

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let Some(target) = &input.setup.target else { return Vec::new() };
    let route = match target.route_time {
        Some(duration) => input.curve(target.motion().clone(), duration),
        None if input.target_travels() => {
            input.curve(target.motion().starting(input.replay.start), AHEAD * input.context.clock.span)
        }
        None => return Vec::new(),
    };
    vec![Mark::line(route, Pen::Road, Series::Target, Depth::Scenery)]
}
