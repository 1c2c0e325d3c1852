//! The launch that reaches a point at a time under any forces, by Newton's method on [`Trials`].
//!
//! Each search starts afresh, so its answer does not depend on what was asked before. The thresholds were
//! chosen by trial.

use glam::{DMat3, DVec3};

use super::trials::{Facing, Guess, Trial, Trials};
use crate::flight::driven::FINE_TOLERANCE;
use crate::flight::model::Flight;
use crate::flight::parts::Departure;
use crate::geometry::Interval;

/// The integrator's tolerance for a first answer.
const ROUGH_TOLERANCE: f64 = 1e-6;
/// A trial's error is taken to be this many times the tolerance, as a share of how far it has flown.
const ERROR_MARGIN: f64 = 4.0;
/// A shot that is fired is within this share of its flight's size, which leaves a margin on the 1e-6 that is promised.
const ACCURACY: f64 = 2e-7;
/// A first answer is within this share of the distance from the centre.
const ROUGH_SHARE: f64 = 1e-4;
/// It is enough if it is this share of the weapon's own travel from that, and this many times its own error.
const CLEAR_SHARE: f64 = 0.02;
const CLEAR_ERRORS: f64 = 30.0;
/// Derivatives are measured over this share of a guess's size.
const NUDGE: f64 = 3e-4;
/// A guess's size is at least this share of how far its shot has flown, so that a nudge shows above the error.
const LEAST_SIZE: f64 = 0.02;
/// The derivatives are kept while each step leaves no more than this share of the distance to go.
const GOOD_PROGRESS: f64 = 0.2;
/// A step is at most this many times a guess's size, and turns it by at most this many radians.
const LONGEST_STEP: f64 = 8.0;
const SHARPEST_TURN: f64 = 0.7;
const MOST_ROUNDS: usize = 24;
const MOST_HALVINGS: usize = 8;

/// The launches that a weapon has to choose from.
pub(crate) struct Steering<'a> {
    pub flight: &'a Flight,
    /// The weapon's own velocity.
    pub carried: DVec3,
    /// The speeds that it may use. They are one if its speed is fixed.
    pub speeds: Interval,
    pub facing: Facing,
    /// Whether nothing leaves the plane of x and y.
    pub is_plane: bool,
}

/// The launch that reaches a point at a time, or else the one that would if it were scaled.
pub(crate) struct Steered {
    /// Along the barrel, and longer the more speed is needed.
    pub travel: DVec3,
    /// The length that it has at the least of the speeds.
    pub radius: f64,
    /// How far that length may be off.
    pub noise: f64,
    /// About how much the travel can change for each unit that the point moves.
    pub sensitivity: f64,
    pub departure: Departure,
    /// Whether the weapon has the speed, if it chooses one, and the barrel faces the way that its spin is for.
    pub is_real: bool,
    /// Whether Newton's method found it. If not, this is the nearest that it got.
    pub is_settled: bool,
    /// Whether its shot, which is never scaled, gets to the point as closely as is promised.
    pub is_accurate: bool,
    /// The way out of the surface that the shots of its speed make, and the shot's velocity there.
    pub normal: DVec3,
    pub arrival: DVec3,
    /// The integrator's steps, or the ticks, that it took.
    pub steps: usize,
}

/// Where Newton's method has got to.
struct Estimate {
    trial: Trial,
    /// The step, as [`Trials::moved`] takes it, that would move the trial's point by a vector.
    inverse: DMat3,
    is_settled: bool,
}

