//! `kalman`: a Kalman filter over the observations.
//!
//! The model is constant velocity or acceleration, disturbed by white noise in the next derivative.
//! The filter runs with the sample interval as its unit of time. All axes share one covariance, whose rows
//! and columns are position, velocity and acceleration. Its gains depend only on the ratio of the process
//! noise to the measurement noise, so the unit of length does not matter.

use std::ops::RangeInclusive;

use glam::{DMat3, DVec3};

use super::knowledge::Knowledge;
use super::least_squares::fit_polynomial;
use super::observation::Observation;
use super::predictor::Predictor;
use crate::diagnostic::Error;
use crate::motion::{Motion, Path, State};

/// The starting variance, as a multiple of a measurement's and one step's together. It is large enough to
/// mean "unknown", and leaves half of a number's digits after the first updates cancel it.
const VAGUE: f64 = 1e8;
/// The bandwidths that are tried, as powers of two, in radians a sample. They give the filter a memory
/// from 64 samples down to half of one.
const BANDWIDTHS: RangeInclusive<i32> = -6..=1;
/// With this many times as much process noise as measurement noise, samples are as good as exact.
const EXACT_RATIO: f64 = 1e30;
/// A product of variances is moved into a sum of logarithms at this size, long before it could overflow.
const LARGE_PRODUCT: f64 = 1e100;

/// What one interval does to position, velocity and acceleration.
const TRANSITION: DMat3 =
    DMat3::from_cols(DVec3::new(1.0, 0.0, 0.0), DVec3::new(1.0, 1.0, 0.0), DVec3::new(0.5, 1.0, 1.0));
/// The covariance that unit white noise in the acceleration adds in one interval. An impulse that came a
/// time s ago has added (s, 1, 0) to the state, and this integrates the products of those from 0 to 1.
const WHITE_ACCELERATION: DMat3 =
    DMat3::from_cols(DVec3::new(1.0 / 3.0, 1.0 / 2.0, 0.0), DVec3::new(1.0 / 2.0, 1.0, 0.0), DVec3::ZERO);
/// The same for white noise in the jerk, where an impulse has added (s²/2, s, 1).
const WHITE_JERK: DMat3 = DMat3::from_cols(
    DVec3::new(1.0 / 20.0, 1.0 / 8.0, 1.0 / 6.0),
    DVec3::new(1.0 / 8.0, 1.0 / 3.0, 1.0 / 2.0),
    DVec3::new(1.0 / 6.0, 1.0 / 2.0, 1.0),
);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Kalman {
    /// 1 for constant velocity, 2 for constant acceleration.
    pub degree: usize,
    /// How far the highest modelled derivative wanders in a second, as a standard deviation.
    /// If `None`, the value under which the observations are likeliest.
    pub process_noise: Option<f64>,
    /// A sample's standard deviation on each axis. If `None`, that of the sensor and the track together.
    pub measurement_noise: Option<f64>,
    /// The seconds of observations that are filtered. If `None`, all that are kept.
    pub window: Option<f64>,
}

impl Predictor for Kalman {
    fn predict(&self, knowledge: &Knowledge) -> Result<Motion, Error> {
        if let Some(state) = knowledge.state {
            return Ok(Motion::new(state.truncated(self.degree)));
        }
        let observations = knowledge.recent(self.window.unwrap_or(f64::INFINITY), self.degree + 1);
        if observations.len() <= self.degree + 1 {
            // The model passes through so few observations exactly, and leaves nothing to filter.
            return Ok(Motion::new(fit_polynomial(observations, self.degree, knowledge.now)));
        }
        let interval = observations[1].t - observations[0].t;
        let filter = Filter { degree: self.degree, observations, interval };
        let sensor_noise = self.measurement_noise.unwrap_or(knowledge.noise.hypot(knowledge.recorded_noise));
        let sensor_variance = sensor_noise * sensor_noise;
        let estimate = if sensor_variance == 0.0 {
            // With exact samples the gains are the same for any process noise.
            filter.run(Variances { measurement: 0.0, process: 1.0 })
        } else if let Some(noise) = self.process_noise {
            // Counting time in intervals scales the derivative's variance by interval^(2·degree), and it
            // wanders for one interval in place of a second.
            let process = noise * noise * interval.powi(2 * self.degree as i32 + 1);
            filter.run(Variances { measurement: 1.0, process: (process / sensor_variance).min(EXACT_RATIO) })
        } else {
            filter.likeliest(sensor_variance, knowledge.axes.dimensions())
        };
        let latest = State {
            position: estimate.state.position,
            velocity: estimate.state.velocity / interval,
            acceleration: estimate.state.acceleration / interval.powi(2),
        };
        Ok(Motion::new(latest.state(knowledge.now - knowledge.latest().t)))
    }
}

