//! The flights in which a shot's position is linear in its launch velocity.

use glam::DVec3;

use super::environment::Environment;
use super::response::Response;
use super::tick::Tick;

/// Below this product of drag and time, linear drag is summed as a series. Here the series is off by
/// 3e-15 of its value, and the closed form loses up to 4e-13 of it to cancellation.
const SERIES_LIMIT: f64 = 1e-3;

/// A flight that has one [`Response`] for all of its shots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ClosedForm {
    Vacuum,
    /// An acceleration of −k·w, where w is the velocity relative to the air.
    LinearDrag(f64),
    Tick(Tick),
}

impl ClosedForm {
    #[inline]
    pub fn response(&self, t: f64) -> Response {
        match self {
            Self::Vacuum => Response { gain: t, fall: 0.5 * t * t, gain_rate: 1.0, fall_rate: t },
            Self::LinearDrag(drag) => linear_drag_response(*drag, t),
            Self::Tick(tick) => tick.response(t),
        }
    }

    /// The acceleration of a shot that is moving at `velocity`.
    pub(super) fn acceleration(&self, environment: Environment, velocity: DVec3) -> DVec3 {
        match self {
            Self::Vacuum => environment.gravity,
            Self::LinearDrag(drag) => environment.gravity - (velocity - environment.wind) * *drag,
            // Straight lines join an engine's ticks.
            Self::Tick(_) => DVec3::ZERO,
        }
    }
}

/// The solution of w′ = g − k·w is w = w₀·e^(−kt) + g·(1 − e^(−kt))/k. Its integral gives
/// gain = (1 − e^(−kt))/k and fall = (t − gain)/k.
fn linear_drag_response(drag: f64, t: f64) -> Response {
    let x = drag * t;
    let gain_rate = (-x).exp();
    if x < SERIES_LIMIT {
        let fall = t * t / 2.0 * (1.0 - x / 3.0 * (1.0 - x / 4.0 * (1.0 - x / 5.0)));
        let gain = t - drag * fall;
        return Response { gain, fall, gain_rate, fall_rate: gain };
    }
    let gain = -(-x).exp_m1() / drag;
    Response { gain, fall: (t - gain) / drag, gain_rate, fall_rate: gain }
}
