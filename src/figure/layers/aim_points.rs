//! Where each shot was aimed, if it missed or the target was not there.

use super::input::{LayerInput, PlayedShot, is_visible};
use super::layer::Layer;
use super::names::{LABELS, PREDICTION};
use super::{entries, prediction};
use crate::figure::marks::{Depth, Glyph, Label, Mark, Place, Priority, Series, Timing, Wording};
use crate::figure::summary::{Lead, wrong_lead};
use crate::simulate::Outcome;
use crate::solver::Role;
use crate::words::Phrase;

/// The error in the lead is given if it is more than this many times the miss, which has a label of its own.
const NEWSWORTHY: f64 = 1.5;

pub(super) const LAYER: Layer = Layer { name: Some(PREDICTION), is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let entry = entries::of_beliefs(input, entries::aim_point(input.context.words));
    let mut marks = Vec::new();
    for played in input.shots.iter().filter(|played| played.shot.role != Role::Given) {
        let aim = played.shot.aim;
        let error = aim.point.distance(played.launch.true_position(aim.flight_time));
        // An assumed flight shows where it was aimed.
        let is_unexplained = played.shot.outcome == Outcome::Miss && input.setup.assumption.is_none();
        if is_unexplained || is_visible(played.launch, error) {
            let ends_a_path = prediction::is_worth_drawing(played.launch, aim.flight_time);
            let stays = played.is_featured && needs_ring(played, error, ends_a_path);
            let timing = Timing::during(played.fired, if stays { f64::INFINITY } else { played.spent });
            let mut ring =
                Mark::glyph(Glyph::AimPoint, aim.point, input.belief_series(), Depth::guide(&timing));
            // At the end of a predicted path it needs no word, unless there is news of the lead.
            if is_news(played) || !ends_a_path {
                ring = ring.explained(entry.clone());
                if played.is_labelled && !input.context.is_overlay() {
                    ring = ring.labelled(label(input, played, timing.clone(), stays));
                }
            }
            marks.push(ring.timed(timing));
        }
    }
    marks
}

/// Whether the ring still says something once the shot is over. The aim was off the target by `error`.
fn needs_ring(played: &PlayedShot<'_>, error: f64, ends_a_path: bool) -> bool {
    let PlayedShot { launch, shot, .. } = *played;
    // A hit is one mark, so the ring must be clear of it.
    if shot.outcome == Outcome::Hit {
        return error > launch.radius;
    }
    // A shot that comes to rest on its aim point marks that itself.
    ends_a_path || shot.aim.point.distance(played.position(shot.end())) > launch.radius
}

/// Says how wrong the lead was, once the shot has shown that, if the ring `stays` until then.
fn label(input: &LayerInput<'_>, played: &PlayedShot<'_>, timing: Timing, stays: bool) -> Label {
    let words = input.context.words;
    let label = |phrasing| {
        Label::new(phrasing, Series::Prediction, Place::Around, Priority::Detail).small().in_layer(LABELS)
    };
    let aim = Wording::plain(words.say(Phrase::AimLabel));
    let error = played.shot.lead_error.abs();
    let lead = if stays { wrong_lead(played.shot) } else { None };
    let phrase = match lead {
        Some(Lead::TooFar) if is_news(played) => Phrase::LedTooFarBy,
        Some(Lead::TooLittle) if is_news(played) => Phrase::LedTooLittleBy,
        Some(Lead::TooFar) => Phrase::LedTooFar,
        Some(Lead::TooLittle) => Phrase::LedTooLittle,
        None => return label(aim.wide_only()).timed(timing),
    };
    let led = words.fill(phrase, &[("length", &input.context.length(error))]);
    label(Wording::plain(led).or(aim).wide_only()).timed(Timing::since(played.spent))
}

fn is_news(played: &PlayedShot<'_>) -> bool {
    let shot = played.shot;
    wrong_lead(shot).is_some() && shot.lead_error.abs() > NEWSWORTHY * shot.approach.distance
}
