//! Names the cause of a predictor's misses, by running again with parts of the sensor made perfect.

use super::row::Score;
use crate::diagnostic::Error;
use crate::predict::{Belief, Sensor};
use crate::scenario::Setup;
use crate::text::percent;

/// A change that wins back this share of the lost hits is the cure.
const CURE: f64 = 0.75;

/// Why shots miss. Each holds the hit rate of the run that shows it.
#[derive(Clone, Copy)]
enum Cause {
    /// Even a perfect predictor hits little more often.
    NotThePredictor(f64),
    Noise(f64),
    Latency(f64),
    NoiseAndLatency(f64),
    /// A perfect sensor wins back a part of the lost hits, but not most.
    SensorAndModel(f64),
    /// A perfect sensor wins back little or nothing.
    Model(f64),
}

/// Fills in the cause of each row that has misses. `ceiling` holds the perfect predictor's rows.
pub(super) fn explain(
    setup: &Setup,
    rows: &mut [Score],
    ceiling: &[Score],
    rerun: &mut dyn FnMut(&Setup) -> Result<Vec<Score>, Error>,
) -> Result<(), Error> {
    if rows.iter().all(|row| row.hits == row.launches) {
        return Ok(());
    }
    let reruns = Reruns::new(setup, rerun)?;
    for (index, (row, perfect)) in rows.iter_mut().zip(ceiling).enumerate() {
        if row.hits == row.launches {
            continue;
        }
        let hit_rate = |rerun: &Option<Vec<Score>>| rerun.as_ref().map(|rows| rows[index].hit_rate);
        row.hit_rate_without_noise = hit_rate(&reruns.without_noise);
        row.hit_rate_without_latency = hit_rate(&reruns.without_latency);
        row.hit_rate_with_perfect_sensor =
            hit_rate(&reruns.without_both).or(row.hit_rate_without_noise).or(row.hit_rate_without_latency);
        row.cause = Some(describe(cause(row, perfect.hit_rate), row.hit_rate));
    }
    Ok(())
}

/// The rows of the runs with a better sensor. A run is made only if the sensor has that fault.
#[derive(Default)]
struct Reruns {
    without_noise: Option<Vec<Score>>,
    without_latency: Option<Vec<Score>>,
    without_both: Option<Vec<Score>>,
}

impl Reruns {
    fn new(setup: &Setup, rerun: &mut dyn FnMut(&Setup) -> Result<Vec<Score>, Error>) -> Result<Self, Error> {
        let mut reruns = Self::default();
        let Some(sensor) = setup.sensor else { return Ok(reruns) };
        if matches!(setup.predictor.belief, Belief::Perfect) {
            return Ok(reruns);
        }
        let mut rerun_with =
            |sensor: Sensor| rerun(&Setup { sensor: Some(sensor), ..setup.clone() }).map(Some);
        if sensor.noise > 0.0 {
            reruns.without_noise = rerun_with(Sensor { noise: 0.0, ..sensor })?;
        }
        if sensor.latency > 0.0 {
            reruns.without_latency = rerun_with(Sensor { latency: 0.0, ..sensor })?;
        }
        if sensor.noise > 0.0 && sensor.latency > 0.0 {
            reruns.without_both = rerun_with(Sensor { noise: 0.0, latency: 0.0, ..sensor })?;
        }
        Ok(reruns)
    }
}

/// `ceiling` is the perfect predictor's hit rate.
fn cause(row: &Score, ceiling: f64) -> Cause {
    let lost = ceiling - row.hit_rate;
    if lost <= (1.0 - CURE) * (1.0 - row.hit_rate) {
        return Cause::NotThePredictor(ceiling);
    }
    let cures = |rate: &f64| rate - row.hit_rate >= CURE * lost;
    match (row.hit_rate_without_noise.filter(cures), row.hit_rate_without_latency.filter(cures)) {
        (Some(quiet), Some(prompt)) if quiet > prompt => Cause::Noise(quiet),
        (_, Some(prompt)) => Cause::Latency(prompt),
        (Some(quiet), None) => Cause::Noise(quiet),
        (None, None) => match row.hit_rate_with_perfect_sensor {
            Some(rate) if cures(&rate) => Cause::NoiseAndLatency(rate),
            Some(rate) if rate - row.hit_rate >= (1.0 - CURE) * lost => Cause::SensorAndModel(rate),
            rate => Cause::Model(rate.unwrap_or(row.hit_rate)),
        },
    }
}

fn describe(cause: Cause, hit_rate: f64) -> String {
    let evidence = match cause {
        Cause::NotThePredictor(rate) => format!(
            "only {} with a perfect predictor: the cause is range, obstacles, spread or the method",
            percent(rate)
        ),
        Cause::Noise(rate) => format!("{} without noise", percent(rate)),
        Cause::Latency(rate) => format!("{} without latency", percent(rate)),
        Cause::NoiseAndLatency(rate) => format!("{} without both noise and latency", percent(rate)),
        Cause::SensorAndModel(rate) => {
            format!("{} with a perfect sensor: part is the sensor, and the rest is the model", percent(rate))
        }
        Cause::Model(rate) => {
            let comparison = if rate < hit_rate { "only" } else { "still" };
            format!("{comparison} {} with a perfect sensor: the model is wrong", percent(rate))
        }
    };
    format!("{} hit; {evidence}", percent(hit_rate))
}
