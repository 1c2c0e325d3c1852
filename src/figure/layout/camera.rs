//! Chooses the angle from which the paths are easiest to tell apart. Its numbers were chosen by eye.

use glam::DVec3;
use kurbo::Point;

use super::floor::Floor;
use super::plane::bounding_box;
use super::transform::Projection;
use crate::figure::marks::WorldSpace;
use crate::figure::style::Style;
use crate::scenario::Camera;

/// The azimuths within each quarter turn. Along an axis or a diagonal, the grid would not read as a floor.
const AZIMUTHS: [f64; 6] = [15.0, 25.0, 35.0, 55.0, 65.0, 75.0];
const ELEVATIONS: [f64; 2] = [22.0, 32.0];
/// Each point of a principal curve is compared with all of the others' points, so a curve is thinned to about this many.
const CURVE_POINTS: usize = 24;
/// The forward direction is as rightward as it need be at this cosine. Any leftward one is as bad as the least.
const RIGHTWARD: std::ops::RangeInclusive<f64> = 1e-3..=0.85;
/// A curve is seen well enough if this share of its length shows.
const LENGTHWISE: f64 = 0.8;
/// Seeing it end on counts as this share, so that it is bad but not ruled out.
const END_ON: f64 = 0.1;
const LENGTHWISE_WEIGHT: f64 = 0.7;
/// A symmetric scene has ties, which rounding must not break differently on another platform.
const TIE: f64 = 1e-9;

/// The projection for a 3D view of `points` over `floor`. It keeps the angles that `camera` fixes.
pub(super) fn choose(
    style: &Style,
    space: &WorldSpace,
    camera: Camera,
    points: &[DVec3],
    floor: &Floor,
    stretch: f64,
) -> Projection {
    let all_round = (0..4).flat_map(|quarter| AZIMUTHS.map(|azimuth| 90.0 * f64::from(quarter) + azimuth));
    let azimuths = camera.azimuth.map_or_else(|| all_round.collect(), |azimuth| vec![azimuth]);
    let elevations = camera.elevation.map_or_else(|| ELEVATIONS.to_vec(), |elevation| vec![elevation]);
    let curves: Vec<_> =
        space.principal_curves.iter().map(|curve| thinned(curve.outline(), CURVE_POINTS)).collect();
    let points = [points, &floor.corners()].concat();

    let mut best = Projection::top(space.axes);
    let mut best_merit = None;
    for azimuth in azimuths {
        for &elevation in &elevations {
            let candidate =
                Projection::camera(space.axes, azimuth, elevation).stretching(space.axes, stretch);
            let merit = merit(style, &candidate, &curves, &points, space.forward);
            if best_merit.is_none_or(|best_merit| merit > best_merit + TIE) {
                best = candidate;
                best_merit = Some(merit);
            }
        }
    }
    best
}

/// The logarithm of a product of four things: the scale, how much `forward` points right, how much of
/// the first curve's length is seen, and how far the curves keep apart.
fn merit(
    style: &Style,
    projection: &Projection,
    curves: &[Vec<DVec3>],
    points: &[DVec3],
    forward: DVec3,
) -> f64 {
    let size = bounding_box(points.iter().map(|&point| projection.project(point))).size();
    let sizes = &style.panels.world;
    let scale = (sizes.typical.width / size.width).min(sizes.typical.height / size.height);
    let rightward = projection.right.dot(forward).clamp(*RIGHTWARD.start(), *RIGHTWARD.end());
    let lengthwise = curves.first().map_or(1.0, |curve| share_seen(projection, curve));
    let drawn: Vec<Vec<Point>> =
        curves.iter().map(|curve| curve.iter().map(|&point| projection.project(point)).collect()).collect();
    scale.ln()
        + rightward.ln()
        + LENGTHWISE_WEIGHT * (END_ON + lengthwise).ln()
        + (1.0 + separation(&drawn, scale, sizes.distinct)).ln()
}

fn share_seen(projection: &Projection, curve: &[DVec3]) -> f64 {
    let seen_between = |pair: &[DVec3]| projection.project(pair[0]).distance(projection.project(pair[1]));
    let seen: f64 = curve.windows(2).map(seen_between).sum();
    let length: f64 = curve.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    if length > 0.0 { (seen / length).min(LENGTHWISE) } else { 1.0 }
}

/// The mean distance in pixels from each curve to the nearest other, summed over the curves. No distance
/// counts as more than `distinct`.
fn separation(curves: &[Vec<Point>], scale: f64, distinct: f64) -> f64 {
    let mut sum = 0.0;
    for (index, curve) in curves.iter().enumerate() {
        let others = curves[..index].iter().chain(&curves[index + 1..]).flatten();
        for point in curve {
            let squares = others.clone().map(|other| point.distance_squared(*other));
            let nearest = squares.fold(f64::INFINITY, f64::min).sqrt();
            sum += (nearest * scale).min(distinct) / curve.len() as f64;
        }
    }
    sum
}

/// About `most` of the points, evenly, with the last.
fn thinned(points: &[DVec3], most: usize) -> Vec<DVec3> {
    let stride = points.len().div_ceil(most).max(1);
    points.iter().step_by(stride).chain(points.last()).copied().collect()
}
