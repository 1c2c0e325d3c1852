//! The lead: from where the target is at the launch to where each shot is aimed.

use super::input::{LayerInput, PlayedShot};
use super::layer::Layer;
use crate::figure::marks::{Depth, Label, Mark, Place, Priority, Shape, Timing};
use crate::words::Phrase;

pub(super) const LAYER: Layer = Layer { name: Some("lead"), is_default: |_| false, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let labelled = input.shots.iter().filter(|played| played.is_labelled && input.target.is_some());
    labelled.enumerate().map(|(tier, played)| dimension(input, played, tier)).collect()
}

fn dimension(input: &LayerInput<'_>, played: &PlayedShot<'_>, tier: usize) -> Mark {
    let from = played.launch.true_position(0.0);
    let to = played.shot.aim.point;
    let phrasing = input.context.measure(Phrase::LeadLabel, from.distance(to));
    let timing = Timing::since(played.fired);
    let label = Label::new(phrasing, played.series, Place::Middle, Priority::Measure);
    Mark::new(Shape::Dimension { from, to, tier, toward: None }, played.series, Depth::guide(&timing))
        .timed(timing.clone())
        .labelled(label.timed(timing))
}
