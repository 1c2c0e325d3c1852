//! The target as the shooter can look at it.
//!
//! That is its true motion, but for what a track leaves open: its derivatives, and its past.

use std::sync::Arc;

use glam::DVec3;

use super::observation::Observation;
use crate::motion::{Axes, Motion, Path, State};
use crate::random::{Stream, normal};
use crate::recording::{Estimate, Recording, StateError};

#[derive(Clone)]
pub(crate) struct Subject {
    motion: Motion,
    past: Past,
    recording: Option<Arc<Recording>>,
    /// If set, the seed of a second helping of the recording's error.
    shake: Option<u64>,
}

/// What is seen of the time before t = 0.
#[derive(Clone, Copy)]
enum Past {
    /// The motion has no start.
    Real,
    /// The target waits at its first point.
    Waiting,
    /// Its motion at t = 0 is continued backward.
    Extrapolated(State),
}

impl Subject {
    pub fn endless(motion: Motion) -> Self {
        Self { motion, past: Past::Real, recording: None, shake: None }
    }

    /// For a motion that stands still until t = 0.
    pub fn waiting(motion: Motion) -> Self {
        Self { past: Past::Waiting, ..Self::endless(motion) }
    }

    pub fn recorded(recording: Arc<Recording>) -> Self {
        let past = Past::Extrapolated(recording.estimate(0.0).state);
        Self { motion: recording.motion(), past, recording: Some(recording), shake: None }
    }

    pub fn motion(&self) -> &Motion {
        &self.motion
    }

    pub fn recording(&self) -> Option<&Recording> {
        self.recording.as_deref()
    }

    /// The same with the other guess at its past, if that is a guess.
    pub fn with_other_past(&self) -> Option<Self> {
        let past = match self.past {
            Past::Real => return None,
            Past::Waiting => Past::Extrapolated(self.motion.path().state(0.0)),
            Past::Extrapolated(_) => Past::Waiting,
        };
        Some(Self { past, ..self.clone() })
    }

    /// The same with as much error again as its recording has, drawn from `seed`.
    pub fn shaken(&self, seed: u64) -> Self {
        Self { shake: Some(seed), ..self.clone() }
    }

    /// Where a launch at `now` finds that it was at time `t`. A launch before t = 0 sees it waiting.
    pub(super) fn sight(&self, axes: Axes, now: f64, t: f64) -> Observation {
        if let Past::Extrapolated(start) = self.past
            && t < 0.0
            && now >= 0.0
        {
            return Observation { t, position: start.position(t).into(), extrapolated: true };
        }
        let position = self.motion.path().position(t) + self.added_error(axes, t);
        Observation { t, position: position.into(), extrapolated: false }
    }

    /// Its state at `now`, as code inside a game would know it, for a predictor that uses so many `derivatives`.
    pub(super) fn estimate(&self, axes: Axes, now: f64, derivatives: usize) -> Estimate {
        let Estimate { mut state, error } = match &self.recording {
            // The fit is most of a launch's work, and leaves the position as it is.
            Some(recording) if derivatives > 0 => recording.estimate(now),
            _ => Estimate { state: self.motion.path().state(now), error: StateError::default() },
        };
        if let Some(seed) = self.shake {
            let draw =
                |offset: i64| normal(seed, Stream::Spread, (now.to_bits() as i64).wrapping_add(offset));
            state.position += self.added_error(axes, now);
            state.velocity += draw(0) * axes.mask() * error.velocity;
            state.acceleration += draw(1) * axes.mask() * error.acceleration;
        }
        Estimate { state, error }
    }

    /// The standard deviation on each axis of the error that is in it already, for samples at this `rate`.
    pub(super) fn noise(&self, axes: Axes, now: f64, rate: f64) -> f64 {
        let noise = self.recording().map_or(0.0, |recording| recording.noise(now, rate));
        noise / (axes.dimensions() as f64).sqrt()
    }

    fn added_error(&self, axes: Axes, t: f64) -> DVec3 {
        match (&self.recording, self.shake) {
            (Some(recording), Some(seed)) => recording.random_error(seed, t) * axes.mask(),
            _ => DVec3::ZERO,
        }
    }
}
