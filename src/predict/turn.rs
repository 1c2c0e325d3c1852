//! `turn`: constant speed and rate of turn.

use glam::DVec3;

use super::polynomial::fit;
use super::{Knowledge, Observation, Predictor};
use crate::diagnostic::Error;
use crate::motion::{Motion, Orbit, State};

/// Turning by fewer radians than this over the longest flight is going straight. The circle's
/// centre would be too far away to compute with.
const STRAIGHT: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    window: f64,
}

impl Turn {
    pub fn new(window: Option<f64>) -> Self {
        Self { window: window.unwrap_or(1.0) }
    }
}

impl Predictor for Turn {
    fn predict(&self, knowledge: &Knowledge) -> Result<Motion, Error> {
        let bends = |spin: &DVec3| spin.length() * knowledge.horizon > STRAIGHT;
        if let Some(State { position, velocity, acceleration }) = knowledge.state {
            let spin = velocity.cross(acceleration) / velocity.length_squared();
            return Ok(if spin.is_finite() && bends(&spin) {
                circle(position + spin.cross(velocity) / spin.length_squared(), position, spin)
            } else {
                Motion::linear(position.into(), velocity.into())
            });
        }
        let observations = knowledge.recent(self.window, 3);
        // Long chords average noise away, but a fast turn goes more than halfway round between them.
        let lags = [observations.len() / 3, 1].into_iter().filter(|_| observations.len() >= 3);
        let circles = lags.map(|lag| spin(observations, lag)).filter(bends);
        let misfit = |motion: &Motion| -> f64 {
            let error =
                |one: &Observation| motion.path().position(one.t - knowledge.now) - DVec3::from(one.position);
            observations.iter().map(|one| error(one).length_squared()).sum()
        };
        let line = Motion::new(fit(observations, 1, knowledge.now));
        let circles = circles.map(|spin| fit_circle(observations, spin, knowledge.now));
        Ok(circles.fold(line, |best, next| if misfit(&next) < misfit(&best) { next } else { best }))
    }
}

fn circle(centre: DVec3, start: DVec3, spin: DVec3) -> Motion {
    let spoke = start - centre;
    Motion::new(Orbit::new(
        Motion::stationary(centre.into()),
        spoke,
        spin.normalize().cross(spoke),
        spin.length(),
    ))
}

/// The angular velocity, from how chords `lag` samples long turn from one to the next.
fn spin(observations: &[Observation], lag: usize) -> DVec3 {
    let (mut cross, mut dot) = (DVec3::ZERO, 0.0);
    for run in observations.windows(2 * lag + 1) {
        let [a, b, c] = [0, lag, 2 * lag].map(|index| DVec3::from(run[index].position));
        cross += (b - a).cross(c - b);
        dot += (b - a).dot(c - b);
    }
    cross.normalize_or_zero() * (cross.length().atan2(dot) / (observations[lag].t - observations[0].t))
}

/// The least-squares circle that turns at `spin`: a linear problem in complex numbers, where
/// multiplying by i is a quarter turn about the axis.
fn fit_circle(observations: &[Observation], spin: DVec3, now: f64) -> Motion {
    let (axis, count) = (spin.normalize(), observations.len() as f64);
    let phase = |one: &Observation| kurbo::Vec2::from_angle(spin.length() * (one.t - now));
    let rotate = |vector: DVec3, by: kurbo::Vec2| vector * by.x + axis.cross(vector) * by.y;
    let mean = observations.iter().map(|one| DVec3::from(one.position)).sum::<DVec3>() / count;
    let mean_phase = observations.iter().map(phase).fold(kurbo::Vec2::ZERO, |sum, next| sum + next) / count;
    let (mut sum, mut norm) = (DVec3::ZERO, 0.0);
    for one in observations {
        let (offset, turn) =
            ((DVec3::from(one.position) - mean).reject_from_normalized(axis), phase(one) - mean_phase);
        sum += rotate(offset, kurbo::Vec2::new(turn.x, -turn.y));
        norm += turn.hypot2();
    }
    let centre = mean - rotate(sum / norm, mean_phase);
    circle(centre, centre + sum / norm, spin)
}