impl Steering<'_> {
    /// `goal` is relative to the weapon. One of fixed speed gets only enough accuracy to tell whether it reaches.
    pub fn aim(&self, goal: DVec3, t: f64) -> Steered {
        let mut trials = Trials::new(self.flight, self.carried, self.speeds, t, ROUGH_TOLERANCE);
        let guess = self.first_guess(&mut trials, goal);
        let estimate = self.iterate(&mut trials, guess, goal, ROUGH_SHARE * guess.travel.length());
        let rough = self.answer(&trials, &estimate, goal);
        let gap = (rough.travel.length() - rough.radius).abs();
        let is_clear = gap > (CLEAR_SHARE * rough.radius).max(CLEAR_ERRORS * rough.noise);
        if !rough.is_settled || (is_clear && self.is_fixed()) {
            return rough;
        }
        trials.tolerance = FINE_TOLERANCE;
        let estimate = self.iterate(&mut trials, estimate.trial.guess, goal, 0.0);
        self.answer(&trials, &estimate, goal)
    }

    fn is_fixed(&self) -> bool {
        self.speeds.length() == 0.0
    }

    /// The travel from the centre to the goal.
    fn first_guess(&self, trials: &mut Trials<'_>, goal: DVec3) -> Guess {
        let up = self.flight.up;
        let mut heading = DVec3::X;
        if !self.is_plane {
            heading = (goal - trials.centre(DVec3::ZERO)).reject_from_normalized(up).normalize_or(heading);
        }
        if self.facing == Facing::Away {
            heading = -heading;
        }
        let offset = goal - trials.centre(heading);
        Guess { travel: heading * heading.dot(offset) + up * up.dot(offset), heading }
    }

    /// It ends within the `allowance` of the goal, or within the trials' own error.
    fn iterate(&self, trials: &mut Trials<'_>, guess: Guess, goal: DVec3, allowance: f64) -> Estimate {
        let mut trial = trials.fly(guess);
        let mut inverse = self.inverse(trials, &trial);
        let mut is_fresh = true;
        for _ in 0..MOST_ROUNDS {
            let distance = trial.point.distance(goal);
            if distance <= allowance.max(error(trials, &trial)) {
                return Estimate { trial, inverse, is_settled: true };
            }
            let tries = if is_fresh { MOST_HALVINGS } else { 1 };
            match closer(trials, &trial, inverse * (goal - trial.point), goal, tries) {
                Some(next) => trial = next,
                None if is_fresh => break,
                None => {}
            }
            is_fresh = trial.point.distance(goal) > GOOD_PROGRESS * distance;
            if is_fresh {
                inverse = self.inverse(trials, &trial);
            }
        }
        // An integrator's error jumps where its steps change, and the goal may lie within such a jump.
        let is_settled = trial.point.distance(goal) <= allowance.max(CLEAR_ERRORS * error(trials, &trial));
        Estimate { trial, inverse, is_settled }
    }

    /// It is zero if the trial's point cannot be moved in every direction.
    fn inverse(&self, trials: &mut Trials<'_>, trial: &Trial) -> DMat3 {
        let size = size(trial);
        let mut slope = |axis: DVec3| {
            let nudged = trials.moved(trial.guess, axis * (NUDGE * size), size);
            (trials.fly(nudged).point - trial.point) / (NUDGE * size)
        };
        let across = if self.is_plane { DVec3::Z } else { slope(DVec3::Z) };
        let inverse = DMat3::from_cols(slope(DVec3::X), slope(DVec3::Y), across).inverse();
        if inverse.is_finite() { inverse } else { DMat3::ZERO }
    }

    fn answer(&self, trials: &Trials<'_>, estimate: &Estimate, goal: DVec3) -> Steered {
        let Estimate { trial, inverse, is_settled } = *estimate;
        let Guess { travel, heading } = trial.guess;
        let direction = trial.departure.direction;
        let along = DVec3::new(direction.dot(heading), direction.dot(self.flight.up), 0.0);
        let across = if trials.has_backspin() { 0.0 } else { direction.dot(self.flight.up.cross(heading)) };
        // This is how the travel's length changes as the point moves, so it is square to the shots' surface.
        let normal = inverse.transpose() * along.with_z(across);

        let off = error(trials, &trial).max(if is_settled { trial.point.distance(goal) } else { 0.0 });
        let turning = if trials.has_backspin() { 0.0 } else { inverse.row(2).length() };
        Steered {
            travel,
            radius: trials.gauge.travel(self.speeds.low),
            noise: off * normal.length(),
            sensitivity: inverse.row(0).length().max(inverse.row(1).length()).max(turning),
            departure: trial.departure,
            is_real: (self.is_fixed() || trial.scale == 1.0) && (!trials.has_backspin() || along.x > 0.0),
            is_settled,
            is_accurate: trial.shot.position.distance(goal) <= ACCURACY * trial.size_of_flight(&trials.gauge),
            normal,
            arrival: trial.shot.velocity,
            steps: trials.steps,
        }
    }
}

/// The first of a step, its half and so on that brings a trial closer to the goal.
fn closer(trials: &mut Trials<'_>, trial: &Trial, step: DVec3, goal: DVec3, tries: usize) -> Option<Trial> {
    let size = size(trial);
    let mut step = step.clamp_length_max(LONGEST_STEP * size);
    if trials.has_backspin() {
        step.z = step.z.max(-SHARPEST_TURN * size).min(SHARPEST_TURN * size);
    }
    for _ in 0..tries {
        let next = trials.fly(trials.moved(trial.guess, step, size));
        if next.point.distance_squared(goal) < trial.point.distance_squared(goal) {
            return Some(next);
        }
        step /= 2.0;
    }
    None
}

/// The scale of a trial's travel, by which steps from it are measured.
fn size(trial: &Trial) -> f64 {
    trial.guess.travel.length().max(LEAST_SIZE * trial.shot.position.length())
}

/// How far a trial's point may be off.
fn error(trials: &Trials<'_>, trial: &Trial) -> f64 {
    ERROR_MARGIN * trials.tolerance * trial.size_of_flight(&trials.gauge) * trial.scale.max(1.0)
}
