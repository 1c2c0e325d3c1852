//! Samples curves as finely as a plot's scale calls for, and each only once.

use std::collections::HashMap;
use std::rc::Rc;

use glam::DVec3;

use crate::figure::layout::floor::Floor;
use crate::figure::layout::plot::{Edge, Plot};
use crate::figure::layout::trace::{LINE_TOLERANCE, Trace, cropped};
use crate::figure::marks::{Curve, PathPart, Source, Timed};

/// In pixels, how far samples may be from a path, and keyframes from the samples.
struct Tolerances {
    samples: f64,
    keyframes: f64,
}

/// With the rounding of the file, these keep a marker within 0.1 px of a parabola and 0.3 px of any other path.
const ON_A_PARABOLA: Tolerances = Tolerances { samples: 0.005, keyframes: 0.03 };
const ON_ANY_PATH: Tolerances = Tolerances { samples: 0.02, keyframes: 0.099 };
/// How far samples may be from a path that nothing follows.
const LINE_SAMPLES: f64 = 0.1;
/// Fitting allows 60 pieces for each second, so at this rate a graph may have a piece for each pixel.
const PIXELS_A_SECOND: f64 = 60.0;

pub(super) struct Tracer<'a> {
    plot: &'a Plot,
    floor: Option<Floor>,
    /// By the curve's identity.
    traced: HashMap<usize, Traced>,
}

struct Traced {
    in_place: Rc<Trace>,
    /// Only where there is a floor.
    on_floor: Option<Rc<Trace>>,
}

/// A curve's points by the figure's time, and the tolerance in pixels to which they can be fitted.
struct Sampled {
    points: Vec<Timed<DVec3>>,
    tolerance: f64,
}

impl<'a> Tracer<'a> {
    pub fn new(plot: &'a Plot, floor: Option<Floor>) -> Self {
        Self { plot, floor, traced: HashMap::new() }
    }

    pub fn trace(&mut self, curve: &Curve) -> Rc<Trace> {
        let traced =
            self.traced.entry(curve.identity()).or_insert_with(|| trace(self.plot, self.floor, curve));
        match &traced.on_floor {
            Some(on_floor) if curve.is_on_floor => Rc::clone(on_floor),
            _ => Rc::clone(&traced.in_place),
        }
    }
}

fn trace(plot: &Plot, floor: Option<Floor>, curve: &Curve) -> Traced {
    let sampled = sample(plot, curve.source());
    let on_page = |place: &dyn Fn(DVec3) -> DVec3, tolerance: f64| {
        let points =
            sampled.points.iter().map(|point| Timed::new(point.t, plot.transform.point(place(point.value))));
        let mut points: Vec<_> = points.collect();
        if plot.edge == Edge::Window {
            // What waits at the edge of this must not be seen, and no disc in a close-up is larger than that.
            let margin = plot.area.height();
            points = cropped(&points, plot.area.inflate(margin, margin));
        }
        Rc::new(Trace::new(points, tolerance))
    };
    Traced {
        in_place: on_page(&|point| point, sampled.tolerance),
        on_floor: floor
            .map(|floor| on_page(&|point| floor.under(point), sampled.tolerance.max(LINE_TOLERANCE))),
    }
}

fn sample(plot: &Plot, source: &Source) -> Sampled {
    let scale = plot.transform.finest_scale();
    let sample = |part: &PathPart, pixels: f64| {
        part.sampler.sample(part.motion.path(), 0.0, part.duration, pixels / scale)
    };
    let as_line = |points| Sampled { points, tolerance: LINE_TOLERANCE };
    let retimed = |part: &PathPart, time: &dyn Fn(&Timed<DVec3>) -> f64| {
        as_line(
            sample(part, LINE_SAMPLES)
                .points
                .iter()
                .map(|point| Timed::new(time(point), point.value))
                .collect(),
        )
    };
    match source {
        Source::Points(points) => as_line(
            points.iter().enumerate().map(|(index, point)| Timed::new(index as f64, *point)).collect(),
        ),
        Source::Frames(frames) => as_line(frames.clone()),
        // Their times only order these two, and must not let a slow clock or a long path seem restless.
        Source::Path(part) => retimed(part, &|point| point.t / part.duration.max(f64::MIN_POSITIVE)),
        Source::Graph(part) => retimed(part, &|point| plot.transform.point(point.value).x / PIXELS_A_SECOND),
        Source::Played { part, clock, start } => {
            let is_parabola = part.motion.path().as_parabola().is_some();
            let tolerances = if is_parabola { ON_A_PARABOLA } else { ON_ANY_PATH };
            let mut samples = sample(part, tolerances.samples);
            for point in &mut samples.points {
                point.t = clock.at(start + point.t);
            }
            // Samples that ran out of budget cannot be fitted more closely than they follow the path.
            let reached = (samples.tolerance * scale).min(plot.area.size().max_side());
            Sampled { points: samples.points, tolerance: tolerances.keyframes.max(reached) }
        }
    }
}
