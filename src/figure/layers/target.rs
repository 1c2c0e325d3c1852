//! The target's marker, and its name.

use super::entries;
use super::input::LayerInput;
use super::layer::Layer;
use super::names::{LABELS, TRAILS};
use crate::figure::marks::{Depth, Glyph, Label, Mark, Place, Priority, Series, Shape, Timing, Wording};
use crate::words::Phrase;

pub(super) const LAYER: Layer = Layer { name: None, is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let Some(target) = &input.target else { return Vec::new() };
    let words = input.context.words;
    let marker = Shape::Marker { along: target.clone(), glyph: Glyph::Target, name: Some("target") };
    // In a still, this says which end of the target's path is the start.
    let start = Shape::Start { of: target.clone(), glyph: Glyph::Dot };
    let name = Wording::bold(words.say(Phrase::Target));
    let mut phrasing = name.clone().into();
    if input.target_travels() {
        phrasing = Wording { detail: words.say(Phrase::StartsHere), ..name.clone() }.wide_only().or(name);
    }
    let label = Label::new(phrasing, Series::Target, Place::Behind, Priority::Subject).in_layer(LABELS);
    // A search's trial shots sweep over every place that it could have.
    let label = label.timed(Timing::since(input.context.clock.delay));
    let start = Mark::new(start, Series::Target, Depth::Guides).in_layer(TRAILS).labelled(label);
    let marks = [Mark::new(marker, Series::Target, Depth::Target), start];
    marks.map(|mark| mark.explained(entries::target(words)).pictured(input.target_picture())).into()
}
