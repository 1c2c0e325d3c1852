//! How high a shot flies, and how it arrives.

use glam::DVec3;
use kurbo::common::solve_itp;

use crate::motion::{Axes, Path};

/// The top of a path is timed to this share of the flight. The path is level there, so its height is far closer.
const TOP_TOLERANCE: f64 = 1e-9;
/// The ITP method's `n0`, as kurbo recommends it for a smooth function.
const ITP_SLACK: usize = 1;
/// The ITP method's `k1` times the width of the bracket, as kurbo recommends it.
const ITP_TRUNCATION: f64 = 0.2;

/// A shot's flight until its flight time. It is measured as the shot is flown, to spare a second flight.
pub(crate) struct Arrival {
    /// Its greatest height.
    pub apex: f64,
    /// When it is that high.
    pub apex_time: f64,
    /// Its velocity in the world at the end.
    pub velocity: DVec3,
}

impl Arrival {
    pub(super) fn of(path: &dyn Path, axes: Axes, end: f64) -> Self {
        let first = path.state(0.0);
        let last = path.state(end);
        let mut apex = axes.height(first.position).max(axes.height(last.position));
        let mut apex_time = if axes.height(last.position) > axes.height(first.position) { end } else { 0.0 };
        let early_fall = -axes.height(first.velocity);
        let late_fall = -axes.height(last.velocity);
        // In every model the rate of climb changes its sign at most once.
        if early_fall < 0.0 && late_fall > 0.0 {
            let top = if path.as_parabola().is_some() {
                end * early_fall / (early_fall - late_fall)
            } else {
                let fall = |t| -axes.height(path.state(t).velocity);
                let tolerance = TOP_TOLERANCE * end;
                solve_itp(fall, 0.0, end, tolerance, ITP_SLACK, ITP_TRUNCATION / end, early_fall, late_fall)
            };
            apex = apex.max(axes.height(path.position(top)));
            apex_time = top;
        }
        Self { apex, apex_time, velocity: last.velocity }
    }
}
