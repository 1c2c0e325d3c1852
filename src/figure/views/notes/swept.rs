//! A note in an animated sweep, where it follows the swept value.

use super::numbers;
use super::whereabouts::{self, Absence, Whereabouts};
use crate::figure::context::Context;
use crate::figure::marks::{Annotation, Curve, Readings, Reel, Series};
use crate::figure::sweep::{Pose, Study, VALUE_TEXTS, readings_by_value};
use crate::figure::views::film::Film;
use crate::order::Order;
use crate::scenario::note::{Body, Note, Pin, Reference};
use crate::scene::Reading;

/// A note in one frame.
struct Shown {
    /// The swept value there.
    swept: f64,
    places: Vec<Whereabouts>,
    values: Vec<f64>,
}

/// It is hidden at the values where what it names is not there.
#[inline(never)]
pub(super) fn annotation(
    context: Context<'_>,
    study: &Study<'_>,
    film: &Film<'_>,
    note: &Note,
    series: Series,
) -> Result<Annotation, Absence> {
    let show = |pose: &Pose, swept: f64| -> Result<Shown, Absence> {
        let pinned = note.pins.iter().map(|pin| match pin {
            Pin::Point(point) => Ok(Whereabouts::fixed(*point, 0.0)),
            Pin::Obstacle { index, .. } => whereabouts::of_obstacle(pose, context.world().axes, *index),
            Pin::Named(reference) => place(context, pose, reference),
        });
        let places: Vec<Whereabouts> =
            pinned.chain(note.events().map(|event| place(context, pose, event))).collect::<Result<_, _>>()?;
        Ok(Shown { swept, values: numbers::values(context, note, pose, &places)?, places })
    };
    let Some(track) = film.track_frames(&|frame| show(&frame.pose, frame.place).ok()) else {
        return Err(film.poses().find_map(|pose| show(pose, 0.0).err()).unwrap_or_default());
    };
    let anchor = |index: usize| track.map(|shown| shown.places[index].position).curve();
    let mut anchors: Vec<Curve> = (0..note.pins.len()).map(anchor).collect();
    let beyond = note.axis(context.world().axes).map(|axis| {
        let end =
            |shown: &Shown| whereabouts::along_axis(shown.places[0].position, shown.places[1].position, axis);
        std::mem::replace(&mut anchors[1], track.map(end).curve())
    });
    let saying = saying(context, study, note, &track.reel);
    Ok(Annotation { anchors, beyond, saying, series, timing: track.timing })
}

/// A whole path is drawn, so a shot with no event is halfway along it, and anything else is at the launch.
fn place(context: Context<'_>, pose: &Pose, reference: &Reference) -> Result<Whereabouts, Absence> {
    let body = reference.body;
    if let Some(event) = reference.event {
        return whereabouts::at_event(pose, context.world().axes, body, event);
    }
    let way = whereabouts::way(pose, body)?;
    let time = if let Body::Shot(_) = body { way.duration / 2.0 } else { 0.0 };
    Ok(whereabouts::at_time(pose, body, &way, time))
}

/// It changes when the swept value's own number does, and is true of that number.
fn saying(context: Context<'_>, study: &Study<'_>, note: &Note, shown: &Reel<Shown>) -> Readings {
    let text = |values: &[f64]| numbers::written(context.words, note, values);
    let schedule = match &study.schedule {
        Some(schedule) if study.is_continuous => schedule,
        _ => {
            let mut steps: Vec<Reading> =
                shown.frames().map(|frame| Reading::new(frame.t, text(&frame.value.values))).collect();
            steps[0].t = 0.0;
            return Readings::in_steps(steps);
        }
    };
    let mut by_value: Vec<&Shown> = shown.values().iter().collect();
    by_value.order_by_number(|shown| shown.swept);
    let swept = context.keys[0].places_at(&schedule.shares());
    readings_by_value(&swept, VALUE_TEXTS, &|value, _| text(&values_at(&by_value, value)))
}

/// The numbers change steadily from frame to frame, as the paths do.
fn values_at(frames: &[&Shown], swept: f64) -> Vec<f64> {
    let passed = frames.partition_point(|frame| frame.swept <= swept);
    let before = frames[passed.saturating_sub(1)];
    if passed == 0 || passed == frames.len() {
        return before.values.clone();
    }
    let after = frames[passed];
    let share = (swept - before.swept) / (after.swept - before.swept);
    before.values.iter().zip(&after.values).map(|(from, to)| from + share * (to - from)).collect()
}
