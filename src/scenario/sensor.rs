//! `[sensor]`: what the shooter sees.

use super::checker::Checker;
use super::findings::Checked;
use super::fire::Fire;
use super::values::{non_negative, positive};
use crate::predict::Sensor;
use crate::spec::{Key, SensorSpec};

/// The observations kept for one launch: 100,000 intervals, with a sample at both ends.
const MOST_KEPT: f64 = 100_001.0;

/// Every launch makes its observations afresh, so this bounds the time that a variant takes.
pub(super) const MOST_IN_A_RUN: f64 = 1e8;

/// Beyond this many samples from t = 0, the times of neighbours cannot be told apart.
const FURTHEST_SAMPLE: f64 = 1e12;

/// `None` if the table is not written.
pub(super) fn check(
    checker: &mut Checker<'_>,
    table: &Key<SensorSpec>,
    seed: Checked<u64>,
    fire: Checked<&Fire>,
) -> Checked<Option<Sensor>> {
    if !checker.sites.is_written(table.site) {
        return Ok(None);
    }
    let spec = checker.table(table)?;
    let rate = checker.optional(&spec.rate, positive);
    let noise = checker.optional(&spec.noise, non_negative);
    let latency = checker.optional(&spec.latency, non_negative);
    let history = checker.optional(&spec.history, non_negative);
    let sensor = Sensor {
        rate: rate?.unwrap_or(Sensor::DEFAULT.rate),
        noise: noise?.unwrap_or(Sensor::DEFAULT.noise),
        latency: latency?.unwrap_or(Sensor::DEFAULT.latency),
        history: history?.unwrap_or(Sensor::DEFAULT.history),
        seed: seed?,
    };
    let Some(message) = exceeded_limit(&sensor, fire?) else {
        return Ok(Some(sensor));
    };
    let culprit = if checker.sites.is_written(spec.rate.site) { spec.rate.site } else { spec.history.site };
    let mistake = checker.sites.place(culprit).error(message);
    Err(checker.report(mistake.hint("lower the sensor's `rate` or `history`")))
}

fn exceeded_limit(sensor: &Sensor, fire: &Fire) -> Option<&'static str> {
    let furthest_time = fire.start.abs().max(fire.time(fire.count - 1).abs()) + sensor.latency;
    if sensor.kept() > MOST_KEPT {
        Some("`rate` × `history` is over the limit of 100,000 observations")
    } else if sensor.kept() * fire.count as f64 > MOST_IN_A_RUN {
        Some("`rate` × `history` × `fire.count` is over the limit of 100,000,000 observations")
    } else if furthest_time * sensor.rate > FURTHEST_SAMPLE {
        Some("`rate` × the time of the last launch is over the limit of 1e12 samples")
    } else {
        None
    }
}
