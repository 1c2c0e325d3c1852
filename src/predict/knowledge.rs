//! What the shooter knows at a launch.

use glam::DVec3;

use super::least_squares::fit_polynomial;
use super::observation::Observation;
use super::sensor::Sensor;
use super::subject::Subject;
use crate::motion::{Axes, State};
use crate::recording::StateError;

/// A window is widened by this share, so that rounding cannot drop a sample that lies on its edge.
const WINDOW_ROUNDING: f64 = 1e-9;

/// All that a predictor may know at one launch. It holds no reference to the target's true path.
#[derive(Clone, Debug)]
pub struct Knowledge {
    pub(super) now: f64,
    /// These are evenly spaced in time, and there is at least one.
    pub(super) observations: Vec<Observation>,
    /// The truth at `now`, which is known only without a sensor.
    pub(super) state: Option<State>,
    /// How far off that is, if it is estimated from a track's rows.
    pub(crate) state_error: StateError,
    pub(super) noise: f64,
    /// The noise that a track has already, likewise on each axis.
    pub(super) recorded_noise: f64,
    pub(super) axes: Axes,
    /// The longest flight that the solver may ask about.
    pub(super) horizon: f64,
}

impl Knowledge {
    /// What is known at `now`, through `sensor` or as code inside a game knows it. `None` if the
    /// subject has no value when it is looked at. `horizon` gives the longest flight to where the target
    /// was last seen. If the predictor uses no `derivatives`, a track's are not estimated.
    pub(crate) fn gather(
        subject: &Subject,
        sensor: Option<&Sensor>,
        axes: Axes,
        now: f64,
        derivatives: usize,
        horizon: impl FnOnce(DVec3) -> f64,
    ) -> Option<Self> {
        let observations = match sensor {
            Some(sensor) => sensor.observe(subject, axes, now),
            None => Sensor::DEFAULT.observe_exactly(subject, axes, now),
        };
        let estimate = sensor.is_none().then(|| subject.estimate(axes, now, derivatives));
        if estimate.is_some_and(|estimate| !estimate.state.is_finite()) {
            return None;
        }
        let latest = *observations.last()?;
        Some(Self {
            now,
            observations,
            state: estimate.map(|estimate| estimate.state),
            state_error: estimate.map(|estimate| estimate.error).unwrap_or_default(),
            noise: sensor.map_or(0.0, |sensor| sensor.noise),
            recorded_noise: sensor.map_or(0.0, |sensor| subject.noise(axes, latest.t, sensor.rate)),
            axes,
            horizon: horizon(latest.position.into()),
        })
    }

    /// The time of the launch, on the scenario's clock.
    pub fn now(&self) -> f64 {
        self.now
    }

    /// The observations that have arrived, oldest first. There is at least one. Without a sensor
    /// they are exact, and the last is at [`now`](Self::now).
    pub fn observations(&self) -> &[Observation] {
        &self.observations
    }

    /// The newest observation.
    pub fn latest(&self) -> Observation {
        self.observations[self.observations.len() - 1]
    }

    /// The target's true velocity at the launch, which is known only without a sensor. A track's is estimated
    /// from its rows.
    pub fn velocity(&self) -> Option<[f64; 3]> {
        self.state.map(|state| state.velocity.into())
    }

    /// The target's true acceleration at the launch, likewise.
    pub fn acceleration(&self) -> Option<[f64; 3]> {
        self.state.map(|state| state.acceleration.into())
    }

    /// The standard deviation of the sensor's noise on each axis.
    pub fn noise(&self) -> f64 {
        self.noise
    }

    /// The unit vector that points up: +y, unless the scenario says −y or +z.
    pub fn up(&self) -> [f64; 3] {
        self.axes.up().into()
    }

    /// 2 or 3.
    pub fn dimensions(&self) -> usize {
        self.axes.dimensions()
    }

    /// The straight line that fits the observations best, as a rough guess at where the target is going.
    pub(crate) fn steady_course(&self) -> State {
        fit_polynomial(&self.observations, 1, self.now)
    }

    /// The real observations of the last `window` seconds, but no fewer than `least` if there are as many.
    pub(super) fn recent(&self, window: f64, least: usize) -> &[Observation] {
        let since = self.latest().t - window * (1.0 + WINDOW_ROUNDING);
        let first_in_window = self
            .observations
            .partition_point(|observation| observation.t < since || observation.extrapolated);
        let first_needed = self.observations.len().saturating_sub(least);
        &self.observations[first_in_window.min(first_needed)..]
    }
}
