//! The shot that would have hit, beside one whose aim was not the solver's.

use super::input::{LayerInput, PlayedShot};
use super::layer::Layer;
use super::names::LABELS;
use crate::figure::marks::{
    Depth, Glyph, Label, LegendEntry, Mark, Pen, Place, Priority, Series, Swatch, Timing, Wording,
};
use crate::scenario::GivenAim;
use crate::simulate::{Effort, Outcome, nearest_exact};
use crate::words::Phrase;

/// The label is best late in the flight, where the shot that was fired has left it.
const LABEL_SHARE: f64 = 0.7;
/// Two angles that are further apart than this many degrees differ in their first decimal.
const TELLING_ANGLE: f64 = 0.1;

/// An aim that the author wrote is as the author meant it.
pub(super) const LAYER: Layer = Layer {
    name: Some("exact"),
    is_default: |input| {
        !input.context.is_overlay()
            && matches!(input.setup.given, Some(GivenAim::Command { .. } | GivenAim::Log(_)))
    },
    marks,
};

/// In a volley each is seen while its own shot flies, and the last stays.
fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let missed: Vec<&PlayedShot<'_>> =
        input.shots.iter().filter(|played| played.shot.outcome != Outcome::Hit).collect();
    let with_order = missed.iter().enumerate();
    with_order
        .filter_map(|(order, played)| exact_shot(input, played, order + 1 == missed.len()))
        .flatten()
        .collect()
}

fn exact_shot(input: &LayerInput<'_>, played: &PlayedShot<'_>, is_last: bool) -> Option<[Mark; 2]> {
    let words = input.context.words;
    let exact = nearest_exact(input.setup, played.launch, played.shot, &Effort::default())?;
    let path =
        input.setup.weapon_at(played.launch.time).path(exact.departure, exact.flight_time, exact.flight_time);
    let timing = Timing::during(played.fired, if is_last { f64::INFINITY } else { played.spent });
    let depth = Depth::guide(&timing);

    let brief = Wording::plain(words.say(Phrase::WouldHitLabel));
    let mut phrasing = brief.clone().into();
    if input.viewpoint.is_side() && (exact.pitch_deg() - played.shot.aim.pitch_deg()).abs() > TELLING_ANGLE {
        let pitch = words.degrees(exact.pitch_deg(), 1);
        phrasing =
            Wording::plain(words.fill(Phrase::WouldHitAtLabel, &[("pitch", &pitch)])).wide_only().or(brief);
    }
    let label = Label::new(phrasing, Series::Prediction, Place::Along(LABEL_SHARE), Priority::Outcome);
    let entry = LegendEntry::new(
        Swatch::Dashes(Series::Prediction),
        words.capitalised(&words.say(Phrase::WouldHitLabel)),
    );
    let mut line =
        Mark::line(input.curve(path, exact.flight_time), Pen::Prediction, Series::Prediction, depth);
    if is_last {
        line = line.labelled(label.timed(timing.clone()).in_layer(LABELS)).explained(entry.essential());
    }
    let intercept = Mark::glyph(Glyph::AimPoint, exact.point, Series::Prediction, depth);
    Some([line, intercept].map(|mark| mark.timed(timing.clone())))
}
