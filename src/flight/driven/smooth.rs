//! Integrates a shot's flight. Where the forces jump, at the end of a burn or at the greatest speed, a step ends.

use glam::DVec3;

use super::forces::Forces;
use crate::flight::dormand_prince::{
    ERROR, SOLUTION, STAGE_2, STAGE_3, STAGE_4, STAGE_5, STAGE_6, step_growth,
};
use crate::geometry::Interval;
use crate::motion::State;

/// Only a shot that circles many hundreds of times needs more.
const MOST_STEPS: usize = 50_000;
/// A share of a speed or of an acceleration that is only rounding.
const ROUNDING: f64 = 1e-12;
/// A step may be far longer than the time to reach the greatest speed, so that is timed to this share of the tolerance.
const ROOT_SHARE: f64 = 1e-4;

/// A stretch of the flight in which the acceleration is a continuous function of the velocity.
#[derive(Clone, Copy, PartialEq)]
struct Phase {
    is_burning: bool,
    /// Whether it is at its greatest speed, and would otherwise get faster.
    is_held: bool,
}

/// One step, which may yet be rejected.
struct Step {
    end: State,
    /// An estimate of the error in the velocity.
    error: f64,
}

/// Each step's error in the velocity is held to the share `tolerance` of the speed. Where the acceleration
/// jumps, `visit` is shown the same time twice.
pub(super) fn fly(
    forces: &Forces,
    velocity: DVec3,
    duration: f64,
    tolerance: f64,
    mut visit: impl FnMut(f64, State),
) -> Option<State> {
    let mut now = State { velocity: velocity.clamp_length_max(forces.max_speed), ..State::default() };
    let mut t = 0.0;
    let mut h = duration;
    let mut last_phase = None;
    for _ in 0..MOST_STEPS {
        let phase = Phase::at(forces, t, now.velocity);
        if last_phase.replace(phase) != Some(phase) {
            now.acceleration = phase.acceleration(forces, now.velocity);
            visit(t, now);
        }
        if t >= duration {
            return Some(now);
        }
        let end = if phase.is_burning { forces.burn.min(duration) } else { duration };
        // Steps any longer would wobble about a steady velocity, and never settle.
        let longest = phase.response_time(forces, now.velocity).min(end - t);
        let speed = now.velocity.length() + now.velocity.distance(forces.wind);
        if now.acceleration.length() * longest <= tolerance * speed {
            now.acceleration = DVec3::ZERO;
            visit(t, now);
            now.position += now.velocity * (end - t);
            t = end;
            visit(t, now);
            continue;
        }
        h = h.min(longest);
        let step = phase.step(forces, &now, h);
        // A shot at rest has no speed to measure the error by.
        let least_speed = now.acceleration.length() * h;
        let error_ratio = step.error / (tolerance * speed.max(least_speed));
        if error_ratio <= 1.0 {
            let (taken, reached) = phase.within_max_speed(forces, &now, h, step.end, tolerance);
            t = if taken >= end - t { end } else { t + taken };
            now = reached;
            visit(t, now);
        }
        h *= step_growth(error_ratio);
    }
    None
}

impl Phase {
    fn at(forces: &Forces, t: f64, velocity: DVec3) -> Self {
        let free = Self { is_burning: t < forces.burn, is_held: false };
        let is_fastest = velocity.length() >= forces.max_speed * (1.0 - ROUNDING);
        Self { is_held: is_fastest && free.would_gain_speed(forces, velocity), ..free }
    }

    fn throttle(self) -> f64 {
        f64::from(self.is_burning)
    }

    fn would_gain_speed(self, forces: &Forces, velocity: DVec3) -> bool {
        let acceleration = forces.acceleration(velocity, self.throttle());
        acceleration.dot(velocity) >= -ROUNDING * acceleration.length() * velocity.length()
    }

    #[inline]
    fn acceleration(self, forces: &Forces, velocity: DVec3) -> DVec3 {
        let free = forces.acceleration(velocity, self.throttle());
        if !self.is_held {
            return free;
        }
        free - velocity * (free.dot(velocity).max(0.0) / velocity.length_squared())
    }

    /// About the time in which the forces change with the velocity that they cause.
    fn response_time(self, forces: &Forces, velocity: DVec3) -> f64 {
        let turning = forces.spin.length() * velocity.distance(forces.wind);
        let steering = if self.is_held {
            forces.push(velocity, self.throttle()).length() / forces.max_speed
        } else {
            0.0
        };
        1.0 / (forces.slowing(velocity) + turning + steering)
    }

    /// The length and the end of a step of `h` from `now` to `end`, once it is cut short at the greatest speed.
    fn within_max_speed(
        self,
        forces: &Forces,
        now: &State,
        h: f64,
        mut end: State,
        tolerance: f64,
    ) -> (f64, State) {
        let excess = |state: &State| state.velocity.length() - forces.max_speed;
        let mut taken = h;
        let passes_it = !self.is_held && excess(&end) > 0.0;
        if passes_it {
            let ends = [excess(now).min(-ROUNDING * forces.max_speed), excess(&end)];
            let excess_after = |h: f64| excess(&self.step(forces, now, h).end);
            taken = Interval { low: 0.0, high: h }.root(excess_after, ends, tolerance * ROOT_SHARE);
            end = self.step(forces, now, taken).end;
        }
        if passes_it || excess(&end) > 0.0 || (self.is_held && self.would_gain_speed(forces, end.velocity)) {
            end.velocity = end.velocity.normalize_or_zero() * forces.max_speed;
        }
        (taken, end)
    }

    /// No force depends on the position, so the stages hold only velocities, and the position is their weighted sum.
    fn step(self, forces: &Forces, now: &State, h: f64) -> Step {
        let v1 = now.velocity;
        let a1 = now.acceleration;
        let v2 = v1 + sum([a1], STAGE_2) * h;
        let a2 = self.acceleration(forces, v2);
        let v3 = v1 + sum([a1, a2], STAGE_3) * h;
        let a3 = self.acceleration(forces, v3);
        let v4 = v1 + sum([a1, a2, a3], STAGE_4) * h;
        let a4 = self.acceleration(forces, v4);
        let v5 = v1 + sum([a1, a2, a3, a4], STAGE_5) * h;
        let a5 = self.acceleration(forces, v5);
        let v6 = v1 + sum([a1, a2, a3, a4, a5], STAGE_6) * h;
        let a6 = self.acceleration(forces, v6);
        let velocity = v1 + sum([a1, a3, a4, a5, a6], SOLUTION) * h;
        let acceleration = self.acceleration(forces, velocity);
        let position = now.position + sum([v1, v3, v4, v5, v6], SOLUTION) * h;
        let error = sum([a1, a3, a4, a5, a6, acceleration], ERROR).length() * h;
        Step { end: State { position, velocity, acceleration }, error }
    }
}

#[inline(always)]
fn sum<const N: usize>(vectors: [DVec3; N], weights: [f64; N]) -> DVec3 {
    let mut sum = DVec3::ZERO;
    for index in 0..N {
        sum += vectors[index] * weights[index];
    }
    sum
}
