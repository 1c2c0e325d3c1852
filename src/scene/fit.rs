//! Few curves through many samples.
//!
//! Samples are in order of time, and so dense that straight lines between them are the truth. A
//! piece is the cubic in time through four even points of it, so a parabola is fitted exactly.

use kurbo::{BezPath, Point};

use super::{Keyframe, Keyframes};

/// More pieces than this for each second, and in all, cannot be seen: the path is noise.
const PIECES_A_SECOND: f64 = 60.0;
const PIECES: std::ops::RangeInclusive<f64> = 400.0..=4000.0;

impl Keyframes {
    /// Within `tolerance` of the samples at every instant, unless they are too restless to follow,
    /// in which case its own [`tolerance`](Self::tolerance) says how close it is.
    pub fn fit(samples: &[(f64, f64)], tolerance: f64) -> Self {
        let samples = with_turning_points(samples, tolerance / 4.0);
        let line: Vec<(f64, Point)> = samples.iter().map(|&(t, value)| (t, Point::new(value, 0.0))).collect();
        let (pieces, tolerance) = cover(&line, tolerance, |run, tolerance| {
            let [start, a, b, end] = controls(run).map(|point| point.x);
            let (from, steady) = (run[0].0, Keyframe::steady(run[run.len() - 1].0, end));
            // SMIL cannot overshoot, so a piece ends where the value turns.
            let ease = [a, b].map(|control| ((control - start) / (end - start)).clamp(0.0, 1.0));
            let follows = |key: &Keyframe| {
                follows(run, tolerance, |t| Point::new(key.reached_from(start, from, t), 0.0))
            };
            [steady, Keyframe { ease: Some(ease), ..steady }]
                .into_iter()
                .find(|key| run.len() == 2 || follows(key))
        });
        Self::new(
            samples.first().map(|&(t, value)| Keyframe::steady(t, value)).into_iter().chain(pieces).collect(),
            tolerance,
        )
    }
}

/// The line that the samples draw, to within `tolerance`.
pub(crate) fn fit_path(samples: &[(f64, Point)], tolerance: f64) -> BezPath {
    use kurbo::{CubicBez, Line, ParamCurve, PathSeg, QuadBez};
    let (pieces, _) = cover(samples, tolerance, |run, tolerance| {
        let [start, a, b, end] = controls(run);
        let middle = ((3.0 * (a.to_vec2() + b.to_vec2()) - start.to_vec2() - end.to_vec2()) / 4.0).to_point();
        let curves: [PathSeg; 3] = [
            Line::new(start, end).into(),
            QuadBez::new(start, middle, end).into(),
            CubicBez::new(start, a, b, end).into(),
        ];
        let (from, to) = (run[0].0, run[run.len() - 1].0);
        curves
            .into_iter()
            .find(|curve| run.len() == 2 || follows(run, tolerance, |t| curve.eval((t - from) / (to - from))))
    });
    let start = samples.first().map(|(_, point)| kurbo::PathEl::MoveTo(*point));
    start.into_iter().chain(pieces.iter().map(PathSeg::as_path_el)).collect()
}

/// Exactly `pieces` cubics along a function of 0 to 1, as the frames of a morph need.
pub(crate) fn smooth_path(pieces: usize, point: impl Fn(f64) -> Point) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(point(0.0));
    for piece in 0..pieces {
        let [_, a, b, end] = bezier(|share| point((piece as f64 + share) / pieces as f64));
        path.curve_to(a, b, end);
    }
    path
}

/// Covers the samples with the longest runs that `piece` accepts; it must accept any two. Gives the
/// tolerance too, which is doubled until the pieces are few enough.
fn cover<T>(
    samples: &[(f64, Point)],
    tolerance: f64,
    piece: impl Fn(&[(f64, Point)], f64) -> Option<T>,
) -> (Vec<T>, f64) {
    let duration = samples.last().zip(samples.first()).map_or(0.0, |(last, first)| last.0 - first.0);
    let most = (PIECES_A_SECOND * duration).max(*PIECES.start()).min(*PIECES.end()) as usize;
    let (mut pieces, mut rest, mut tolerance) = (Vec::new(), samples, tolerance);
    while rest.len() > 1 {
        if pieces.len() == most && tolerance.is_finite() {
            (pieces, rest, tolerance) = (Vec::new(), samples, 2.0 * tolerance);
        }
        // Gallop to a run that is too long, then bisect.
        let (mut fits, mut fails) = (2, rest.len() + 1);
        while fits + 1 < fails {
            let trial = if fails > rest.len() { (2 * fits).min(rest.len()) } else { fits.midpoint(fails) };
            if piece(&rest[..trial], tolerance).is_some() { fits = trial } else { fails = trial }
        }
        pieces.extend(piece(&rest[..fits], tolerance));
        rest = &rest[fits - 1..];
    }
    (pieces, tolerance)
}

