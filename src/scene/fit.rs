//! Fits few curves through many samples.
//!
//! Samples are in order of time, and so dense that straight lines between them count as the truth. Each
//! piece is the cubic in time through four evenly spaced points of a run of samples, so a parabola is
//! fitted exactly.

use kurbo::{BezPath, CubicBez, Line, ParamCurve, PathSeg, Point, QuadBez};

/// A path that needs more pieces than this for each second is noise, whose detail cannot be seen.
const MOST_PIECES_PER_SECOND: f64 = 60.0;
/// This many pieces cost little, so even a brief path may have them.
const PIECES_ALWAYS_ALLOWED: usize = 400;
/// This bounds the size of one path in the output, however long it lasts.
const MOST_PIECES: usize = 4000;

/// The line that these times and points draw, to within `tolerance`.
pub(crate) fn fit_path(samples: &[(f64, Point)], tolerance: f64) -> BezPath {
    let samples: Vec<Sample> = samples.iter().map(|&(t, point)| Sample { t, point }).collect();
    let mut path = BezPath::new();
    if let Some(first) = samples.first() {
        path.move_to(first.point);
    }
    for segment in cover(&samples, tolerance, simplest_segment).pieces {
        path.push(segment.as_path_el());
    }
    path
}

/// The line, quadratic or cubic that follows a run, in that order of preference.
fn simplest_segment(run: Run<'_>, tolerance: f64) -> Option<PathSeg> {
    let cubic = run.cubic();
    // This control point gives a quadratic the same midpoint as the cubic.
    let control =
        (3.0 * (cubic.p1.to_vec2() + cubic.p2.to_vec2()) - cubic.p0.to_vec2() - cubic.p3.to_vec2()) / 4.0;
    let candidates = [
        PathSeg::Line(Line::new(cubic.p0, cubic.p3)),
        PathSeg::Quad(QuadBez::new(cubic.p0, control.to_point(), cubic.p3)),
        PathSeg::Cubic(cubic),
    ];
    let start = run.first().t;
    let duration = run.duration();
    candidates
        .into_iter()
        .find(|segment| run.is_followed_by(|t| segment.eval((t - start) / duration), tolerance))
}

/// Exactly `pieces` cubics along a function of 0 to 1. The frames of a morph must all have as many.
pub(crate) fn smooth_path(pieces: usize, point_at: impl Fn(f64) -> Point) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(point_at(0.0));
    for piece in 0..pieces {
        let cubic = cubic_through(|share| point_at((piece as f64 + share) / pieces as f64));
        path.curve_to(cubic.p1, cubic.p2, cubic.p3);
    }
    path
}

/// The cubic that has a function's values at 0, ⅓, ⅔ and 1.
fn cubic_through(point_at: impl Fn(f64) -> Point) -> CubicBez {
    let start = point_at(0.0).to_vec2();
    let one_third = point_at(1.0 / 3.0).to_vec2();
    let two_thirds = point_at(2.0 / 3.0).to_vec2();
    let end = point_at(1.0).to_vec2();
    // These solve the Bézier formula at ⅓ and ⅔ for its two inner control points.
    let first_control = (18.0 * one_third - 9.0 * two_thirds - 5.0 * start + 2.0 * end) / 6.0;
    let second_control = (18.0 * two_thirds - 9.0 * one_third - 5.0 * end + 2.0 * start) / 6.0;
    CubicBez::new(start.to_point(), first_control.to_point(), second_control.to_point(), end.to_point())
}

/// Pieces that together follow some samples.
pub(super) struct Cover<Piece> {
    pub pieces: Vec<Piece>,
    /// How closely the pieces follow: the tolerance that was asked for, doubled until they were few enough.
    pub tolerance: f64,
}

/// Covers the samples with the longest runs for which `fit_piece` finds a piece within a tolerance. It must
/// find one for any run of two samples.
pub(super) fn cover<Piece>(
    samples: &[Sample],
    mut tolerance: f64,
    fit_piece: impl Fn(Run<'_>, f64) -> Option<Piece>,
) -> Cover<Piece> {
    let mut pieces = Vec::new();
    if samples.len() < 2 {
        return Cover { pieces, tolerance };
    }
    let visible_pieces = (MOST_PIECES_PER_SECOND * Run(samples).duration()) as usize;
    let most_pieces = visible_pieces.clamp(PIECES_ALWAYS_ALLOWED, MOST_PIECES);
    let mut uncovered = samples;
    while uncovered.len() > 1 {
        if pieces.len() == most_pieces && tolerance.is_finite() {
            pieces.clear();
            uncovered = samples;
            tolerance *= 2.0;
        }
        let length =
            longest_run(uncovered.len(), |length| fit_piece(Run(&uncovered[..length]), tolerance).is_some());
        pieces.extend(fit_piece(Run(&uncovered[..length]), tolerance));
        // The next run starts at the sample where this one ends.
        uncovered = &uncovered[length - 1..];
    }
    Cover { pieces, tolerance }
}

/// The length of a run from the first of `count` samples that fits, where one more sample would not. The length is
/// doubled until a run fails, and then found by bisection.
pub(crate) fn longest_run(count: usize, fits: impl Fn(usize) -> bool) -> usize {
    let mut longest_fit = 2;
    let mut shortest_failure = count + 1;
    while longest_fit + 1 < shortest_failure {
        let has_failed = shortest_failure <= count;
        let length =
            if has_failed { longest_fit.midpoint(shortest_failure) } else { (2 * longest_fit).min(count) };
        if fits(length) {
            longest_fit = length;
        } else {
            shortest_failure = length;
        }
    }
    longest_fit
}

/// Where something is at one time.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub t: f64,
    pub point: Point,
}

