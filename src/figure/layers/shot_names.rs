//! The names of the optimal and the lob, on their paths.

use super::input::LayerInput;
use super::layer::Layer;
use super::names::{LABELS, TRAILS};
use crate::figure::marks::{Font, Label, Mark, Place, Priority, Timing};
use crate::solver::Role;
use crate::words::Phrase;

pub(super) const LAYER: Layer = Layer { name: Some(LABELS), is_default, marks };

/// A name needs a path to stand on, and another shot to tell its own from.
fn is_default(input: &LayerInput<'_>) -> bool {
    !input.context.hides(TRAILS) && input.featured_shots().count() > 1
}

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let mut marks = Vec::new();
    for played in input.featured_shots() {
        let phrase = match played.shot.role {
            Role::Optimal => Phrase::OptimalLabel,
            Role::Lob => Phrase::LobLabel,
            Role::Other => continue,
        };
        let label = Label::new(
            input.context.words.say(phrase),
            Font::BodyBold,
            played.series,
            Place::Summit,
            Priority::Name,
        );
        marks.push(Mark::invisible(played.curve.clone()).labelled(label.timed(Timing::since(played.fired))));
    }
    marks
}
