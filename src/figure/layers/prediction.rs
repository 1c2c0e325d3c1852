//! The path that the shooter believed in, where that differs from the truth.

use super::entries;
use super::input::{LayerInput, is_visible};
use super::layer::Layer;
use super::names::{LABELS, PREDICTION};
use crate::figure::marks::{Depth, Label, Mark, Pen, Place, Series, Timing};
use crate::simulate::Launch;
use crate::words::Phrase;

/// A prediction is compared with the truth at this many even steps.
const PROBES: u32 = 16;
/// The label is best past the middle, where the prediction has left the truth.
const LABEL_SHARE: f64 = 0.6;

pub(super) const LAYER: Layer = Layer { name: Some(PREDICTION), is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let entry = entries::of_beliefs(input, entries::prediction(input.context.words));
    let mut marks = Vec::new();
    for belief in input.beliefs() {
        let launch = belief.launch;
        let lookahead =
            launch.shots.last().map_or_else(|| input.replay.span(launch), |shot| shot.aim.flight_time);
        if is_worth_drawing(launch, lookahead) {
            let curve = input.curve(launch.prediction.clone(), lookahead);
            let timing = Timing::during(belief.from, belief.until);
            let depth = Depth::guide(&timing);
            let mut mark = Mark::line(curve, Pen::Prediction, input.belief_series(), depth);
            if belief.is_last() && !input.context.is_overlay() {
                let text = input.context.words.say(Phrase::PredictedLabel);
                let label = Label::detail(text, Series::Prediction, Place::Along(LABEL_SHARE));
                mark = mark.labelled(label.timed(timing.clone()).in_layer(LABELS));
            }
            marks.push(mark.timed(timing).explained(entry.clone()));
        }
    }
    marks
}

/// Whether the prediction both moves and leaves the truth, by enough to be seen.
pub(super) fn is_worth_drawing(launch: &Launch, lookahead: f64) -> bool {
    let times = || (0..=PROBES).map(|step| lookahead * f64::from(step) / f64::from(PROBES));
    let start = launch.predicted_position(0.0);
    times().any(|t| is_visible(launch, launch.predicted_position(t).distance(start)))
        && times().any(|t| is_visible(launch, launch.prediction_error(t)))
}
