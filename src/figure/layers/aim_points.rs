//! Where each shot was aimed, if it missed or the target was not there.

use super::entries;
use super::input::{LayerInput, PlayedShot, is_visible};
use super::layer::Layer;
use super::names::{LABELS, PREDICTION};
use crate::figure::marks::{Depth, Font, Glyph, Label, Mark, Place, Priority, Series, Timing};
use crate::figure::summary::{Lead, wrong_lead};
use crate::simulate::Outcome;
use crate::words::Phrase;

/// The error in the lead is worth a label if it is more than this many times the miss, which has its own.
const NEWSWORTHY: f64 = 1.5;

pub(super) const LAYER: Layer = Layer { name: Some(PREDICTION), is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let entry = entries::aim_point(input.context.words);
    let mut marks = Vec::new();
    for played in &input.shots {
        let aim = played.shot.aim;
        let error = aim.point.distance(played.launch.true_position(aim.flight_time));
        if played.shot.outcome == Outcome::Miss || is_visible(played.launch, error) {
            let timing =
                Timing::during(played.fired, if played.is_featured { f64::INFINITY } else { played.spent });
            let ring = Mark::glyph(Glyph::AimPoint, aim.point, Series::Prediction, Depth::guide(&timing));
            marks.push(Mark {
                label: lead_label(input, played),
                ..ring.timed(timing).explained(entry.clone())
            });
        }
    }
    marks
}

/// Says how wrong the lead was.
fn lead_label(input: &LayerInput<'_>, played: &PlayedShot<'_>) -> Option<Label> {
    let error = played.shot.lead_error.abs();
    if !played.is_featured || error <= NEWSWORTHY * played.shot.approach.distance {
        return None;
    }
    let phrase = match wrong_lead(played.shot)? {
        Lead::TooFar => Phrase::LedTooFarLabel,
        Lead::TooLittle => Phrase::LedTooLittleLabel,
    };
    let text = input.context.words.fill(phrase, &[("length", &input.context.length(error))]);
    let label = Label::new(text, Font::Small, Series::Prediction, Place::Around, Priority::Detail);
    Some(label.timed(Timing::since(played.spent)).in_layer(LABELS))
}
