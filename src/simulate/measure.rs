//! What is measured of a shot only when it is reported, since a score has no use for it.

use glam::DVec3;

use super::effort::Effort;
use super::launch::{FiredShot, Launch};
use crate::scenario::Setup;
use crate::solver::{Aim, Method, Role, Settings, Solver};

/// A shot's flight until its flight time.
pub(crate) struct Arrival {
    /// Its greatest height.
    pub apex: f64,
    /// Its velocity in the world at the end.
    pub velocity: DVec3,
}

pub(crate) fn arrival(setup: &Setup, launch: &Launch, shot: &FiredShot) -> Arrival {
    let axes = setup.world.axes;
    let flight = launch.path_of(setup, shot);
    let path = flight.path();
    let end = shot.aim.flight_time;
    // In every model the rate of climb changes its sign at most once.
    let turn = match path.as_parabola() {
        Some(start) => (-axes.height(start.velocity) / axes.height(start.acceleration)).max(0.0).min(end),
        None => last_moment(end, |t| axes.height(path.state(t).velocity) > 0.0),
    };
    let heights = [0.0, turn, end].map(|t| axes.height(path.position(t)));
    Arrival { apex: heights.into_iter().fold(f64::MIN, f64::max), velocity: path.state(end).velocity }
}

/// The last time from 0 to `end` at which something `holds` that never holds again once it has stopped.
pub(super) fn last_moment(end: f64, holds: impl Fn(f64) -> bool) -> f64 {
    if holds(end) {
        return end;
    }
    let mut early = 0.0;
    let mut late = end;
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = f64::midpoint(early, late);
        if holds(middle) {
            early = middle;
        } else {
            late = middle;
        }
    }
    early
}

/// Of the exact shots at the true target, the one whose barrel is nearest to a given shot's.
pub(crate) fn nearest_exact(
    setup: &Setup,
    launch: &Launch,
    shot: &FiredShot,
    effort: &Effort,
) -> Option<Aim> {
    if shot.role != Role::Given || setup.target.is_none() {
        return None;
    }
    let roles = vec![Role::Optimal, Role::Lob];
    let every_intercept = Settings { method: Method::Exact, roles, others: true, max_time: None, lead: 1.0 };
    let solver = Solver::new(setup.weapon.after(launch.time), launch.truth.path(), None);
    let aims = solver.solve(&every_intercept).into_iter().filter_map(|(_, aim)| aim.ok());
    effort.add_work(solver.work());
    let distance = |aim: &Aim| aim.barrel.distance(shot.aim.barrel);
    aims.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
