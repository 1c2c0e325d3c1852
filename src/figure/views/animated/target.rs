//! The target of an animated sweep: where it is at the launch, where each shot meets it, and what was believed of it.

use glam::DVec3;

use super::stage::Stage;
use crate::figure::layers::names::{IMPACTS, LABELS, PREDICTION, RADIUS, SHADOWS, TRAILS};
use crate::figure::layers::{VISIBLE_SHARE, entries};
use crate::figure::marks::{
    Curve, Depth, Fill, Glyph, LegendEntry, Mark, PathPart, Pen, Rider, Series, Shape, Swatch, Wording,
};
use crate::figure::sweep::Pose;
use crate::figure::views::film::{Film, Track};
use crate::geometry::Interval;
use crate::words::Phrase;

/// Two paths are compared at these shares of their time.
const PROBES: [f64; 4] = [0.0, 0.37, 0.71, 1.0];

pub(super) fn marks(stage: &Stage<'_>) -> Vec<Mark> {
    let Some(paths) = stage.film.track(|pose| pose.target.clone()) else { return Vec::new() };
    let start = || paths.map(|path| path.at(0.0));
    let mut marker =
        start().marker(Glyph::Target, Series::Target, Depth::Target).pictured(stage.target_picture());
    if stage.context.hides(LABELS) {
        marker = marker.explained(entries::target(stage.context.words));
    }
    let mut marks = vec![marker];
    if stage.viewpoint.is_3d() {
        marks.push(start().shadow(Series::Target).in_layer(SHADOWS));
    }
    if stage.has_moving_target {
        let route =
            shared_route(stage).map(|route| Mark::line(route, Pen::Medium, Series::Target, Depth::Guides));
        marks.push(route.unwrap_or_else(|| paths.line(Pen::Medium, Series::Target)).in_layer(TRAILS));
        let on_arrival = LegendEntry::new(
            Swatch::Glyph(Glyph::Ghost, Series::Target),
            stage.context.words.say(Phrase::TargetOnArrival),
        );
        for &strand in &stage.strands {
            let met = || stage.follow(strand, |shot| (!shot.is_blocked()).then_some(shot.closest.target));
            marks.extend(met().map(|at| {
                at.marker(Glyph::Ghost, Series::Target, Depth::Details)
                    .in_layer(IMPACTS)
                    .explained(on_arrival.clone())
            }));
            marks.extend(met().and_then(|at| hit_zone(stage, at)));
        }
    } else {
        marks.extend(hit_zone(stage, start()));
    }
    marks.extend(beliefs(stage));
    marks
}

fn is_visible(pose: &Pose, length: f64) -> bool {
    pose.target.as_ref().is_some_and(|target| length > VISIBLE_SHARE * pose.origin.distance(target.at(0.0)))
}

pub(super) fn moves(film: &Film<'_>) -> bool {
    let leaves = |pose: &Pose, path: &PathPart| {
        let start = path.at(0.0);
        is_visible(pose, PROBES.iter().map(|&share| path.at(share).distance(start)).fold(0.0, f64::max))
    };
    film.poses().any(|pose| pose.target.as_ref().is_some_and(|path| leaves(pose, path)))
}

/// The target's way from the first launch to the last arrival, if the sweep does not change how it moves. Standing
/// still, that can have any number of corners.
fn shared_route(stage: &Stage<'_>) -> Option<Curve> {
    let motion = stage.variant.runs[0].truth();
    let mut times = Vec::new();
    for pose in stage.film.poses() {
        let path = pose.target.as_ref()?;
        let apart =
            |share: f64| path.at(share).distance(motion.path().position(pose.time + share * path.duration));
        if PROBES
            .iter()
            .any(|&share| apart(share) > f64::EPSILON.sqrt() * pose.origin.distance(path.at(share)))
        {
            return None;
        }
        times.extend([pose.time, pose.time + path.duration]);
    }
    let times = Interval::holding(times)?;
    Some(stage.inputs[0].curve(motion.starting(times.low), times.length()))
}

fn hit_zone(stage: &Stage<'_>, centre: Track<DVec3>) -> Option<Mark> {
    let changes = stage.film.track(|pose| Some(pose.radius))?.reel.to_changes();
    let radius = changes.iter().map(|change| change.value).fold(0.0, f64::max);
    let disc = |frames| Shape::Disc {
        along: Curve::of_frames(frames),
        radius,
        changes,
        is_gradual: true,
        fill: Fill::HitZone,
    };
    Some(centre.mark(disc, Series::Target, Depth::Details).in_layer(RADIUS))
}

/// The predicted path and the aim points, if they ever leave the truth.
fn beliefs(stage: &Stage<'_>) -> Vec<Mark> {
    let words = stage.context.words;
    let is_misled = |pose: &Pose| {
        let Some((predicted, truth)) = pose.prediction.as_ref().zip(pose.target.as_ref()) else {
            return false;
        };
        let error = |share: f64| {
            predicted.at(share).distance(truth.motion.path().position(share * predicted.duration))
        };
        PROBES.iter().any(|&share| is_visible(pose, error(share)))
    };
    if !stage.film.poses().any(is_misled) {
        return Vec::new();
    }
    let path = stage.film.track(|pose| pose.prediction.clone());
    let mut marks =
        Vec::from_iter(path.map(|path| {
            path.line(Pen::Prediction, Series::Prediction).explained(entries::prediction(words))
        }));
    for aim in stage.strands.iter().filter_map(|&strand| stage.follow(strand, |shot| Some(shot.aim_point))) {
        marks.push(
            aim.marker(Glyph::AimPoint, Series::Prediction, Depth::Details)
                .explained(entries::aim_point(words)),
        );
    }
    marks.into_iter().map(|mark| mark.in_layer(PREDICTION)).collect()
}

pub(super) fn rider(stage: &Stage<'_>) -> Option<Rider> {
    let words = stage.context.words;
    let paths = stage.film.track(|pose| pose.target.clone())?;
    Some(Rider {
        paths: paths.reel,
        is_at_start: true,
        is_by_picture: stage.context.options.pictures.target.is_some(),
        wording: Wording::new(
            words.say(Phrase::Target),
            if stage.has_moving_target { words.say(Phrase::AtLaunch) } else { String::new() },
        ),
        number: None,
        entry: entries::target(words).essential(),
        series: Series::Target,
        timing: paths.timing,
    })
}
