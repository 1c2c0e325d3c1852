//! The answer of a closed form: two numbers that place every shot at one time.

use glam::DVec3;

use super::environment::Environment;

/// What has become of a launch after some time. Relative to the air, the shot has moved by
/// `gain` × its launch velocity + `fall` × gravity.
///
/// Over time, `gain_rate` never rises and `fall_rate` never falls, and each is a linear function of
/// the other unless `gain_rate` is constant. The bounds on a path's bend rest on this.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Response {
    /// In seconds. In a vacuum it is t.
    pub gain: f64,
    /// In seconds squared. In a vacuum it is t²/2.
    pub fall: f64,
    /// The derivative of `gain` by time.
    pub gain_rate: f64,
    /// The derivative of `fall` by time.
    pub fall_rate: f64,
}

impl Response {
    /// How far a shot launched at `velocity` has moved in the world by `t`, the time of this response.
    #[inline]
    pub fn displacement(&self, environment: Environment, velocity: DVec3, t: f64) -> DVec3 {
        let Environment { gravity, wind } = environment;
        wind * t + (velocity - wind) * self.gain + gravity * self.fall
    }

    /// The velocity in the world, at the time of this response, of a shot launched at `velocity`.
    #[inline]
    pub fn velocity(&self, environment: Environment, velocity: DVec3) -> DVec3 {
        let Environment { gravity, wind } = environment;
        wind + (velocity - wind) * self.gain_rate + gravity * self.fall_rate
    }
}
