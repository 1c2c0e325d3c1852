//! `turn`: constant speed and rate of turn.
//!
//! A spin is an angular velocity: a vector along the axis of the turn, whose length is in radians a second.

use glam::DVec3;
use kurbo::Vec2;

use super::knowledge::Knowledge;
use super::least_squares::fit_polynomial;
use super::observation::Observation;
use super::predictor::Predictor;
use crate::diagnostic::Error;
use crate::motion::{Motion, Orbit, State};

/// In seconds. A turn is a second derivative, so this is the window of the `quadratic` predictor.
const DEFAULT_WINDOW: f64 = 1.0;
/// It takes this many points to fix a circle.
const LEAST_OBSERVATIONS: usize = 3;
/// Turning by fewer radians than this over the longest flight is going straight. The circle's
/// centre would be too far away to compute with.
const STRAIGHT: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    /// The seconds of observations that are fitted.
    window: f64,
}

impl Turn {
    pub fn new(window: Option<f64>) -> Self {
        Self { window: window.unwrap_or(DEFAULT_WINDOW) }
    }
}

impl Predictor for Turn {
    fn predict(&self, knowledge: &Knowledge) -> Result<Motion, Error> {
        if let Some(state) = knowledge.state {
            return Ok(continue_turn(state, knowledge.horizon));
        }
        let observations = knowledge.recent(self.window, LEAST_OBSERVATIONS);
        Ok(fit_turn(observations, knowledge.now, knowledge.horizon))
    }
}

/// The circle or line on which a known state lies. Acceleration along the velocity is ignored.
fn continue_turn(state: State, horizon: f64) -> Motion {
    let State { position, velocity, acceleration } = state;
    let spin = velocity.cross(acceleration) / velocity.length_squared();
    if spin.is_finite() && is_turning(spin, horizon) {
        let centre = position + spin.cross(velocity) / spin.length_squared();
        return circle(centre, position, spin);
    }
    Motion::linear(position.into(), velocity.into())
}

/// Of a line and two circles, the one that fits the observations best.
fn fit_turn(observations: &[Observation], now: f64, horizon: f64) -> Motion {
    let mut best = Motion::new(fit_polynomial(observations, 1, now));
    if observations.len() < LEAST_OBSERVATIONS {
        return best;
    }
    // Long chords average noise away, but a fast turn goes more than halfway round between them.
    for lag in [observations.len() / 3, 1] {
        let spin = measure_spin(observations, lag);
        if !is_turning(spin, horizon) {
            continue;
        }
        let circle = fit_circle(observations, spin, now);
        if misfit(&circle, observations, now) < misfit(&best, observations, now) {
            best = circle;
        }
    }
    best
}

fn is_turning(spin: DVec3, horizon: f64) -> bool {
    spin.length() * horizon > STRAIGHT
}

/// The sum of the squared distances from the observations to a motion whose time 0 is `now`.
fn misfit(motion: &Motion, observations: &[Observation], now: f64) -> f64 {
    let squared_error = |observation: &Observation| {
        motion.path().position(observation.t - now).distance_squared(observation.position.into())
    };
    observations.iter().map(squared_error).sum()
}

/// The motion that is at `start` at time 0, and turns about `centre`.
fn circle(centre: DVec3, start: DVec3, spin: DVec3) -> Motion {
    let spoke = start - centre;
    let quarter_turn_later = spin.normalize().cross(spoke);
    Motion::new(Orbit::new(Motion::stationary(centre.into()), spoke, quarter_turn_later, spin.length()))
}

/// The spin, from how chords `lag` samples long turn from one to the next. Their cross and dot products
/// are the sine and cosine of that angle, on one scale, and are summed before the angle is taken.
fn measure_spin(observations: &[Observation], lag: usize) -> DVec3 {
    let mut cross = DVec3::ZERO;
    let mut dot = 0.0;
    for run in observations.windows(2 * lag + 1) {
        let position = |index: usize| DVec3::from(run[index].position);
        let first_chord = position(lag) - position(0);
        let second_chord = position(2 * lag) - position(lag);
        cross += first_chord.cross(second_chord);
        dot += first_chord.dot(second_chord);
    }
    let angle = cross.length().atan2(dot);
    let duration = observations[lag].t - observations[0].t;
    cross.normalize_or_zero() * (angle / duration)
}

/// The least-squares circle that turns at `spin`.
///
/// Take vectors across the axis as complex numbers, so that multiplying by i is a quarter turn. The
/// circle is then centre + spoke·z, with the phase z = e^(i·|spin|·t). That is a straight-line fit of
/// position against z. With both measured from their means, spoke = Σ position·conj(z) / Σ |z|².
fn fit_circle(observations: &[Observation], spin: DVec3, now: f64) -> Motion {
    let axis = spin.normalize();
    let multiply = |vector: DVec3, by: Vec2| vector * by.x + axis.cross(vector) * by.y;
    let phase_of = |observation: &Observation| Vec2::from_angle(spin.length() * (observation.t - now));

    let mut position_sum = DVec3::ZERO;
    let mut phase_sum = Vec2::ZERO;
    for observation in observations {
        position_sum += DVec3::from(observation.position);
        phase_sum += phase_of(observation);
    }
    let mean_position = position_sum / observations.len() as f64;
    let mean_phase = phase_sum / observations.len() as f64;

    let mut sum = DVec3::ZERO;
    let mut norm = 0.0;
    for observation in observations {
        let position = (DVec3::from(observation.position) - mean_position).reject_from_normalized(axis);
        let phase = phase_of(observation) - mean_phase;
        let conjugate = Vec2::new(phase.x, -phase.y);
        sum += multiply(position, conjugate);
        norm += phase.hypot2();
    }
    let spoke = sum / norm;
    let centre = mean_position - multiply(spoke, mean_phase);
    circle(centre, centre + spoke, spin)
}
