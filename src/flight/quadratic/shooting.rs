//! The launch that reaches a point at a time under quadratic drag, by Newton's method.
//!
//! Each trial is a whole flight, so the work goes into needing few: a search starts from the last
//! one's trial, flies roughly until it is close, and stops once its caller would not notice more
//! accuracy. The thresholds for this were chosen by trial.

use glam::{DVec2, DVec3};

use super::air::{Air, straight_gain};
use super::moment::Moment;
use super::plane::Plane;
use super::precision::Precision;
use crate::flight::environment::Environment;

// These are sizes of a Newton step, as shares of the speed. The error after a step is about its square.
/// Below this, the last search's trial is a better start than a fresh guess.
const NEARBY: f64 = 0.6;
/// Below this, the step gives a rough answer.
const ROUGHLY_SETTLED: f64 = 5e-2;
/// Below this, more trials of the same precision would only chase their own error.
const READY_FOR_FINER: f64 = 5e-3;
/// Below this, the step from a fine trial is as accurate as that trial.
const SETTLED: f64 = 3e-5;
/// The allowance for the error after a step, in squares of that step.
const STEP_ERROR: f64 = 8.0;

/// A search that has not settled after this many trials is taken to have no answer.
const MOST_TRIALS: usize = 60;

/// Finds launches by flying trial shots. It starts each search from what the last one learned.
pub(crate) struct Shooting {
    environment: Environment,
    air: Air,
    /// The speed needed grows exponentially with distance, so past this airspeed it is not pursued.
    fastest: f64,
    last: Option<Trial>,
    /// The integrator's steps since [`take_steps`](Self::take_steps).
    steps: usize,
}

/// The launch that reaches a point at a time.
pub(crate) struct Found {
    /// The launch velocity in the world.
    pub velocity: DVec3,
    /// How much the velocity can change when the point moves by one unit within the shot's plane.
    pub sensitivity: f64,
    /// The derivative of the velocity by the time at which the same point is to be reached.
    pub later: DVec3,
    /// If no launch was found, what is left to go after the last trial, which `velocity` then is. That
    /// is most often because the point is beyond the fastest shot.
    pub shortfall: Option<DVec3>,
}

/// Where a shot has to be, relative to the air and in its plane, and when.
#[derive(Clone, Copy)]
struct Goal {
    position: DVec2,
    t: f64,
}

/// A launch to try.
#[derive(Clone, Copy)]
struct Guess {
    launch: DVec2,
    precision: Precision,
}

/// How a search ended.
struct Ending {
    last: Trial,
    /// The launch that reaches the goal, if one was found.
    answer: Option<DVec2>,
}

impl Shooting {
    pub(in crate::flight) fn new(environment: Environment, drag: f64, fastest: f64) -> Self {
        let air = Air { drag, gravity: environment.gravity.length() };
        Self { environment, air, fastest, last: None, steps: 0 }
    }

    /// The launch that has moved by `displacement` at time `t`. `leeway` tells how wrong a velocity
    /// may be without changing the caller's verdict on it, and no more accuracy than that is sought.
    pub fn aim(&mut self, displacement: DVec3, t: f64, leeway: impl Fn(DVec3) -> f64) -> Found {
        let Environment { gravity, wind } = self.environment;
        let (plane, position) = Plane::holding(displacement - wind * t, gravity);
        let Ending { last, answer } =
            self.search(Goal { position, t }, |launch| leeway(wind + plane.to_world(launch)));
        let inverse = last.end.jacobian().inverse();
        // In a moment more the shot moves on by its own velocity and the wind's, and the launch must
        // change to undo that. The part of the wind across the plane is undone by turning the plane.
        let wind_within = plane.project(wind);
        let within = plane.to_world(inverse * (last.end.velocity.value + wind_within));
        let across = (wind - plane.to_world(wind_within)) / last.sideways_gain();
        let shortfall = match answer {
            Some(_) => None,
            None => Some(plane.to_world(position - last.end.position.value)),
        };
        Found {
            velocity: wind + plane.to_world(answer.unwrap_or(last.launch)),
            sensitivity: (inverse.x_axis.length_squared() + inverse.y_axis.length_squared()).sqrt(),
            later: -within - across,
            shortfall,
        }
    }

