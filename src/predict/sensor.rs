//! Turns the truth into observations: sampled, noisy and late.

use glam::DVec3;

use super::observation::Observation;
use super::subject::Subject;
use crate::motion::Axes;
use crate::random::{Stream, normal};

/// This is added to a count of samples before it is rounded down, so that a product which should be
/// whole does not lose a sample to rounding.
const COUNT_ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sensor {
    /// Samples a second.
    pub rate: f64,
    /// The standard deviation on each axis.
    pub noise: f64,
    /// Seconds until a sample arrives.
    pub latency: f64,
    /// Seconds of samples that are kept.
    pub history: f64,
    /// With a sample's time, this decides its noise.
    pub seed: u64,
}

impl Sensor {
    pub const DEFAULT: Self = Self { rate: 30.0, noise: 0.0, latency: 0.0, history: 2.0, seed: 0 };

    /// How many observations are kept.
    pub fn kept(&self) -> f64 {
        (self.history * self.rate + COUNT_ROUNDING).floor() + 1.0
    }

    /// The observations that have arrived by `now`. Samples lie on one grid of times and each has
    /// its own noise, so every launch and every predictor sees the same ones.
    pub fn observe(&self, subject: &Subject, axes: Axes, now: f64) -> Vec<Observation> {
        let newest = ((now - self.latency) * self.rate + COUNT_ROUNDING).floor();
        self.collect(|age| {
            let index = newest - age;
            let sight = subject.sight(axes, now, index / self.rate);
            let error =
                if self.noise > 0.0 { normal(self.seed, Stream::Sensor, index as i64) } else { DVec3::ZERO };
            let position = DVec3::from(sight.position) + error * axes.mask() * self.noise;
            Observation { position: position.into(), ..sight }
        })
    }

    /// The true positions at this sensor's rate and over its history, with the newest at `now`.
    pub(super) fn observe_exactly(&self, subject: &Subject, axes: Axes, now: f64) -> Vec<Observation> {
        self.collect(|age| subject.sight(axes, now, now - age / self.rate))
    }

    /// The kept observations, oldest first. `sample` gives the one that is so many samples older than the
    /// newest. They go back no further than the last time that the path had no value.
    fn collect(&self, sample: impl Fn(f64) -> Observation) -> Vec<Observation> {
        let kept = self.kept() as u32;
        let mut observations = Vec::with_capacity(kept as usize);
        for age in 0..kept {
            let observation = sample(f64::from(age));
            if !DVec3::from(observation.position).is_finite() {
                break;
            }
            observations.push(observation);
        }
        observations.reverse();
        observations
    }
}
