//! The path that the shooter believed in, where that differs from the truth.

use super::entries;
use super::input::{LayerInput, is_visible};
use super::layer::Layer;
use super::names::PREDICTION;
use crate::figure::marks::{Depth, Mark, Pen, Series, Timing};
use crate::simulate::Launch;

/// A prediction is compared with the truth at this many even steps.
const PROBES: u32 = 16;

pub(super) const LAYER: Layer = Layer { name: Some(PREDICTION), is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let entry = entries::prediction(input.context.words);
    let mut marks = Vec::new();
    for belief in input.beliefs() {
        let launch = belief.launch;
        let lookahead =
            launch.shots.last().map_or_else(|| input.replay.span(launch), |shot| shot.aim.flight_time);
        if is_worth_drawing(launch, lookahead) {
            let curve = input.curve(launch.prediction.clone(), lookahead);
            let timing = Timing::during(belief.from, belief.until);
            let depth = Depth::guide(&timing);
            marks.push(
                Mark::line(curve, Pen::Prediction, Series::Prediction, depth)
                    .timed(timing)
                    .explained(entry.clone()),
            );
        }
    }
    marks
}

/// Whether the prediction both moves and leaves the truth, by enough to be seen.
fn is_worth_drawing(launch: &Launch, lookahead: f64) -> bool {
    let times = || (0..=PROBES).map(|step| lookahead * f64::from(step) / f64::from(PROBES));
    let start = launch.predicted_position(0.0);
    times().any(|t| is_visible(launch, launch.predicted_position(t).distance(start)))
        && times().any(|t| is_visible(launch, launch.prediction_error(t)))
}
