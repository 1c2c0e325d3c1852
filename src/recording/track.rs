//! A track that has been read, and what its rows say of the motion behind them.

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::accuracy::Accuracy;
use super::derivatives::{Moment, StateError};
use crate::motion::{Motion, Path, Polyline, State};
use crate::random::{Stream, normal};

/// Rows share an accuracy in blocks of this many. It is measured over twice as many, around the block.
const BLOCK: usize = 64;

/// What a track file holds.
pub(crate) struct Recording {
    /// Its rows joined by straight lines, with the first at time 0.
    rows: Arc<Polyline>,
    /// How many columns of position it has: two or three.
    pub dimensions: usize,
    /// That of each block, measured when it is first needed.
    accuracies: Vec<OnceLock<Accuracy>>,
}

/// A state, and how far off its derivatives may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub state: State,
    pub error: StateError,
}

impl Recording {
    pub(super) fn new(rows: Polyline, dimensions: usize) -> Self {
        let accuracies = vec![OnceLock::new(); rows.times().len().div_ceil(BLOCK)];
        Self { rows: Arc::new(rows), dimensions, accuracies }
    }

    pub fn motion(&self) -> Motion {
        Motion::shared(self.rows.clone())
    }

    /// In seconds.
    pub fn duration(&self) -> f64 {
        self.rows.duration()
    }

    /// The accuracy of the rows around time `t`.
    pub fn accuracy(&self, t: f64) -> Accuracy {
        self.accuracy_of(self.rows.point_before(t).unwrap_or(0))
    }

    /// The state at `t` of the smooth motion that was recorded. At a corner it is that of the straight leg.
    pub fn estimate(&self, t: f64) -> Estimate {
        let on_leg = self.rows.state(t);
        let Some(row) = self.leg_at(t) else {
            return Estimate { state: on_leg, error: StateError::default() };
        };
        let times = self.rows.times();
        let noise = self.accuracy_of(row).noise;
        let Some(fit) = Moment { times, points: self.rows.points(), row, t, noise }.derivatives() else {
            let velocity = noise.hypot(noise) / (times[row + 1] - times[row]);
            return Estimate { state: on_leg, error: StateError { velocity, acceleration: 0.0 } };
        };
        let state = State { velocity: fit.velocity, acceleration: fit.acceleration, ..on_leg };
        Estimate { state, error: fit.error }
    }

    /// An error at time `t` of the size and shape that the joined rows have, drawn afresh for each `seed`.
    /// Each axis has the whole size, since the real error may lie along any one.
    pub fn random_error(&self, seed: u64, t: f64) -> DVec3 {
        let Some(row) = self.leg_at(t) else { return DVec3::ZERO };
        let times = self.rows.times();
        let share = (t - times[row]) / (times[row + 1] - times[row]);
        let accuracy = self.accuracy_of(row);
        // Rows take the even draws, and the legs between them the odd ones.
        let draw = |offset: i64| normal(seed, Stream::Sensor, 2 * row as i64 + offset);
        draw(0).lerp(draw(2), share) * accuracy.noise + draw(1) * (4.0 * share * (1.0 - share) * accuracy.sag)
    }

    /// The row at which the leg at time `t` begins, unless the target is waiting at an end.
    fn leg_at(&self, t: f64) -> Option<usize> {
        self.rows.point_before(t).filter(|row| row + 1 < self.rows.times().len())
    }

    fn accuracy_of(&self, row: usize) -> Accuracy {
        *self.accuracies[row / BLOCK].get_or_init(|| {
            let end = (row - row % BLOCK + BLOCK + BLOCK / 2).max(2 * BLOCK).min(self.rows.times().len());
            let around = end.saturating_sub(2 * BLOCK)..end;
            Accuracy::of(&self.rows.times()[around.clone()], &self.rows.points()[around])
        })
    }
}
