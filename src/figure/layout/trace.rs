//! A curve on the page, and the paths and keyframes that are fitted to it.

use std::cell::OnceCell;

use glam::DVec3;
use kurbo::{BezPath, PathEl, Point, Rect, Shape as _};

use super::plane::{FAR, bounding_box, no_further_than_far};
use crate::figure::marks::Timed;
use crate::geometry::Block;
use crate::scene::{Keyframes, Node, Shape, fit_path};

/// How many pixels a line may be from its samples, or anything but a marker from its keyframes.
pub(super) const LINE_TOLERANCE: f64 = 0.2;
/// Nothing smaller than this can be seen.
pub(super) const ONE_PIXEL: f64 = 1.0;
/// A trail's tip is under a marker, so it can be a pixel out.
const TIP_TOLERANCE: f64 = 1.0;
const NOWHERE: Point = Point::new(-FAR, -FAR);

/// Points on the page, in order of time. There is at least one.
pub(super) struct Trace {
    samples: Vec<Timed<Point>>,
    /// How far a marker may be from them, in pixels.
    tolerance: f64,
    // Fitting is most of the work of drawing, and several marks often share a curve.
    path: OnceCell<BezPath>,
    keyframes: OnceCell<[Keyframes; 2]>,
}

impl Trace {
    pub fn new(mut samples: Vec<Timed<Point>>, tolerance: f64) -> Self {
        for sample in &mut samples {
            sample.value = no_further_than_far(sample.value);
        }
        if samples.is_empty() {
            samples.push(Timed::new(0.0, NOWHERE));
        }
        Self { samples, tolerance, path: OnceCell::new(), keyframes: OnceCell::new() }
    }

    /// A line that has no times of its own.
    pub fn through(points: impl IntoIterator<Item = Point>) -> Self {
        let samples = points.into_iter().enumerate().map(|(index, point)| Timed::new(index as f64, point));
        Self::new(samples.collect(), LINE_TOLERANCE)
    }

    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> + '_ {
        self.samples.iter().map(|sample| sample.value)
    }

    pub fn samples(&self) -> &[Timed<Point>] {
        &self.samples
    }

    pub fn first(&self) -> Point {
        self.samples[0].value
    }

    pub fn last(&self) -> Point {
        self.samples[self.samples.len() - 1].value
    }

    /// Whether it has any place on the page.
    pub fn exists(&self) -> bool {
        self.first() != NOWHERE
    }

    /// Whether it goes far enough to be seen as a line.
    pub fn is_visible(&self) -> bool {
        bounding_box(self.points()).size().max_side() > ONE_PIXEL
    }

    /// The point after a share of its time.
    pub fn part_way(&self, share: f64) -> Point {
        let start = self.samples[0].t;
        self.at(start + share * (self.samples[self.samples.len() - 1].t - start))
    }

    /// The point at a time. It waits at its ends.
    pub fn at(&self, t: f64) -> Point {
        let passed = self.samples.partition_point(|sample| sample.t <= t);
        if passed == 0 {
            return self.first();
        }
        let before = self.samples[passed - 1];
        match self.samples.get(passed) {
            Some(after) => before.value.lerp(after.value, (t - before.t) / (after.t - before.t)),
            None => before.value,
        }
    }

    pub fn path(&self) -> &BezPath {
        self.path.get_or_init(|| {
            let samples: Vec<_> = self.samples.iter().map(|sample| (sample.t, sample.value)).collect();
            fit_path(&samples, self.tolerance.max(LINE_TOLERANCE))
        })
    }

    /// The x and y of something that follows it.
    pub fn keyframes(&self) -> [Keyframes; 2] {
        let fit = |coordinate: fn(Point) -> f64| {
            let values: Vec<_> =
                self.samples.iter().map(|sample| (sample.t, coordinate(sample.value))).collect();
            Keyframes::fit(&values, self.tolerance)
        };
        self.keyframes.get_or_init(|| [fit(|point| point.x), fit(|point| point.y)]).clone()
    }

    /// A line that draws itself.
    pub fn trail(&self) -> Node {
        const LENGTH_ACCURACY: f64 = 0.01;
        let mut travelled = vec![0.0];
        let mut total = 0.0;
        for pair in self.samples.windows(2) {
            total += pair[0].value.distance(pair[1].value);
            travelled.push(total);
        }
        // The fitted path is shorter than the samples by any noise that it leaves out, so shares are used.
        let length = self.path().perimeter(LENGTH_ACCURACY).ceil();
        let hidden_after = |distance: f64| length * (1.0 - distance / total.max(f64::MIN_POSITIVE));
        let hidden: Vec<_> = self
            .samples
            .iter()
            .zip(travelled)
            .map(|(sample, distance)| (sample.t, hidden_after(distance)))
            .collect();
        Node::new(Shape::Trail {
            path: self.path().clone(),
            length,
            hidden: Keyframes::fit(&hidden, TIP_TOLERANCE),
        })
    }
}

/// The samples from when they first enter `area` until they last leave it.
pub(super) fn cropped(samples: &[Timed<Point>], area: Rect) -> Vec<Timed<Point>> {
    let flat = |point: Point| DVec3::new(point.x, point.y, 0.0);
    let block = Block { min: flat(area.origin()), max: flat(Point::new(area.x1, area.y1)) };
    // The part of the straight line from one sample to the next that is inside.
    let inside = |index: usize| {
        let from = samples[index];
        let to = samples.get(index + 1).copied().unwrap_or(from);
        let [enters, leaves] =
            block.crossing(flat(from.value), flat(to.value) - flat(from.value), DVec3::ZERO)?;
        let at = |share: f64| Timed::new(from.t + share * (to.t - from.t), from.value.lerp(to.value, share));
        if enters <= 1.0 && leaves >= 0.0 {
            Some((index, [at(enters.max(0.0)), at(leaves.min(1.0))]))
        } else {
            None
        }
    };
    let lines = if samples.len() > 1 { samples.len() - 1 } else { samples.len() };
    let mut crossings = (0..lines).filter_map(inside);
    let Some((first, [entry, exit])) = crossings.next() else { return Vec::new() };
    let (last, [_, exit]) = crossings.next_back().unwrap_or((first, [entry, exit]));
    [entry].into_iter().chain(samples[first + 1..last + 1].iter().copied()).chain([exit]).collect()
}

/// The area between two paths that run the same way.
pub(super) fn between(first: &BezPath, second: &BezPath) -> BezPath {
    let joined = |verb| if let PathEl::MoveTo(point) = verb { PathEl::LineTo(point) } else { verb };
    first.iter().chain(second.reverse_subpaths().iter().map(joined)).collect()
}