    /// As a function of the barrel's speed, about how far each unit of that speed has carried a shot by
    /// time `t`, if the air already passes the weapon at `airspeed`.
    ///
    /// Along a straight line, a shot of speed v covers ln(1 + k·v·t)/k. So this is exact when there is
    /// neither gravity nor that airspeed. Otherwise it is only a smooth guess, but speed × gain still
    /// rises with the speed, so comparing those products compares the speeds.
    pub fn gain(&self, t: f64, airspeed: f64) -> impl Fn(f64) -> f64 + use<> {
        let air = self.air;
        // Falling adds to the drag, so a launch has little effect after one settling time.
        let effective_time = t / air.settling_times(t).hypot(1.0);
        let time = straight_gain(air.drag, airspeed, effective_time);
        move |speed| straight_gain(air.drag, speed, time)
    }

    /// The steps that the integrator has taken since the last call.
    pub fn take_steps(&mut self) -> usize {
        std::mem::take(&mut self.steps)
    }

    /// Starts from the last search's trial if that is near the goal, and otherwise from a fresh guess.
    fn search(&mut self, goal: Goal, leeway: impl Fn(DVec2) -> f64) -> Ending {
        let mut warm_start = None;
        if let Some(last) = self.last {
            let step = last.newton_step(goal);
            let change = self.share_of_speed(&last, step).max((goal.t - last.end.t).abs() / goal.t);
            if last.precision == Precision::Fine && change <= SETTLED {
                return Ending { last, answer: Some(last.launch + step) };
            }
            let launch = self.limited_step(&last, step);
            if change < NEARBY && !launch.is_nan() {
                let precision = if change <= READY_FOR_FINER {
                    Precision::within(leeway(launch), launch.length())
                } else {
                    Precision::Rough
                };
                warm_start = Some(Guess { launch, precision });
            }
        }
        let start = warm_start
            .unwrap_or_else(|| Guess { launch: self.first_guess(goal), precision: Precision::Rough });
        self.iterate(start, goal, leeway)
    }

    /// Newton's method, which goes halfway back to the best launch whenever a step makes things worse.
    fn iterate(&mut self, mut guess: Guess, goal: Goal, leeway: impl Fn(DVec2) -> f64) -> Ending {
        let mut best_launch = guess.launch;
        let mut least_error = f64::INFINITY;
        let mut trials = 0;
        loop {
            let trial = self.fly(guess, goal.t);
            trials += 1;
            let step = trial.newton_step(goal);
            if trial.end.t < goal.t || trials == MOST_TRIALS || !step.is_finite() {
                return Ending { last: trial, answer: None };
            }
            self.last = Some(trial);

            let error = goal.position - trial.end.position.value;
            // After a long fall, rounding in the height is all the error that is left.
            let is_exact = error.length() <= 4.0 * f64::EPSILON * goal.position.length();
            let share = if is_exact { 0.0 } else { self.share_of_speed(&trial, step) };
            let answer = trial.launch + step;
            let answer_error = (trial.precision.error() + STEP_ERROR * share * share) * trial.launch.length();
            let is_settled = trial.precision == Precision::Fine && share <= SETTLED;
            if is_settled || (share <= ROUGHLY_SETTLED && leeway(answer) > answer_error) {
                return Ending { last: trial, answer: Some(answer) };
            }
            if share <= READY_FOR_FINER
                && let Some(finer) = trial.precision.finer()
            {
                let needed = Precision::within(leeway(answer), answer.length());
                guess = Guess { launch: answer, precision: finer.max(needed) };
                // The errors of rougher trials are no measure for those of finer ones.
                least_error = f64::INFINITY;
                continue;
            }

            let next = self.limited_step(&trial, step);
            let is_worse = error.length() > least_error;
            let falls_short = error.dot(trial.launch) > 0.0;
            if falls_short && self.has_no_more_to_give(trial.launch, next, is_worse) {
                return Ending { last: trial, answer: None };
            }
            if is_worse {
                guess.launch = best_launch.midpoint(trial.launch);
            } else {
                least_error = error.length();
                best_launch = trial.launch;
                guess.launch = next;
            }
        }
    }

