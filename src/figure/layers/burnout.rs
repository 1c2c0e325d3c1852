//! Where each rocket's thrust ends.

use super::input::LayerInput;
use super::layer::Layer;
use super::names::LABELS;
use crate::figure::marks::{Depth, Glyph, Label, Mark, Place, Timing};
use crate::words::Phrase;

pub(super) const LAYER: Layer = Layer { name: Some("burnout"), is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let Some(time) = input.setup.weapon.flight.thrust.burnout() else { return Vec::new() };
    let mut marks = Vec::new();
    for played in input.featured_shots().filter(|played| played.is_labelled && time < played.shot.end()) {
        let timing = Timing::since(input.when(played.launch, time));
        let mut mark = Mark::glyph(Glyph::Answer, played.position(time), played.series, Depth::Details);
        if !input.context.is_overlay() {
            let text = input.context.words.say(Phrase::BurnoutLabel);
            let label = Label::detail(text, played.series, Place::AroundOnce).small();
            mark = mark.labelled(label.timed(timing.clone()).in_layer(LABELS));
        }
        marks.push(mark.timed(timing).unframed());
    }
    marks
}
