//! Flies a shot through still air, with the derivatives of its path by its launch.

use glam::DVec2;

use super::moment::{Moment, Varied};
use crate::flight::dormand_prince::{
    ERROR, SOLUTION, STAGE_2, STAGE_3, STAGE_4, STAGE_5, STAGE_6, step_growth,
};

/// The tolerance for a shot that is fired, and for the last trials in aiming it. It was chosen by
/// trial, to keep well within the accuracy of 1e-6 that is promised for a whole flight.
pub(super) const FINE_TOLERANCE: f64 = 2e-9;

/// This only ends a flight that has gone wrong. Slowing from the greatest speed to the terminal one
/// takes a small part of it.
const MOST_STEPS: usize = 5_000;

/// The forces on a shot, in a vertical plane that moves with the wind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Air {
    /// The k in an acceleration of −k·|w|·w.
    pub drag: f64,
    /// A magnitude.
    pub gravity: f64,
}

/// One step of the integrator, which may yet be rejected.
struct Step {
    end: Moment,
    /// The acceleration at the end, which is also the first stage of the next step.
    acceleration: Varied,
    /// An estimate of the error in the velocity.
    error: DVec2,
}

/// How far each unit of `speed` carries a shot along a straight line in the time `t`, under this `drag`.
pub(in crate::flight) fn straight_gain(drag: f64, speed: f64, t: f64) -> f64 {
    /// Below this, ln(1 + x)/x is 1, and the guard spares it from 0/0.
    const NEGLIGIBLE: f64 = 1e-100;

    let x = drag * speed * t;
    if x > NEGLIGIBLE { t * x.ln_1p() / x } else { t }
}

impl Air {
    /// Flies for `duration`, showing `visit` the end of each step. Each step's error in the velocity is
    /// held to the share `tolerance` of the speed.
    ///
    /// Once the shot is sinking steadily it takes no more steps. The result is earlier than `duration`
    /// only if the steps ran out.
    pub fn fly(
        &self,
        launch: DVec2,
        duration: f64,
        tolerance: f64,
        mut visit: impl FnMut(&Moment),
    ) -> Moment {
        let mut now = Moment::at_launch(launch);
        let mut acceleration = self.varied_acceleration(now.velocity);
        let terminal = self.terminal_speed();
        // Drag changes the velocity over a time of about 1/(drag·speed), and the error of a step goes as
        // the fifth power of its share of that time. The factor was chosen by trial.
        let mut h = 2.0 * tolerance.powf(0.2) / (self.drag * (launch.length() + terminal));
        // Near the terminal speed, longer steps would wobble about it and never settle.
        let longest = 1.0 / (self.drag * terminal);
        // Near the top of a steep shot the speed is next to nothing, and no measure for the error.
        let least_speed = terminal.min(self.gravity * duration) / 2.0;
        for _ in 0..MOST_STEPS {
            let is_last = h >= duration - now.t;
            if is_last {
                h = duration - now.t;
            }
            let step = self.step(&now, acceleration, h);
            let speed = step.end.velocity.value.length().min(now.velocity.value.length());
            let allowed = tolerance * (speed + least_speed);
            let error_ratio = step.error.length() / (allowed + f64::MIN_POSITIVE);
            if error_ratio <= 1.0 {
                now = step.end;
                acceleration = step.acceleration;
                let is_sinking = now.is_sinking(terminal, tolerance);
                if is_sinking {
                    now.velocity = Varied { value: DVec2::NEG_Y * terminal, ..Varied::ZERO };
                }
                visit(&now);
                if is_last || is_sinking {
                    now.position.value += now.velocity.value * (duration - now.t);
                    return Moment { t: duration, ..now };
                }
            }
            h = longest.min(h * step_growth(error_ratio));
        }
        now
    }

    /// The same end without gravity, where a shot at `speed` along x flies straight and needs no steps.
    ///
    /// Then v′ = −k·v², so the speed has fallen by the factor 1 + k·speed·t, and the distance is the logarithm
    /// of that over k. A little velocity across the line only turns it.
    pub fn fly_straight(&self, speed: f64, t: f64) -> Moment {
        let slowing = 1.0 + self.drag * speed * t;
        let gain = straight_gain(self.drag, speed, t);
        let varied = |value: f64, by_x: f64, by_y: f64| Varied {
            value: DVec2::X * value,
            by_x: DVec2::X * by_x,
            by_y: DVec2::Y * by_y,
        };
        Moment {
            t,
            velocity: varied(speed / slowing, 1.0 / (slowing * slowing), 1.0 / slowing),
            position: varied(speed * gain, t / slowing, gain),
        }
    }

    pub fn acceleration(&self, velocity: DVec2) -> DVec2 {
        velocity * (-self.drag * velocity.length()) - DVec2::Y * self.gravity
    }

    /// The speed at which drag balances gravity.
    pub fn terminal_speed(&self) -> f64 {
        (self.gravity / self.drag).sqrt()
    }

    /// `t` in units of the time that gravity alone would take to reach the terminal speed.
    pub fn settling_times(&self, t: f64) -> f64 {
        t * (self.gravity * self.drag).sqrt()
    }

    /// The acceleration with its derivatives. A small change d in w changes −k·|w|·w by
    /// −k·|w|·d − k·w·(w·d)/|w|.
    #[inline(always)]
    fn varied_acceleration(&self, velocity: Varied) -> Varied {
        let w = velocity.value;
        let speed = w.length();
        let slowing = -self.drag * speed;
        // The tiny term spares a shot at rest from 0/0.
        let along = w * (-self.drag / (speed + f64::MIN_POSITIVE.sqrt()));
        let vary = |change: DVec2| change * slowing + along * w.dot(change);
        Varied { value: self.acceleration(w), by_x: vary(velocity.by_x), by_y: vary(velocity.by_y) }
    }

    /// Advances by the time `h` from `now`, where the acceleration is `a1`. No force depends on the
    /// position, so the stages hold only velocities, and the position is their weighted sum.
    #[inline(always)]
    fn step(&self, now: &Moment, a1: Varied, h: f64) -> Step {
        let v1 = now.velocity;
        let v2 = v1.advanced(h, [&a1], STAGE_2);
        let a2 = self.varied_acceleration(v2);
        let v3 = v1.advanced(h, [&a1, &a2], STAGE_3);
        let a3 = self.varied_acceleration(v3);
        let v4 = v1.advanced(h, [&a1, &a2, &a3], STAGE_4);
        let a4 = self.varied_acceleration(v4);
        let v5 = v1.advanced(h, [&a1, &a2, &a3, &a4], STAGE_5);
        let a5 = self.varied_acceleration(v5);
        let v6 = v1.advanced(h, [&a1, &a2, &a3, &a4, &a5], STAGE_6);
        let a6 = self.varied_acceleration(v6);
        let velocity = v1.advanced(h, [&a1, &a3, &a4, &a5, &a6], SOLUTION);
        let a7 = self.varied_acceleration(velocity);
        let position = now.position.advanced(h, [&v1, &v3, &v4, &v5, &v6], SOLUTION);
        let error = Varied::ZERO.advanced(h, [&a1, &a3, &a4, &a5, &a6, &a7], ERROR).value;
        Step { end: Moment { t: now.t + h, velocity, position }, acceleration: a7, error }
    }
}