/// Two or more consecutive samples.
#[derive(Clone, Copy)]
pub(super) struct Run<'a>(&'a [Sample]);

impl Run<'_> {
    pub fn first(self) -> Sample {
        self.0[0]
    }

    pub fn last(self) -> Sample {
        self.0[self.0.len() - 1]
    }

    fn duration(self) -> f64 {
        self.last().t - self.first().t
    }

    /// The cubic in time from the first sample to the last, through the points at ⅓ and ⅔ of the duration.
    pub fn cubic(self) -> CubicBez {
        // Interpolation would round the ends, and neighbouring pieces must meet exactly.
        CubicBez {
            p0: self.first().point,
            p3: self.last().point,
            ..cubic_through(|share| self.point_at(share))
        }
    }

    /// Whether a function of time stays within `tolerance` of the run. Any function follows two samples.
    pub fn is_followed_by(self, point_at: impl Fn(f64) -> Point, tolerance: f64) -> bool {
        /// A long straight stretch has no samples, so the run is also checked at this many even steps.
        const EVEN_STEPS: u32 = 16;
        if self.0.len() == 2 {
            return true;
        }
        let is_near =
            |sample: Sample| point_at(sample.t).distance_squared(sample.point) <= tolerance * tolerance;
        if !self.0.iter().copied().all(is_near) {
            return false;
        }
        let mut next = 1;
        (1..EVEN_STEPS).all(|step| {
            let t = self.time_at(f64::from(step) / f64::from(EVEN_STEPS));
            while next + 1 < self.0.len() && self.0[next].t < t {
                next += 1;
            }
            is_near(Sample { t, point: self.point_before(next, t) })
        })
    }

    /// The time after this share of the run's duration.
    fn time_at(self, share: f64) -> f64 {
        self.first().t + share * self.duration()
    }

    fn point_at(self, share: f64) -> Point {
        let t = self.time_at(share);
        self.point_before(self.0.partition_point(|sample| sample.t < t).clamp(1, self.0.len() - 1), t)
    }

    /// The point at a time on the way to the sample at `next`.
    fn point_before(self, next: usize, t: f64) -> Point {
        let before = self.0[next - 1];
        let after = self.0[next];
        if after.t > before.t {
            before.point.lerp(after.point, (t - before.t) / (after.t - before.t))
        } else {
            after.point
        }
    }
}

/// Moves each time and value at which the value turns to the vertex of the parabola through it and its
/// neighbours, so that two pieces can meet at the very top of an arc.
pub(super) fn with_turning_points(samples: &[(f64, f64)], tolerance: f64) -> Vec<(f64, f64)> {
    let mut moved = samples.to_vec();
    for index in 1..samples.len().saturating_sub(1) {
        let (previous_t, previous_value) = moved[index - 1];
        let (t, value) = samples[index];
        let (next_t, next_value) = samples[index + 1];
        let slope_before = (value - previous_value) / (t - previous_t);
        let slope_after = (next_value - value) / (next_t - t);
        let turns = slope_before * slope_after <= 0.0;

        // The parabola has `slope_before` halfway between the first two times, and `bend` is its
        // coefficient of t².
        let bend = (slope_after - slope_before) / (next_t - previous_t);
        let vertex_t = previous_t.midpoint(t) - slope_before / (2.0 * bend);
        // It strays from the line between the neighbours by a quarter of this. At a corner that is more
        // than the tolerance, and the vertex is no point of the path.
        let is_smooth = (bend * (next_t - previous_t).powi(2)).abs() <= 4.0 * tolerance;
        if turns && is_smooth && previous_t < vertex_t && vertex_t < next_t {
            moved[index] = (vertex_t, value - bend * (t - vertex_t).powi(2));
        }
    }
    moved
}
