//! A path sampled densely enough to be drawn, and the shapes and tracks that are made from one.

use std::collections::VecDeque;

use glam::DVec3;
use kurbo::{BezPath, PathEl, Point, Rect};

use crate::motion::{Chord, Path};
use crate::scene::{Keyframes, Node, Shape, fit_path};

/// The work of sampling, in evaluations of a parabola: for all of a view's paths, and for one. The
/// least is enough for any shot, and past the most a path is noise on the page.
const WHOLE_BUDGET: usize = 2_000_000;
const PATH_BUDGET: (usize, usize) = (2000, 150_000);

#[derive(Clone, Copy)]
pub(super) struct Sampler {
    budget: usize,
}

impl Sampler {
    /// For one of `paths` that share the work.
    pub fn among(paths: usize) -> Self {
        Self { budget: (WHOLE_BUDGET / paths.max(1)).clamp(PATH_BUDGET.0, PATH_BUDGET.1) }
    }

    /// Samples of `path`, with straight lines between them within `tolerance` of it, and the tolerance
    /// that was reached. They skip any time when it has no value.
    pub fn sample(self, path: &dyn Path, from: f64, to: f64, tolerance: f64) -> (Vec<(f64, DVec3)>, f64) {
        let mut samples = vec![(from, path.position(from))];
        let (mut open, mut reached) =
            (VecDeque::from_iter((to > from).then(|| Chord::of(path, from, to))), tolerance);
        // Breadth first, so that a spent budget leaves the whole path equally fine.
        while let Some(chord) = open.pop_front() {
            let defined = [chord.start, chord.end].map(|end| end.is_finite());
            let position_error =
                if defined == [true; 2] { path.bend(&chord).position_error } else { f64::INFINITY };
            let is_spent = (samples.len() + open.len()) * path.cost() > self.budget;
            if position_error <= tolerance
                || is_spent
                || defined == [false; 2]
                || chord.duration() < 1e-7 * (to - from)
            {
                reached = if is_spent { reached.max(position_error) } else { reached };
                samples.push((chord.to, chord.end));
            } else {
                open.extend(chord.halves(path));
            }
        }
        samples.retain(|(_, point)| point.is_finite());
        samples.sort_by(|a, b| a.0.total_cmp(&b.0));
        (samples, reached)
    }

    /// Enough points of `path` to frame it by.
    pub fn outline(self, path: &dyn Path, from: f64, to: f64) -> Vec<DVec3> {
        let even = (0..=8)
            .map(|step| path.position(from + (to - from) * f64::from(step) / 8.0))
            .filter(|point| point.is_finite());
        let size = even.map(|point| point.distance(path.position(from))).fold(0.0, f64::max);
        let tolerance = (2e-3 * size).max(1e-9 * path.position(from).length());
        self.sample(path, from, to, tolerance).0.into_iter().map(|(_, point)| point).collect()
    }
}

/// Points on the page, by the figure's time. Never empty.
pub(super) struct Trace {
    samples: Vec<(f64, Point)>,
    /// How far a marker may be from them, in pixels.
    tolerance: f64,
}

impl Trace {
    /// The tolerances, in pixels, of the samples and of the tracks fitted to them. With the rounding
    /// of the file they keep a marker within 0.1 px on a parabola, and 0.3 px on any other path.
    pub const PARABOLA: (f64, f64) = (0.005, 0.03);
    pub const OTHER: (f64, f64) = (0.02, 0.099);

    pub fn new(mut samples: Vec<(f64, Point)>, tolerance: f64) -> Self {
        // Far outside a chosen range, a point only needs to stay far outside.
        const FAR: f64 = 1e7;
        for (_, point) in &mut samples {
            *point = Point::new(point.x.clamp(-FAR, FAR), point.y.clamp(-FAR, FAR));
        }
        if samples.is_empty() {
            samples.push((0.0, Point::new(-FAR, -FAR)));
        }
        Self { samples, tolerance }
    }

    /// A curve with no times of its own.
    pub fn through(points: impl IntoIterator<Item = Point>) -> Self {
        Self::new((0..).map(f64::from).zip(points).collect(), Self::OTHER.1)
    }

    pub fn points(&self) -> impl DoubleEndedIterator<Item = Point> + '_ {
        self.samples.iter().map(|(_, point)| *point)
    }

    pub fn last(&self) -> Point {
        self.samples[self.samples.len() - 1].1
    }

    /// Whether it goes far enough to be seen as a line.
    pub fn is_visible(&self) -> bool {
        extent(self.points()).size().max_side() > 1.0
    }

    /// The point after a share of its time.
    pub fn part_way(&self, share: f64) -> Point {
        let (from, to) = (self.samples[0].0, self.samples[self.samples.len() - 1].0);
        let t = from + share * (to - from);
        let next = self.samples.partition_point(|(time, _)| *time <= t);
        match (self.samples.get(next.wrapping_sub(1)), self.samples.get(next)) {
            (Some((since, a)), Some((until, b))) => a.lerp(*b, (t - since) / (until - since)),
            _ => self.samples[next.saturating_sub(1)].1,
        }
    }

    /// The share of its time at which it is highest, if that is well inside it, or else the middle.
    pub fn summit(&self) -> f64 {
        let shares = (0..=20).map(|step| f64::from(step) / 20.0);
        let highest = shares.min_by(|a, b| self.part_way(*a).y.total_cmp(&self.part_way(*b).y));
        highest.filter(|share| (0.2..=0.8).contains(share)).unwrap_or(0.55)
    }

    pub fn path(&self) -> BezPath {
        fit_path(&self.samples, self.tolerance.max(0.2))
    }

    /// For a marker to follow.
    pub fn tracks(&self) -> [Keyframes; 2] {
        let along =
            |of: fn(&Point) -> f64| self.samples.iter().map(|(t, point)| (*t, of(point))).collect::<Vec<_>>();
        [along(|point| point.x), along(|point| point.y)].map(|values| Keyframes::fit(&values, self.tolerance))
    }

    /// A line that draws itself. Its tip is under a marker, so it can be a pixel out.
    pub fn trail(&self) -> Node {
        use kurbo::Shape as _;
        let (path, mut travelled) = (self.path(), vec![0.0]);
        for pair in self.samples.windows(2) {
            travelled.push(travelled[travelled.len() - 1] + pair[0].1.distance(pair[1].1));
        }
        // The fitted path is the shorter for any noise that it leaves out.
        let (length, total) =
            (path.perimeter(0.01).ceil(), travelled[travelled.len() - 1].max(f64::MIN_POSITIVE));
        let hidden: Vec<(f64, f64)> = self
            .samples
            .iter()
            .zip(travelled)
            .map(|((t, _), gone)| (*t, length * (1.0 - gone / total)))
            .collect();
        Node::new(Shape::Trail { path, length, hidden: Keyframes::fit(&hidden, 1.0) })
    }
}

/// The box around some points.
pub(super) fn extent(points: impl IntoIterator<Item = Point>) -> Rect {
    points
        .into_iter()
        .map(|point| Rect::from_points(point, point))
        .reduce(|a, b| a.union(b))
        .unwrap_or_default()
}

/// The area between two curves that run the same way.
pub(super) fn between(first: &BezPath, second: &BezPath) -> BezPath {
    let back = second.reverse_subpaths();
    let joined =
        back.iter().map(|verb| if let PathEl::MoveTo(point) = verb { PathEl::LineTo(point) } else { verb });
    first.iter().chain(joined).collect()
}
