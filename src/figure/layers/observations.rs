//! What the sensor had delivered by each launch.

use super::input::LayerInput;
use super::layer::Layer;
use crate::figure::marks::{Depth, LegendEntry, Mark, Series, Shape, Swatch, Timing};
use crate::words::Phrase;

/// Observations are thinned to these counts, since more would run together.
const MOST_IN_A_LAUNCH: usize = 120;
const MOST_IN_A_VOLLEY: usize = 1500;

pub(super) const LAYER: Layer = Layer { name: Some("observations"), is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let setup = input.setup;
    let Some(sensor) = setup.sensor else { return Vec::new() };
    let entry =
        LegendEntry::new(Swatch::Sample(Series::Muted), input.context.words.say(Phrase::Observations));
    let most = (MOST_IN_A_VOLLEY / input.replay.played().len()).clamp(1, MOST_IN_A_LAUNCH);
    let mut marks = Vec::new();
    for belief in input.beliefs() {
        let mut seen = sensor.observe(&setup.target.subject, setup.world.axes, belief.launch.time);
        seen.retain(|observation| !observation.extrapolated);
        if seen.is_empty() {
            continue;
        }
        // Counting back from the newest keeps that one.
        let thinned = seen.iter().rev().step_by(seen.len().div_ceil(most).max(1));
        let samples = Shape::Samples(thinned.map(|observation| observation.position.into()).collect());
        let timing = Timing::during(belief.from, belief.until);
        marks.push(
            Mark::new(samples, Series::Muted, Depth::guide(&timing)).timed(timing).explained(entry.clone()),
        );
    }
    marks
}
