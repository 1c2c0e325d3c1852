//! A note in an animated sweep, where it follows the swept value.

use super::numbers;
use super::whereabouts::{self, Absence, Whereabouts};
use crate::figure::context::Context;
use crate::figure::marks::{Annotation, Curve, Series, Timed};
use crate::figure::sweep::Pose;
use crate::figure::views::film::Film;
use crate::scenario::note::{Body, Note, Pin, Reference};

/// A note in one frame.
struct Shown {
    places: Vec<Whereabouts>,
    values: Vec<f64>,
}

/// It is hidden at the values where what it names is not there.
pub(super) fn annotation(
    context: Context<'_>,
    film: &Film<'_>,
    note: &Note,
    series: Series,
) -> Result<Annotation, Absence> {
    let show = |pose: &Pose| -> Result<Shown, Absence> {
        let places: Vec<Whereabouts> =
            note.pins.iter().map(|pin| place(context, pose, pin)).collect::<Result<_, _>>()?;
        Ok(Shown { values: numbers::values(context, note, pose, &places)?, places })
    };
    let Some(track) = film.track(|pose| show(pose).ok()) else {
        return Err(film.poses().find_map(|pose| show(pose).err()).unwrap_or_default());
    };
    let frames = &track.values;
    let anchor = |index: usize| Curve::of_frames(track.map(|shown| shown.places[index].position).values);
    let text_at = |t: f64| numbers::written(context.words, note, &values_at(frames, t));
    Ok(Annotation {
        anchors: (0..note.pins.len()).map(anchor).collect(),
        saying: numbers::changing(0.0, frames[frames.len() - 1].t, text_at),
        series,
        timing: track.timing.clone(),
        seen: 0.0..f64::INFINITY,
    })
}

/// A whole path is drawn, so a shot with no event is halfway along it, and anything else is at the launch.
fn place(context: Context<'_>, pose: &Pose, pin: &Pin) -> Result<Whereabouts, Absence> {
    match *pin {
        Pin::Point(point) => Ok(Whereabouts::fixed(point, 0.0)),
        Pin::Named(Reference { body, event: Some(event), .. }) => {
            whereabouts::at_event(pose, context.world().axes, body, event)
        }
        Pin::Named(Reference { body, event: None, .. }) => {
            let way = whereabouts::way(pose, body)?;
            let time = if let Body::Shot(_) = body { way.duration / 2.0 } else { 0.0 };
            Ok(whereabouts::at_time(pose, body, &way, time))
        }
    }
}

/// The numbers change steadily from frame to frame, as the paths do.
fn values_at(frames: &[Timed<Shown>], t: f64) -> Vec<f64> {
    let passed = frames.partition_point(|frame| frame.t <= t);
    let before = &frames[passed.saturating_sub(1)];
    let Some(after) = frames.get(passed).filter(|_| passed > 0) else { return before.value.values.clone() };
    let share = (t - before.t) / (after.t - before.t);
    before.value.values.iter().zip(&after.value.values).map(|(from, to)| from + share * (to - from)).collect()
}
