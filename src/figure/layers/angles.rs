//! Launch angles as labelled arcs: the pitch above level or, from above, the yaw from +x.

use glam::DVec3;

use super::input::{LayerInput, PlayedShot};
use super::layer::Layer;
use super::names::ANGLES;
use crate::figure::marks::{
    Angle, AngleSize, Depth, Label, Mark, Pen, Place, Priority, Shape, Timing, Wording,
};

/// More arcs than this about one point would fill the plot.
const MOST_ARCS: usize = 3;

pub(super) const LAYER: Layer = Layer { name: Some(ANGLES), is_default: |_| false, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    input
        .featured_shots()
        .take(MOST_ARCS)
        .enumerate()
        .map(|(index, played)| arc(input, played, index))
        .collect()
}

fn arc(input: &LayerInput<'_>, played: &PlayedShot<'_>, index: usize) -> Mark {
    let axes = input.setup.world.axes;
    let aim = &played.shot.aim;
    let is_yaw = input.viewpoint.is_top();
    let degrees = if is_yaw { aim.yaw_deg() } else { aim.pitch_deg() };
    let level = axes.level(aim.departure.direction).try_normalize().unwrap_or(DVec3::X);
    let angle = Angle {
        vertex: played.launch.origin,
        zero: if is_yaw { DVec3::X } else { level },
        quarter: if is_yaw { axes.across() } else { axes.up() },
        radians: degrees.to_radians(),
        size: AngleSize::Nested(index),
        pen: Pen::Thin,
    };
    let timing = Timing::since(played.fired);
    let text = input.context.words.angle(degrees, 1);
    let label = Label::new(Wording::bold(text), played.series, Place::Middle, Priority::Measure)
        .timed(timing.clone());
    Mark::new(Shape::Angle(angle), played.series, Depth::Guides).timed(timing).labelled(label)
}
