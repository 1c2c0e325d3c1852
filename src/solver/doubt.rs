//! Where the search of a steered flight stops short, and whether an intercept could then be missing.
//!
//! Steering takes one launch to reach each point at each time. Strong spin folds the shots' surface over, and a top
//! speed makes many launches fly alike, so there it may find none, or jump from one to another. The thresholds
//! were chosen by trial.

use std::f64::consts::FRAC_PI_2;

use super::problem::Problem;
use super::sample::Sample;
use super::weapon::Fixed;

/// A root may be hidden by a sample whose gap is within this share of its travel.
const NEAR: f64 = 0.25;
/// In radians. A weapon that chooses its speed is not sure to find a shot that spin turns by more.
const LOOPING: f64 = FRAC_PI_2;
/// A cell is brief at this share of its time. A target is calm in it if it moves by the other share of the gap.
const BRIEF_CELL: f64 = 1.0 / 32.0;
const CALM: f64 = 0.1;
/// A cell holds a fold if, at this share of its time, all else moves by only the other share of the travel's change.
const FOLD_CELL: f64 = 1e-4;
const FOLD: f64 = 1e-2;

/// Notes that an intercept may be missing by a sample, if one would count there.
pub(super) fn note(problem: Problem<'_>, sample: &Sample) {
    // The least speed is proved by searches at a fixed speed, which have doubts of their own.
    let is_a_survey = problem.weapon.fixed == Fixed::LeastSpeed;
    if sample.t <= problem.horizon && !is_looping(problem, sample) && !is_a_survey {
        problem.budget.is_in_doubt.set(true);
    }
}

pub(super) fn is_near(sample: &Sample) -> bool {
    sample.gap.abs() <= NEAR * sample.launch.travel.length()
}

/// Whether halving a cell would only chase a jump in the steering. Near a root, that is noted as a doubt.
pub(super) fn is_past_halving(problem: Problem<'_>, a: &Sample, b: &Sample) -> bool {
    let share = (b.t - a.t) / b.t;
    if share >= BRIEF_CELL || !problem.weapon.flight.is_driven() {
        return false;
    }
    let is_moot = |sample: &Sample| is_looping(problem, sample) || is_backward(problem, sample);
    let is_aside = a.gap * b.gap > 0.0 && !is_near(a) && !is_near(b);
    let moved = a.point.distance(b.point);
    let bend = || problem.target.bend(&a.chord_to(b)).position_error;
    if (is_moot(a) && is_moot(b)) || (is_aside && moved + bend() < CALM * a.gap.abs().min(b.gap.abs())) {
        return true;
    }
    let jump = a.launch.travel.distance(b.launch.travel);
    let is_fold = share < FOLD_CELL && moved.max(share * a.launch.travel.length()) < FOLD * jump;
    if is_fold && !is_aside && !is_looping(problem, b) {
        note(problem, a);
    }
    is_fold
}

/// Whether a weapon that chooses its speed needs so much of it that spin would turn the shot round.
fn is_looping(problem: Problem<'_>, sample: &Sample) -> bool {
    problem.weapon.speed().is_none()
        && problem.weapon.flight.spin.curvature() * sample.launch.travel.length() > LOOPING
}

/// At a fixed speed, a launch that is found and is no shot faces the wrong way for its spin.
fn is_backward(problem: Problem<'_>, sample: &Sample) -> bool {
    problem.weapon.speed().is_some() && sample.launch.falls_short() && !sample.launch.is_lost()
}