/// A model and its observations, which can be run under any assumption about the noise.
struct Filter<'a> {
    degree: usize,
    /// There are more than `degree` + 1.
    observations: &'a [Observation],
    /// The seconds between observations.
    interval: f64,
}

/// The two kinds of noise, in any one unit.
struct Variances {
    measurement: f64,
    /// What one interval adds to the variance of the highest modelled derivative.
    process: f64,
}

/// The outcome of one run. An innovation is an observation less what the filter expected of it.
#[derive(Default)]
struct Estimate {
    /// The state at the newest observation, with time in intervals.
    state: State,
    /// The sum of the innovations' squares, each over its variance.
    misfit: f64,
    /// The sum of the logarithms of those variances.
    log_variance: f64,
}

impl Filter<'_> {
    /// Of the runs at each of the [`BANDWIDTHS`], the one under which the observations are likeliest.
    fn likeliest(&self, sensor_variance: f64, dimensions: usize) -> Estimate {
        // A settled filter's bandwidth is this root of the ratio of process to measurement noise.
        let root = 2 * self.degree as i32 + 2;
        // This is −2·ln(likelihood) for Gaussian innovations, less what is the same in every run.
        let cost = |estimate: &Estimate| {
            estimate.misfit / sensor_variance + dimensions as f64 * estimate.log_variance
        };
        let runs = BANDWIDTHS
            .map(|bandwidth| self.run(Variances { measurement: 1.0, process: 2_f64.powi(bandwidth * root) }));
        runs.reduce(|best, next| if cost(&next) < cost(&best) { next } else { best }).unwrap_or_default()
    }

    fn run(&self, variances: Variances) -> Estimate {
        let Variances { measurement, process } = variances;
        let disturbance = if self.degree == 1 { WHITE_ACCELERATION } else { WHITE_JERK } * process;
        let modelled = if self.degree == 1 { DVec3::new(1.0, 1.0, 0.0) } else { DVec3::ONE };
        let mut covariance = DMat3::from_diagonal(modelled * VAGUE * (measurement + process));
        let mut state = self.starting_state();
        let mut misfit = 0.0;
        let mut log_variance = 0.0;
        // One logarithm of a product is much cheaper than a sum of logarithms.
        let mut product = 1.0;
        for (index, observation) in self.observations.iter().enumerate() {
            let expected = state.state(1.0);
            covariance = TRANSITION * covariance * TRANSITION.transpose() + disturbance;

            let innovation = DVec3::from(observation.position) - expected.position;
            let with_position = covariance.x_axis;
            let variance = with_position.x + measurement;
            let gain = with_position / variance;
            state = State {
                position: expected.position + innovation * gain.x,
                velocity: expected.velocity + innovation * gain.y,
                acceleration: expected.acceleration + innovation * gain.z,
            };
            covariance -=
                DMat3::from_cols(gain * with_position.x, gain * with_position.y, gain * with_position.z);
            // No update damps the part that rounding leaves unsymmetric, so it would grow without bound.
            covariance = (covariance + covariance.transpose()) * 0.5;

            // The first observations only fix the polynomial, and say nothing of the noise.
            if index > self.degree {
                misfit += innovation.length_squared() / variance;
                product *= variance;
                if product > LARGE_PRODUCT {
                    log_variance += product.ln();
                    product = 1.0;
                }
            }
        }
        Estimate { state, misfit, log_variance: log_variance + product.ln() }
    }

    /// The state one interval before the first observation. Starting on the curve through the first few
    /// makes noiseless motion come out exactly.
    fn starting_state(&self) -> State {
        let first_few = &self.observations[..=self.degree];
        let start = fit_polynomial(first_few, self.degree, first_few[0].t - self.interval);
        State {
            position: start.position,
            velocity: start.velocity * self.interval,
            acceleration: start.acceleration * self.interval * self.interval,
        }
    }
}
