//! The moments of a loop at which the stations of riding labels are judged.

use std::ops::Range;

use kurbo::{Line, Rect};

use super::painter::Painter;
use crate::figure::layout::plane::even_shares;
use crate::figure::marks::Rider;
use crate::scene::Keyframes;

/// There are this many even moments, and one wherever a label comes or goes.
const EVEN_MOMENTS: u32 = 48;
/// Each path is then this many straight steps. A parabola has no corner to cut, and needs fewer.
const PATH_STEPS: u32 = 20;
const PARABOLA_STEPS: u32 = 12;
/// The poster counts as this many moments, since stills and readers who prefer no motion see nothing else.
const POSTER_WEIGHT: f64 = 60.0;

/// The plot as it is at one time, or at several.
pub(super) struct Moment {
    pub is_poster: bool,
    /// Around each of those times: from the moment before it to the one after, or a little more.
    pub whiles: Vec<Range<f64>>,
    /// All the moments' add up to 1.
    pub weight: f64,
    /// The index of each rider's path, if it is then seen.
    pub paths: Vec<Option<usize>>,
    /// The steps of those paths, and the frames of the labels that have been placed.
    pub lines: Vec<Line>,
    pub texts: Vec<Rect>,
}

/// The poster weighs most, so it comes first, and a poor station is given up soonest.
#[inline(never)]
pub(super) fn moments(painter: &Painter<'_, '_>, riders: &[Rider]) -> Vec<Moment> {
    let ends = riders.iter().filter_map(|rider| rider.paths.frames().next_back());
    let end = ends.map(|last| last.t).fold(0.0, f64::max);
    let step = end / f64::from(EVEN_MOMENTS);
    let opacities: Vec<Keyframes> = riders.iter().map(|rider| rider.timing.opacity(1.0)).collect();
    let mut times: Vec<f64> = (0..EVEN_MOMENTS).map(|count| step * f64::from(count)).collect();
    for opacity in &opacities {
        times.extend(opacity.keys().iter().map(|key| key.t).take(EVEN_MOMENTS as usize));
    }
    let total = times.len() as f64 + POSTER_WEIGHT;

    let mut moments: Vec<Moment> = Vec::new();
    for (order, t) in [f64::MAX].into_iter().chain(times).enumerate() {
        let is_poster = order == 0;
        let weight = if is_poster { POSTER_WEIGHT } else { 1.0 } / total;
        let around = t.min(end) - step..t + step;
        let seen = |(rider, opacity): (&Rider, &Keyframes)| {
            if opacity.at(t) > 0.0 { rider.paths.index_at(t) } else { None }
        };
        let paths: Vec<Option<usize>> = riders.iter().zip(&opacities).map(seen).collect();
        if let Some(same) = moments.iter_mut().find(|moment| !moment.is_poster && moment.paths == paths) {
            same.weight += weight;
            same.whiles.push(around);
        } else {
            let lines = lines(painter, riders, &paths);
            moments.push(Moment { is_poster, whiles: vec![around], weight, paths, lines, texts: Vec::new() });
        }
    }
    moments
}

fn lines(painter: &Painter<'_, '_>, riders: &[Rider], paths: &[Option<usize>]) -> Vec<Line> {
    let mut lines = Vec::with_capacity(riders.len() * PARABOLA_STEPS as usize);
    for path in riders.iter().zip(paths).filter_map(|(rider, &index)| rider.paths.values().get(index?)) {
        let mut from = painter.point(path.at(0.0));
        let steps = if path.motion.path().as_parabola().is_some() { PARABOLA_STEPS } else { PATH_STEPS };
        for share in even_shares(steps).skip(1) {
            let to = painter.point(path.at(share));
            lines.push(Line::new(from, to));
            from = to;
        }
    }
    lines.dedup();
    lines
}
