//! The target's marker, and its name.

use super::entries;
use super::input::LayerInput;
use super::layer::Layer;
use super::names::{LABELS, TRAILS};
use crate::figure::marks::{Depth, Glyph, Label, Mark, Place, Priority, Series, Shape, Wording};
use crate::words::Phrase;

pub(super) const LAYER: Layer = Layer { name: None, is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let words = input.context.words;
    let marker = Shape::Marker { along: input.target.clone(), glyph: Glyph::Target, name: Some("target") };
    // In a still, this says which end of the target's path is the start.
    let start = Shape::Start { of: input.target.clone(), glyph: Glyph::Dot };
    let mut marks = vec![
        Mark::new(marker, Series::Target, Depth::Target).explained(entries::target(words)),
        Mark::new(start, Series::Target, Depth::Guides).in_layer(TRAILS).explained(entries::target(words)),
    ];
    // One panel is enough to say what green is.
    if std::ptr::eq(input.replay, &input.context.replays[0]) {
        let name = Wording::bold(words.say(Phrase::Target));
        let label =
            |phrasing| Label::new(phrasing, Series::Target, Place::Around, Priority::Detail).in_layer(LABELS);
        if input.target_travels() {
            let starts_here = Wording { detail: words.say(Phrase::StartsHere), ..name.clone() };
            marks[1].label = Some(label(starts_here.wide_only().or(name)));
        } else {
            marks[0].label = Some(label(name.into()));
        }
    }
    marks
}