    fn fly(&mut self, guess: Guess, t: f64) -> Trial {
        let Guess { launch, precision } = guess;
        if self.air.gravity == 0.0 {
            self.steps += 1;
            return Trial { launch, end: self.air.fly_straight(launch.x, t), precision: Precision::Fine };
        }
        let end = self.air.fly(launch, t, precision.tolerance(), |_| self.steps += 1);
        Trial { launch, end, precision }
    }

    /// Whether a `launch` and the `next` are both at the fastest speed, with little to gain from turning.
    fn has_no_more_to_give(&self, launch: DVec2, next: DVec2, is_worse: bool) -> bool {
        /// A launch with this share of the fastest speed is at that limit.
        const AT_LIMIT: f64 = 0.99;
        /// In radians.
        const SLIGHT_TURN: f64 = 0.1;

        let is_at_limit = launch.length().min(next.length()) > AT_LIMIT * self.fastest;
        is_at_limit && (is_worse || next.distance(launch) < SLIGHT_TURN * self.fastest)
    }

    /// The length of a step from a trial, as a share of that trial's speed.
    fn share_of_speed(&self, trial: &Trial, step: DVec2) -> f64 {
        /// A shot that is merely dropped has no speed to measure by, so this share of what gravity gives
        /// it is added.
        const GRAVITY_SHARE: f64 = 1e-3;

        let from_gravity = GRAVITY_SHARE * self.air.gravity * trial.end.position.by_x.x;
        step.length() / (trial.launch.length() + from_gravity)
    }

    /// Aims above the goal by the fall from rest, at the speed that would get there along a straight line.
    ///
    /// After x settling times that fall is ln(cosh x)/k. To cover a distance d in a time t along a line
    /// takes a speed of (e^(k·d) − 1)/(k·t).
    fn first_guess(&self, goal: Goal) -> DVec2 {
        /// For fewer settling times than this, the fall is a vacuum's, and the formula would cancel.
        const BRIEF: f64 = 1e-3;
        /// These limits on k·d keep the speed from 0/0 and from overflow.
        const LEAST_LOSS: f64 = 1e-9;
        const MOST_LOSS: f64 = 30.0;

        let Goal { position, t } = goal;
        let x = self.air.settling_times(t);
        let fall = if x < BRIEF {
            0.5 * self.air.gravity * t * t
        } else {
            // This form of ln(cosh x) cannot overflow.
            (x + (-2.0 * x).exp().ln_1p() - std::f64::consts::LN_2) / self.air.drag
        };
        let line = position + DVec2::Y * fall;
        let loss = (self.air.drag * line.length()).clamp(LEAST_LOSS, MOST_LOSS);
        (line * (loss.exp_m1() / (loss * t))).clamp_length_max(self.fastest)
    }

    /// The launch after a Newton step, kept from pointing away from the goal and from leaping in speed.
    fn limited_step(&self, trial: &Trial, step: DVec2) -> DVec2 {
        /// One step may multiply the speed by this, and add the terminal speed so that it can leave zero.
        const MOST_GROWTH: f64 = 4.0;

        let most = MOST_GROWTH * trial.launch.length() + self.air.terminal_speed();
        let next = trial.launch + step;
        DVec2::new(next.x.max(0.0), next.y).clamp_length_max(most.min(self.fastest))
    }
}

/// A shot that has been flown.
#[derive(Clone, Copy)]
struct Trial {
    launch: DVec2,
    end: Moment,
    precision: Precision,
}

impl Trial {
    /// The change of launch that reaches the goal, to first order in the launch and in the time.
    fn newton_step(&self, goal: Goal) -> DVec2 {
        let coasted = self.end.velocity.value * (goal.t - self.end.t);
        self.end.jacobian().inverse() * (goal.position - self.end.position.value - coasted)
    }

    /// How far the shot moves across its plane for each unit of launch velocity across it.
    ///
    /// Such a velocity only turns the plane, so this is the level distance over the level launch speed.
    /// For a vertical shot that is 0/0, and the derivative is its limit.
    fn sideways_gain(&self) -> f64 {
        let ratio = self.end.position.value.x / self.launch.x;
        if ratio.is_normal() { ratio } else { self.end.position.by_x.x }
    }
}
