//! The ways in which a sensor can be made better.

use crate::predict::Sensor;

/// A better sensor takes this many samples a second, and keeps this many seconds of them.
const HIGH_RATE: f64 = 120.0;
const LONG_HISTORY: f64 = 8.0;
/// Both are cut back to keep a run to about this many samples, so that it is not much slower than the first.
const SAMPLES_IN_A_RUN: f64 = 4e6;
const LEAST_SAMPLES: f64 = 100.0;
const MOST_SAMPLES: f64 = HIGH_RATE * LONG_HISTORY;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fix {
    NoNoise,
    NoLatency,
    HigherRate,
    LongerHistory,
    /// The predictor is given the true state, and has nothing to fit.
    NoSensor,
}

impl Fix {
    /// Whether it changes which samples there are, and not only how true or how late they are.
    pub fn changes_sampling(self) -> bool {
        !matches!(self, Self::NoNoise | Self::NoLatency)
    }
}

/// What some `fixes` make of a sensor, for a run of so many `launches`.
pub(super) fn fixed(sensor: Option<Sensor>, fixes: &[Fix], launches: usize) -> Option<Sensor> {
    let old = sensor?;
    let samples = (SAMPLES_IN_A_RUN / launches as f64).clamp(LEAST_SAMPLES, MOST_SAMPLES);
    let history = (samples / old.rate).min(LONG_HISTORY).max(old.history);
    let rate = (samples / history).min(HIGH_RATE).max(old.rate);
    fixes.iter().try_fold(old, |sensor, fix| match fix {
        Fix::NoNoise => Some(Sensor { noise: 0.0, ..sensor }),
        Fix::NoLatency => Some(Sensor { latency: 0.0, ..sensor }),
        Fix::HigherRate => Some(Sensor { rate, ..sensor }),
        Fix::LongerHistory => Some(Sensor { history, ..sensor }),
        Fix::NoSensor => None,
    })
}
