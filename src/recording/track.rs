//! A track that has been read, and what its rows say of the motion behind them.

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::accuracy::{Accuracy, Rows};
use super::derivatives::{Moment, StateError};
use super::instant::Instant;
use super::mapping::{Mapping, Pace};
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
    pub provenance: Provenance,
    /// That of each block, measured when it is first needed.
    accuracies: Vec<OnceLock<Accuracy>>,
}

/// How a track was read from its file.
pub(crate) struct Provenance {
    pub mapping: Mapping,
    /// The time of the file's first row, which is t = 0 unless the mapping has a `from`.
    pub(super) origin: Instant,
    /// What its times count, if that is stated.
    pub pace: Option<Pace>,
    /// What a message calls the columns.
    pub time_column: String,
    pub axis_columns: Vec<String>,
    /// The usual seconds between its rows, if it has several.
    pub interval: Option<f64>,
    pub warnings: Vec<String>,
}

/// A state, and how far off its derivatives may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub state: State,
    pub error: StateError,
}

/// How far one leg may be from the smooth path: at its two rows, and by the bulge between them.
struct LegError {
    seconds: f64,
    start: f64,
    end: f64,
    sag: f64,
}

impl Recording {
    pub(super) fn new(rows: Polyline, dimensions: usize, provenance: Provenance) -> Self {
        let accuracies = vec![OnceLock::new(); rows.times().len().div_ceil(BLOCK)];
        Self { rows: Arc::new(rows), dimensions, provenance, accuracies }
    }

    pub fn motion(&self) -> Motion {
        Motion::shared(self.rows.clone())
    }

    pub fn points(&self) -> &[DVec3] {
        self.rows.points()
    }

    /// In seconds.
    pub fn duration(&self) -> f64 {
        self.rows.duration()
    }

    /// The noise that a filter should expect in samples at this `rate` around time `t`, as a distance.
    ///
    /// Samples between the same two rows share their error and average none of it away, so each counts for less.
    pub fn noise(&self, t: f64, rate: f64) -> f64 {
        /// With more samples than this to a rough leg, a filter does better to follow the leg.
        const TO_FOLLOW_A_LEG: f64 = 2.0;
        let accuracy = self.accuracy_of(self.rows.point_before(t).unwrap_or(0));
        let samples_in_a_leg = (rate * accuracy.interval).max(1.0);
        if accuracy.rows == Rows::Rough && samples_in_a_leg > TO_FOLLOW_A_LEG {
            return 0.0;
        }
        accuracy.error() * samples_in_a_leg.sqrt()
    }

    /// The state at `t` of the smooth motion that was recorded. At a corner it is that of the straight leg.
    pub fn estimate(&self, t: f64) -> Estimate {
        let on_leg = self.rows.state(t);
        let Some(row) = self.leg_at(t) else {
            return Estimate { state: on_leg, error: StateError::default() };
        };
        let Accuracy { rows, noise, acceleration, .. } = self.accuracy_of(row);
        let leg = self.leg_error(row);
        let own_noise = leg.start.max(leg.end);
        let moment =
            Moment { times: self.rows.times(), points: self.rows.points(), row, t, noise, own_noise };
        if matches!(rows, Rows::Sparse | Rows::Dense)
            && let Some(fit) = moment.derivatives()
        {
            let state = State { velocity: fit.velocity, acceleration: fit.acceleration, ..on_leg };
            return Estimate { state, error: fit.error };
        }
        let velocity = leg.start.hypot(leg.end) / leg.seconds;
        Estimate { state: on_leg, error: StateError { velocity, acceleration } }
    }

    /// How far the joined rows may be from the smooth path around time `t`.
    pub fn error(&self, t: f64) -> f64 {
        let Some(row) = self.leg_at(t) else { return 0.0 };
        let leg = self.leg_error(row);
        leg.start.max(leg.end).hypot(leg.sag)
    }

    /// An error at time `t` of the size and shape that the joined rows have, drawn afresh for each `seed`.
    /// Each axis has the whole size, since the real error may lie along any one.
    pub fn random_error(&self, seed: u64, t: f64) -> DVec3 {
        let Some(row) = self.leg_at(t) else { return DVec3::ZERO };
        let leg = self.leg_error(row);
        let share = (t - self.rows.times()[row]) / leg.seconds;
        // Rows take the even draws, and the legs between them the odd ones.
        let draw = |offset: i64| normal(seed, Stream::Sensor, 2 * row as i64 + offset);
        let bulge = 4.0 * share * (1.0 - share) * leg.sag;
        (draw(0) * leg.start).lerp(draw(2) * leg.end, share) + draw(1) * bulge
    }

    /// That of the leg that begins at `row`.
    fn leg_error(&self, row: usize) -> LegError {
        let times = self.rows.times();
        let accuracy = self.accuracy_of(row);
        let noise_of = |row: usize| accuracy.noise_of(times, self.rows.points(), row);
        let seconds = times[row + 1] - times[row];
        LegError { seconds, start: noise_of(row), end: noise_of(row + 1), sag: accuracy.sag(seconds) }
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
