//! Where one run's shots of one role passed the target, and the bias and the spread of those places.

use glam::DVec2;

use super::bearings::{Bearings, Pass};
use crate::figure::replay::Replay;
use crate::simulate::Outcome;
use crate::solver::Role;

pub(super) struct Cloud {
    pub role: Role,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy)]
pub(super) struct Point {
    /// The index of its launch.
    pub launch: usize,
    pub at: DVec2,
    pub is_hit: bool,
}

/// The mean of some points, and the root of their mean square distance from it.
pub(super) struct Moments {
    pub bias: DVec2,
    pub spread: f64,
}

impl Cloud {
    pub fn of(replay: &Replay<'_>, role: Role, bearings: &Bearings) -> Self {
        let setup = replay.setup();
        let points = replay.launches().iter().filter_map(|launch| {
            let shot = launch.counted_shot(setup, role)?;
            let at = bearings.place(&Pass::of(setup, launch, shot));
            at.is_finite().then_some(Point { launch: launch.index, at, is_hit: shot.outcome == Outcome::Hit })
        });
        Self { role, points: points.collect() }
    }

    /// `None` with fewer than two points.
    pub fn moments(&self) -> Option<Moments> {
        let count = self.points.len() as f64;
        let bias = self.points.iter().map(|point| point.at).sum::<DVec2>() / count;
        let variance = self.points.iter().map(|point| point.at.distance_squared(bias)).sum::<f64>() / count;
        (self.points.len() > 1).then_some(Moments { bias, spread: variance.sqrt() })
    }
}
