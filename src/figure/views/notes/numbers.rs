//! The numbers in a note's text.

use super::whereabouts::{Absence, NO_SHOT, NO_TARGET, Whereabouts};
use crate::figure::context::Context;
use crate::figure::marks::Readings;
use crate::figure::sweep::Pose;
use crate::scenario::note::{Measure, Note, Part};
use crate::scene::Reading;
use crate::text;
use crate::words::{Words, with_minus_sign};

/// A length below this share of the distance from the weapon is only the arithmetic's rounding, and so is an angle
/// below this many degrees.
const NEGLIGIBLE: f64 = 1e-6;
/// A text that changes does so this often in each of the figure's seconds, but no more than so many times, since
/// a file holds each text.
const TEXTS_A_SECOND: f64 = 15.0;
const MOST_TEXTS: f64 = 200.0;
/// A still chooses from this many times as many.
const FINER_IN_STILLS: f64 = 4.0;

/// The value of each of a note's fields. They are of its one place, or of the way from the first to the second.
pub(super) fn values(
    context: Context<'_>,
    note: &Note,
    pose: &Pose,
    places: &[Whereabouts],
) -> Result<Vec<f64>, Absence> {
    let axes = context.world().axes;
    let unplaced = Whereabouts::fixed(pose.origin, 0.0);
    let size = places.iter().map(|place| place.position.distance(pose.origin)).fold(0.0, f64::max);
    let length = |length: f64| if length.abs() < NEGLIGIBLE * size { 0.0 } else { length };
    let angle = |degrees: f64| if degrees.abs() < NEGLIGIBLE { 0.0 } else { degrees };
    // With y down, 0 is the top of the screen.
    let under_weapon = pose.ground.as_ref().map(|ground| ground.height_at(pose.origin.x));
    let base = under_weapon.unwrap_or(if axes.is_y_down() { axes.height(pose.origin) } else { 0.0 });
    let last = places.last().unwrap_or(&unplaced);
    let first = if places.len() == 2 { places.first() } else { None };
    let step = last.position - first.map_or(pose.origin, |first| first.position);
    let direction = first.map(|_| step).or(last.direction).ok_or(NO_SHOT);
    let value = |measure: &Measure| {
        Ok(match (measure, first) {
            (Measure::Param(name), _) => {
                let param = pose.params.iter().find(|param| param.name == *name);
                param.ok_or_else(|| format!("there is no param `{name}`"))?.value
            }
            (Measure::Length, _) => length(step.length()),
            (Measure::Speed, _) => length(last.velocity.length()),
            (Measure::Coordinate(axis), None) => length(last.position[*axis]),
            (Measure::Coordinate(axis), Some(_)) => length(step[*axis].abs()),
            (Measure::Height, None) => length(axes.height(last.position) - last.base.unwrap_or(base)),
            (Measure::Height, Some(_)) => length(axes.height(step).abs()),
            (Measure::Time, None) => last.time,
            (Measure::Time, Some(first)) => (last.time - first.time).abs(),
            (Measure::Miss, _) => length(last.miss.ok_or(NO_TARGET)?),
            (Measure::Pitch, _) => angle(axes.pitch(direction?)),
            (Measure::Yaw, _) => angle(axes.yaw(direction?)),
        })
    };
    note.measures().map(value).collect()
}

/// A note's text, with these values in its fields.
pub(super) fn written(words: &Words, note: &Note, values: &[f64]) -> String {
    let mut values = values.iter().copied();
    let write = |part: &Part| match part {
        Part::Text(text) => text.clone(),
        Part::Number { of, decimals } => {
            let value = values.next().unwrap_or_default();
            with_minus_sign(words.marked(match (decimals, of) {
                (Some(decimals), _) => text::fixed(value, *decimals),
                (None, Measure::Time) => text::duration(value),
                (None, Measure::Param(_)) => text::trimmed(value),
                (None, _) => text::rounded(value),
            }))
        }
    };
    note.parts.iter().map(write).collect()
}

/// The readings of a text that changes between two of the figure's times. Each is that of the middle of its while.
pub(super) fn changing(from: f64, until: f64, text_at: impl Fn(f64) -> String) -> Readings {
    let steps = (TEXTS_A_SECOND * (until - from)).ceil().clamp(1.0, MOST_TEXTS);
    let in_steps = |steps: f64| {
        let step = (until - from) / steps;
        let reading = |index: u32| {
            let t = from + f64::from(index) * step;
            Reading::new(if index == 0 { 0.0 } else { t - step / 2.0 }, text_at(t))
        };
        let mut readings: Vec<Reading> = (0..=steps as u32).map(reading).collect();
        readings.dedup_by(|later, earlier| later.words == earlier.words);
        readings
    };
    Readings::new(in_steps(FINER_IN_STILLS * steps), in_steps(steps))
}

pub(super) fn constant(words: String) -> Readings {
    Readings::in_steps(vec![Reading::new(0.0, words)])
}
