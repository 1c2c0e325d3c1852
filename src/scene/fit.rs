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
    if run.is_steady(tolerance) {
        return Some(PathSeg::Line(Line::new(run.first().point, run.last().point)));
    }
    let cubic = run.cubic();
    // This control point gives a quadratic the same midpoint as the cubic.
    let control =
        (3.0 * (cubic.p1.to_vec2() + cubic.p2.to_vec2()) - cubic.p0.to_vec2() - cubic.p3.to_vec2()) / 4.0;
    let quadratic = QuadBez::new(cubic.p0, control.to_point(), cubic.p3);
    if run.is_followed_by(|share| quadratic.eval(share), tolerance) {
        return Some(PathSeg::Quad(quadratic));
    }
    run.is_followed_by(|share| cubic.eval(share), tolerance).then_some(PathSeg::Cubic(cubic))
}

/// The control points of exactly `pieces` cubics along a function of 0 to 1, where each ends at the next one's start.
/// The frames of a morph must all have as many.
pub(crate) fn smooth_controls(pieces: usize, point_at: impl Fn(f64) -> Point) -> Vec<Point> {
    let mut controls = Vec::with_capacity(3 * pieces + 1);
    let mut start = point_at(0.0);
    controls.push(start);
    for piece in 0..pieces {
        let at = |share: f64| point_at((piece as f64 + share) / pieces as f64);
        let cubic = cubic_through([start, at(1.0 / 3.0), at(2.0 / 3.0), at(1.0)]);
        controls.extend([cubic.p1, cubic.p2, cubic.p3]);
        start = cubic.p3;
    }
    controls
}

/// The cubic that has these values at 0, ⅓, ⅔ and 1.
fn cubic_through(points: [Point; 4]) -> CubicBez {
    let [start, one_third, two_thirds, end] = points.map(Point::to_vec2);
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
    if samples.len() < 2 {
        return Cover { pieces: Vec::new(), tolerance };
    }
    let visible_pieces = (MOST_PIECES_PER_SECOND * Run(samples).duration()) as usize;
    let most_pieces = visible_pieces.clamp(PIECES_ALWAYS_ALLOWED, MOST_PIECES);
    loop {
        let fitted = longest_runs(samples, |run| fit_piece(Run(run), tolerance));
        let pieces: Vec<Piece> = fitted.take(most_pieces + 1).collect();
        if pieces.len() <= most_pieces || !tolerance.is_finite() {
            return Cover { pieces, tolerance };
        }
        tolerance *= 2.0;
    }
}

/// What `fit` makes of each of the runs that the items are cut into. A run starts with the item that ends the one
/// before, and would not fit with one more. It has two items at least, so any two must fit.
pub(crate) fn longest_runs<'a, T, Piece>(
    mut items: &'a [T],
    fit: impl Fn(&'a [T]) -> Option<Piece>,
) -> impl Iterator<Item = Piece> {
    // Neighbouring runs are much alike, so each search starts at the last one's length.
    let mut guess = items.len();
    std::iter::from_fn(move || {
        let mut piece = None;
        let mut longest_fit = 1;
        let mut shortest_failure = items.len() + 1;
        let mut length = guess.min(items.len());
        while longest_fit + 1 < shortest_failure {
            match fit(&items[..length]) {
                Some(fitted) => {
                    piece = Some(fitted);
                    longest_fit = length;
                }
                None => shortest_failure = length,
            }
            let has_failed = shortest_failure <= items.len();
            length = if has_failed {
                longest_fit.midpoint(shortest_failure)
            } else {
                (2 * length).min(items.len())
            };
        }
        items = items.get(longest_fit - 1..)?;
        guess = longest_fit.max(2);
        piece
    })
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
        cubic_through([
            self.first().point,
            self.point_at(1.0 / 3.0),
            self.point_at(2.0 / 3.0),
            self.last().point,
        ])
    }

    /// Whether steady motion from its first sample to its last stays within `tolerance` of the run.
    pub fn is_steady(self, tolerance: f64) -> bool {
        let Sample { t: start, point: from } = self.first();
        let velocity = (self.last().point - from) / self.duration();
        let is_near = |sample: &Sample| {
            (from + velocity * (sample.t - start)).distance_squared(sample.point) <= tolerance * tolerance
        };
        self.0[1..self.0.len() - 1].iter().all(is_near)
    }

    /// Whether a function stays within `tolerance` of the run. It is given the share of the run's time that has passed.
    pub fn is_followed_by(self, point_at: impl Fn(f64) -> Point, tolerance: f64) -> bool {
        /// A long straight stretch has no samples, so it is checked at steps of no more than this share of the run.
        /// It is no simple fraction, so that rounding cannot change how many steps lie between evenly spaced samples.
        const LONGEST_STEP: f64 = 0.0617;
        let start = self.first().t;
        let rate = self.duration().recip();
        let is_near =
            |share: f64, point: Point| point_at(share).distance_squared(point) <= tolerance * tolerance;
        let follows_stretch = |pair: &[Sample]| {
            let from = (pair[0].t - start) * rate;
            let length = (pair[1].t - pair[0].t) * rate;
            let steps = (length / LONGEST_STEP) as u32 + 1;
            let mut between = (1..steps).map(|step| f64::from(step) / f64::from(steps));
            between.all(|part| is_near(from + part * length, pair[0].point.lerp(pair[1].point, part)))
        };
        self.0[1..].iter().all(|sample| is_near((sample.t - start) * rate, sample.point))
            && self
                .0
                .windows(2)
                .filter(|pair| (pair[1].t - pair[0].t) * rate > LONGEST_STEP)
                .all(follows_stretch)
    }

    /// The point after this share of the run's duration.
    fn point_at(self, share: f64) -> Point {
        let t = self.first().t + share * self.duration();
        let next = self.0.partition_point(|sample| sample.t < t).clamp(1, self.0.len() - 1);
        let before = self.0[next - 1];
        let after = self.0[next];
        if after.t > before.t {
            before.point.lerp(after.point, (t - before.t) / (after.t - before.t))
        } else {
            after.point
        }
    }
}

/// Moves each sample at which x turns to the vertex of the parabola through it and its neighbours, so that two pieces
/// can meet at the very top of an arc.
pub(super) fn move_to_turning_points(samples: &mut [Sample], tolerance: f64) {
    for index in 1..samples.len().saturating_sub(1) {
        let [previous, own, next] = [samples[index - 1], samples[index], samples[index + 1]];
        let rise_before = own.point.x - previous.point.x;
        let rise_after = next.point.x - own.point.x;
        if rise_before * rise_after > 0.0 {
            continue;
        }
        let slope_before = rise_before / (own.t - previous.t);
        let slope_after = rise_after / (next.t - own.t);

        // The parabola has `slope_before` halfway between the first two times, and `bend` is its
        // coefficient of t².
        let bend = (slope_after - slope_before) / (next.t - previous.t);
        let vertex_t = previous.t.midpoint(own.t) - slope_before / (2.0 * bend);
        // It strays from the line between the neighbours by a quarter of this. At a corner that is more
        // than the tolerance, and the vertex is no point of the path.
        let is_smooth = (bend * (next.t - previous.t).powi(2)).abs() <= 4.0 * tolerance;
        if is_smooth && previous.t < vertex_t && vertex_t < next.t {
            samples[index].t = vertex_t;
            samples[index].point.x -= bend * (own.t - vertex_t).powi(2);
        }
    }
}
