//! Which way the wind blows.

use super::input::LayerInput;
use super::layer::Layer;
use super::names::LABELS;
use crate::figure::marks::{Curve, Label, Mark, Place, Series};
use crate::figure::replay::Replay;
use crate::words::Phrase;

pub(super) const LAYER: Layer = Layer { name: Some(LABELS), is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let flight = &input.setup.weapon.flight;
    let is_shared = |other: &Replay<'_>| other.setup().weapon.flight.wind == flight.wind;
    if !flight.feels_air() || (input.context.is_overlay() && !input.context.replays.iter().all(is_shared)) {
        return Vec::new();
    }
    let text = input.context.words.say(Phrase::WindLabel);
    let label = Label::detail(text, Series::Muted, Place::Compass(flight.wind));
    vec![Mark::invisible(Curve::through([])).labelled(label)]
}
