//! Which of the world's axes a timeline shows, and how much of each.

use glam::DVec3;

use super::marked::{Timeline, arrival, lookahead};
use crate::figure::marks::Axis;
use crate::motion::Axes;
use crate::order::Order;

/// An axis along which the target moves by less than this share of its greatest movement is left out.
const LEAST_MOVEMENT: f64 = 0.02;
/// Errors along an axis explain little if they are under this share of those along another.
const TELLING_SHARE: f64 = 0.4;
/// The share of a strip's range that is spare at each end.
const SPARE: f64 = 0.07;
/// A target that is never further than this share of its movement from one line moves along that line.
const STRAIGHT: f64 = 0.01;

/// One of the world's axes, and the range of it that all variants show.
pub(super) struct Strip {
    pub axis: usize,
    pub range: Axis,
}

/// A strip for each axis along which shots miss or, if none does, along which the target moves. For a target that
/// keeps to one line all would look alike, so then there is one. There is never none.
pub(super) fn strips(timeline: &Timeline<'_>) -> Vec<Strip> {
    let mut truth = Vec::new();
    let mut believed = Vec::new();
    let mut radius: f64 = 0.0;
    let mut worst_error = DVec3::ZERO;
    for run in &timeline.runs {
        let target = run.replay.truth().path();
        truth.extend(timeline.context.variant_sampler().outline(
            target,
            timeline.busy.low,
            timeline.busy.high,
        ));
        for launch in &run.launches {
            believed.extend(timeline.whisker_sampler.outline(
                launch.prediction.path(),
                0.0,
                lookahead(launch),
            ));
            if let Some(shot) = launch.shots.first() {
                let reached = run.position(launch, shot, arrival(shot));
                believed.push(reached);
                let error = reached - launch.true_position(arrival(shot));
                worst_error = worst_error.max(error.abs());
            }
            radius = radius.max(launch.radius);
        }
    }
    let movement = truth.iter().fold(DVec3::ZERO, |most, point| most.max((*point - truth[0]).abs()));
    let moves = |axis: &usize| {
        movement[*axis] > LEAST_MOVEMENT * movement.max_element() || *axis == movement.max_position()
    };
    let strip = |axis: usize| {
        let hit_zone = truth.iter().flat_map(|point| [point[axis] - radius, point[axis] + radius]);
        Strip { axis, range: Axis::spanning(hit_zone.chain(believed.iter().map(|point| point[axis])), SPARE) }
    };
    let is_off = |&axis: &usize| worst_error[axis] > radius.max(TELLING_SHARE * worst_error.max_element());
    let mut axes: Vec<usize> = (0..Axes::NAMES.len()).filter(is_off).collect();
    if axes.is_empty() {
        axes.extend((0..Axes::NAMES.len()).filter(moves));
    }
    if axes.iter().all(moves) && is_straight(&truth) {
        axes.order_by(|&a, &b| movement[b].total_cmp(&movement[a]));
        axes.truncate(1);
    }
    axes.into_iter().map(strip).collect()
}

fn is_straight(points: &[DVec3]) -> bool {
    let offsets = || points.iter().map(|&point| point - points[0]);
    let longest = offsets().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
    offsets().all(|offset| offset.cross(longest).length() <= STRAIGHT * longest.length_squared())
}
