//! The flight that each shot was aimed for, where the aim rests on an assumption.

use super::entries;
use super::input::LayerInput;
use super::layer::Layer;
use super::names::{ASSUMED, LABELS};
use crate::figure::marks::{Depth, Label, Mark, Pen, Place, Series, Timing};
use crate::words::Phrase;

/// The label is best late in the flight, where the real one has left it.
const LABEL_SHARE: f64 = 0.75;

pub(super) const LAYER: Layer =
    Layer { name: Some(ASSUMED), is_default: |input| !input.context.is_overlay(), marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let words = input.context.words;
    let mut marks = Vec::new();
    for played in input.featured_shots() {
        let Some(path) = played.launch.assumed_path_of(input.setup, played.shot) else { break };
        let timing = Timing::since(played.fired);
        let curve = input.curve(path, played.shot.aim.flight_time);
        let mut mark = Mark::line(curve, Pen::FineDashed, played.series, Depth::guide(&timing));
        if played.is_labelled && !input.context.is_overlay() {
            let text = words.say(Phrase::AssumedLabel);
            let label = Label::detail(text, played.series, Place::Along(LABEL_SHARE));
            mark = mark.labelled(label.timed(timing.clone()).in_layer(LABELS));
        }
        marks.push(mark.timed(timing).explained(entries::assumed(words, Series::Muted)));
    }
    marks
}
