//! Samples a path as finely as is asked, within a bound on work.

use std::collections::VecDeque;

use glam::DVec3;

use super::timing::Timed;
use crate::motion::{Chord, Path};

/// The work of sampling all of a view's paths, in evaluations of a parabola.
const WHOLE_BUDGET: usize = 2_000_000;
/// One path may always take this much, which is enough for any shot.
const LEAST_BUDGET: usize = 2000;
/// A path that needs more than this is noise on the page.
const GREATEST_BUDGET: usize = 150_000;
/// A chord this share of the whole duration is not halved again, so that a jump ends the halving.
const SHORTEST_CHORD: f64 = 1e-7;
/// An outline is within this share of its path's size, which is a pixel or so of a frame that fits it.
const OUTLINE_TOLERANCE: f64 = 2e-3;
/// A flat path may be stretched, so its outline is also within this share of its thinnest side.
const THIN_SIDE_TOLERANCE: f64 = 2e-2;
/// No stretch could show a side that is under this share of the size.
const THINNEST_SIDE: f64 = 1e-6;
/// Far from the origin, rounding hides detail below this share of the distance.
const RESOLUTION: f64 = 1e-9;
/// A path's size is estimated from this many even steps.
const SIZE_STEPS: u32 = 8;

#[derive(Clone, Copy)]
pub(crate) struct Sampler {
    budget: usize,
}

pub(crate) struct Samples {
    /// In order of the path's own time. They skip any time when it has no value.
    pub points: Vec<Timed<DVec3>>,
    /// How far the path can be from straight lines between them.
    pub tolerance: f64,
}

impl Sampler {
    /// The sampler for one of `paths` that share the work.
    pub fn among(paths: usize) -> Self {
        Self { budget: (WHOLE_BUDGET / paths.max(1)).clamp(LEAST_BUDGET, GREATEST_BUDGET) }
    }

    /// Samples that are within `tolerance` of the path, unless the budget runs out first.
    pub fn sample(self, path: &dyn Path, from: f64, to: f64, tolerance: f64) -> Samples {
        if let Some(points) = self.along_parabola(path, from, to, tolerance) {
            return Samples { points, tolerance };
        }
        let mut points = vec![Timed::new(from, path.position(from))];
        let mut reached = tolerance;
        // Halving breadth first means that a spent budget leaves the whole path equally fine.
        let mut open = VecDeque::new();
        if to > from {
            open.push_back(Chord::of(path, from, to));
        }
        while let Some(chord) = open.pop_front() {
            let has_both_ends = chord.start.is_finite() && chord.end.is_finite();
            let has_no_end = !chord.start.is_finite() && !chord.end.is_finite();
            let error = if has_both_ends { path.bend(&chord).position_error } else { f64::INFINITY };
            let is_spent = (points.len() + open.len()) * path.cost() > self.budget;
            if is_spent {
                reached = reached.max(error);
            }
            if error <= tolerance || is_spent || has_no_end || chord.duration() < SHORTEST_CHORD * (to - from)
            {
                points.push(Timed::new(chord.to, chord.end));
            } else {
                open.extend(chord.halves(path));
            }
        }
        points.retain(|point| point.value.is_finite());
        points.sort_by(|a, b| a.t.total_cmp(&b.t));
        Samples { points, tolerance: reached }
    }

    /// A parabola bends alike all along, so its chords would all be halved equally often. Each halving quarters the error.
    fn along_parabola(
        self,
        path: &dyn Path,
        from: f64,
        to: f64,
        tolerance: f64,
    ) -> Option<Vec<Timed<DVec3>>> {
        let parabola = path.as_parabola()?;
        let whole = Chord::of(&parabola, from, to);
        let halvings = (parabola.bend(&whole).position_error / tolerance).sqrt().log2().ceil().max(0.0);
        let steps = halvings.exp2();
        let is_plain = to > from && whole.start.is_finite() && whole.end.is_finite();
        let point = |step: u32| {
            let t = if f64::from(step) < steps { from + (to - from) * f64::from(step) / steps } else { to };
            Timed::new(t, parabola.position(t))
        };
        (is_plain && steps < self.budget as f64).then(|| (0..steps as u32 + 1).map(point).collect())
    }

    /// Enough points of a path to frame it by.
    pub fn outline(self, path: &dyn Path, from: f64, to: f64) -> Vec<DVec3> {
        let start = path.position(from);
        let times = (0..=SIZE_STEPS).map(|step| from + (to - from) * f64::from(step) / f64::from(SIZE_STEPS));
        let even = times.map(|t| path.position(t)).filter(|point| point.is_finite());
        let reach = even.fold(DVec3::ZERO, |most, point| most.max((point - start).abs()));
        let size = reach.length();
        let sides = reach.to_array().into_iter().filter(|&side| side > THINNEST_SIDE * size);
        let tolerance = (OUTLINE_TOLERANCE * size)
            .min(THIN_SIDE_TOLERANCE * sides.fold(size, f64::min))
            .max(RESOLUTION * start.length());
        self.sample(path, from, to, tolerance).points.into_iter().map(|point| point.value).collect()
    }
}