fn between(run: &[(f64, Point)], share: f64) -> (f64, Point) {
    let t = run[0].0 + share * (run[run.len() - 1].0 - run[0].0);
    let next = run.partition_point(|(time, _)| *time < t).clamp(1, run.len() - 1);
    let ((from, a), (to, b)) = (run[next - 1], run[next]);
    (t, if to > from { a.lerp(b, (t - from) / (to - from)) } else { b })
}

fn controls(run: &[(f64, Point)]) -> [Point; 4] {
    let [_, a, b, _] = bezier(|share| between(run, share).1);
    [run[0].1, a, b, run[run.len() - 1].1]
}

/// The control points of the cubic through a function's values at 0, ⅓, ⅔ and 1.
fn bezier(point: impl Fn(f64) -> Point) -> [Point; 4] {
    let [p, q, r, s] = [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0].map(|share| point(share).to_vec2());
    [p, (18.0 * q - 9.0 * r - 5.0 * p + 2.0 * s) / 6.0, (18.0 * r - 9.0 * q - 5.0 * s + 2.0 * p) / 6.0, s]
        .map(|v| v.to_point())
}

/// Checks the samples, and between them too, since a straight stretch has none.
fn follows(run: &[(f64, Point)], tolerance: f64, curve: impl Fn(f64) -> Point) -> bool {
    let even = (1..16).map(|step| between(run, f64::from(step) / 16.0));
    even.chain(run.iter().copied())
        .all(|(t, point)| curve(t).distance_squared(point) <= tolerance * tolerance)
}

/// Moves each sample at which the value turns to the vertex of the parabola through its neighbours,
/// so that pieces can meet at the very top of an arc.
fn with_turning_points(samples: &[(f64, f64)], tolerance: f64) -> Vec<(f64, f64)> {
    let mut moved = samples.to_vec();
    for index in 1..samples.len().saturating_sub(1) {
        let [(t0, v0), (t1, v1), (t2, v2)] = [moved[index - 1], samples[index], samples[index + 1]];
        let (before, after) = ((v1 - v0) / (t1 - t0), (v2 - v1) / (t2 - t1));
        let curve = (after - before) / (t2 - t0);
        let t = t0.midpoint(t1) - before / (2.0 * curve);
        let value = v1 - curve * (t1 - t).powi(2);
        // At a corner the parabola is no likeness, and its vertex is far from the sample.
        if before * after <= 0.0 && t0 < t && t < t2 && (curve * (t2 - t0).powi(2)).abs() <= 16.0 * tolerance
        {
            moved[index] = (t, value);
        }
    }
    moved
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sampled(count: u32, value: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
        (0..=count).map(|step| 3.0 * f64::from(step) / f64::from(count)).map(|t| (t, value(t))).collect()
    }

    #[test]
    fn a_parabola_takes_two_pieces() {
        let height = |t: f64| 450.0 * t - 172.0 * t * t;
        let track = Keyframes::fit(&sampled(512, height), 0.04);
        assert_eq!(track.keys().len(), 3);
        assert!(sampled(1000, height).iter().all(|&(t, value)| (track.at(t) - value).abs() < 0.01));
    }

    #[test]
    fn corners_between_long_straights_are_kept() {
        let track = Keyframes::fit(&[(0.0, 0.0), (1.0, 100.0), (1.5, 20.0), (3.0, 20.0)], 0.1);
        assert_eq!([0.5, 1.0, 1.25, 2.0].map(|t| track.at(t)), [50.0, 100.0, 60.0, 20.0]);
    }

    #[test]
    fn noise_is_simplified_and_the_track_says_by_how_much() {
        let noisy = sampled(20_000, |t| 100.0 * t + 2.0 * (t * t * 1e7).sin());
        let track = Keyframes::fit(&noisy, 0.1);
        assert!(track.keys().len() <= 401 && track.tolerance() > 1.0);
        assert!(noisy.iter().all(|&(t, value)| (track.at(t) - value).abs() <= 1.25 * track.tolerance()));
    }
}
