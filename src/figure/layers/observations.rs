//! What the sensor had delivered by each launch.

use glam::DVec3;

use super::input::LayerInput;
use super::layer::Layer;
use super::names::{LABELS, OBSERVATIONS};
use crate::figure::marks::{Depth, Label, LegendEntry, Mark, Place, Series, Shape, Swatch, Timing};
use crate::simulate::Launch;
use crate::words::Phrase;

/// Observations are thinned to these counts, since more would run together.
const MOST_IN_A_LAUNCH: usize = 120;
const MOST_IN_A_VOLLEY: usize = 1500;
/// The label is best toward the oldest, away from the target and its paths.
const LABEL_SHARE: f64 = 0.85;

pub(super) const LAYER: Layer = Layer { name: Some(OBSERVATIONS), is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let words = input.context.words;
    let entry = LegendEntry::new(Swatch::Sample(Series::Muted), words.say(Phrase::Observations));
    let mut marks = Vec::new();
    for belief in input.beliefs() {
        let seen = seen(input, belief.launch);
        if seen.is_empty() {
            continue;
        }
        let timing = Timing::during(belief.from, belief.until);
        let mut mark = Mark::new(Shape::Samples(seen), Series::Muted, Depth::guide(&timing));
        if belief.is_last() {
            let text = words.say(Phrase::SeenLabel);
            let label = Label::detail(text, Series::Muted, Place::Along(LABEL_SHARE));
            mark = mark.labelled(label.timed(timing.clone()).in_layer(LABELS));
        }
        marks.push(mark.timed(timing).explained(entry.clone()));
    }
    marks
}

/// The positions that are drawn for a launch, from the newest.
pub(super) fn seen(input: &LayerInput<'_>, launch: &Launch) -> Vec<DVec3> {
    let setup = input.setup;
    let (Some(sensor), Some(target)) = (setup.sensor, &setup.target) else { return Vec::new() };
    let most = (MOST_IN_A_VOLLEY / input.replay.played().len()).clamp(1, MOST_IN_A_LAUNCH);
    let mut seen = sensor.observe(&target.subject, setup.world.axes, launch.time);
    seen.retain(|observation| !observation.extrapolated);
    // Counting back from the newest keeps that one.
    let thinned = seen.iter().rev().step_by(seen.len().div_ceil(most).max(1));
    thinned.map(|observation| observation.position.into()).collect()
}
