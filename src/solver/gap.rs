//! The function of flight time whose roots are the intercepts.
//!
//! Let L(t) be the [`travel`](Launch::travel) of the launch that meets the target at time t: the
//! barrel's velocity times a positive gain. The gap is a length that is zero when the weapon can supply
//! that velocity. It always has the form |offset| − radius, which is all that the search knows of it.
//!
//! # A fixed speed
//!
//! In a closed form, all the shots that the weapon could have fired lie on a sphere, around a shot that
//! was merely let go. The offset is L and the radius is speed × gain, so the gap is the target's
//! distance outside that sphere.
//!
//! Integrated shots lie on no true sphere, and each speed has a gain of its own. But speed × gain rises
//! with the speed, so the gap still has the sign of the needed speed less the weapon's. The gains only
//! distort the space around the shots, and leave the roots where they are.
//!
//! # A fixed pitch
//!
//! The launches of pitch p and any speed make a cone about the vertical. If L rises at an angle e, its
//! level part has the length |L|·cos e and its height is |L|·sin e. So with
//!
//! ```text
//! offset = level(L)·|sin p|          radius = height(L)·cos p·sign(p)
//! ```
//!
//! the gap is sign(p)·|L|·sin(p − e), the distance from the line of the cone's side. Since p is within
//! a right angle of level, that is zero only where e = p, or at the tip where L = 0. At p = 0 the cone
//! is a plane, the offset vanishes, and the gap is the target's depth below that plane.

use std::f64::consts::SQRT_2;

use glam::DVec3;

use super::launch::{Detail, Integrated, Launch};
use super::problem::Problem;
use super::sample::Sample;
use super::weapon::Fixed;
use crate::flight::{Aiming, Response};
use crate::motion::{Bend, Chord};

/// The work of one step of the integrator, in evaluations of a parabola.
const STEP_COST: usize = 4;
/// When only the weapon's own speed is of interest, shooting follows the needed speed up to this many
/// times the weapon's airspeed. Beyond that, only the gap's sign matters. It was chosen by trial.
const NEAR_SPEEDS: f64 = 4.0;
/// The same when any speed will do. The needed speed grows exponentially with distance, so there has
/// to be some limit, and this one is beyond any use.
const ALL_SPEEDS: f64 = 1e8;
/// The factor on a measured curvature, for what three samples cannot see. It was chosen by trial.
const CURVATURE_MARGIN: f64 = 2.5;
/// Where space is distorted, the travel may change across a cell by only this share of its size. It was
/// chosen by trial.
const MOST_SWEEP: f64 = 0.7;
/// Drag is heavy over a travel that is this many times 1/k, the distance in which it takes all but 1/e of
/// a shot's speed.
const HEAVY_DRAG: f64 = 2.0;

/// Samples the gap, and bounds what it does between samples.
pub(super) struct Gap<'a> {
    pub problem: Problem<'a>,
    aiming: Aiming,
    /// The barrel's speed, or a typical one, plus the weapon's own speed through the air.
    airspeed: f64,
    /// A magnitude.
    gravity: f64,
    sample_cost: usize,
    /// The speed with which the needed speed is compared. `None` asks for full accuracy at every speed.
    compared_speed: Option<f64>,
    deepest: Depth,
}

/// How far inside the sphere the target is at some time.
struct Depth {
    /// The gap as a share of the radius, which is negative inside.
    share: f64,
    t: f64,
}

impl<'a> Gap<'a> {
    /// The gap for finding intercepts.
    #[inline]
    pub fn new(problem: Problem<'a>) -> Self {
        let speeds = if problem.weapon.speed().is_some() { NEAR_SPEEDS } else { ALL_SPEEDS };
        Self::following(problem, speeds)
    }

    /// The gap for finding the needed speed, however far that is from the weapon's.
    pub fn at_any_speed(problem: Problem<'a>) -> Self {
        Self::following(problem, ALL_SPEEDS)
    }

    #[inline(always)]
    fn following(problem: Problem<'a>, speeds: f64) -> Self {
        let weapon = problem.weapon;
        let speed = weapon.speed().unwrap_or_else(|| weapon.typical_speed(problem.target.position(0.0)));
        let airspeed = speed + weapon.velocity.distance(weapon.flight.wind);
        Self {
            problem,
            aiming: weapon.flight.aiming(speeds * airspeed),
            airspeed,
            gravity: weapon.flight.gravity.length(),
            sample_cost: problem.sample_cost(),
            compared_speed: weapon.speed(),
            deepest: Depth { share: 0.0, t: 0.0 },
        }
    }

    /// The same, with full accuracy even where the needed speed is far from the weapon's.
    pub fn precise(self) -> Self {
        Self { compared_speed: None, ..self }
    }

    #[inline(always)]
    pub fn at(&mut self, t: f64) -> Sample {
        let Problem { weapon, target, budget, .. } = self.problem;
        budget.spend(self.sample_cost);
        let point = target.position(t);
        // Each arm makes its own sample, which lets a closed form's launch stay in registers.
        match &mut self.aiming {
            Aiming::ClosedForm(form) => {
                let launch = Launch::in_closed_form(form, weapon, point, t);
                self.sample(t, point, launch)
            }
            Aiming::Shooting(shooting) => {
                let launch = Launch::by_shooting(shooting, weapon, point, t, self.compared_speed);
                budget.spend(STEP_COST * shooting.take_steps());
                self.sample(t, point, launch)
            }
        }
    }

    #[inline(always)]
    fn sample(&mut self, t: f64, point: DVec3, launch: Launch) -> Sample {
        let weapon = self.problem.weapon;
        let offset;
        let radius;
        match weapon.fixed {
            Fixed::Speed(speed) => {
                offset = launch.travel;
                radius = launch.radius(speed);
            }
            Fixed::Pitch(pitch) => {
                offset = weapon.axes.level(launch.travel) * pitch.sin().abs();
                radius = weapon.axes.height(launch.travel) * pitch.cos().copysign(pitch);
            }
            // Such a weapon can supply any launch.
            Fixed::FlightTime(_) => {
                offset = DVec3::ZERO;
                radius = 0.0;
            }
        }
        let gap = offset.length() - radius;
        if gap + launch.noise < self.deepest.share * radius && t <= self.problem.horizon {
            self.deepest = Depth { share: gap / radius, t };
        }
        Sample { t, gap, offset, radius, point, launch }
    }

    /// Of the times sampled so far, the one that needed the least speed, if the weapon has more than that.
    pub fn deepest(&self) -> Option<f64> {
        if self.deepest.share < 0.0 { Some(self.deepest.t) } else { None }
    }

    /// How far the offset and the radius can depart from their chords between two samples. Each error
    /// bounds the sum of the two departures. `None` if nothing can be said until the cell is halved.
    ///
    /// For a closed form this is as certain as the target's own bend. For an integrated flight it is an
    /// estimate, from the [`curvature`](Self::curvature) measured around the cell and the sensitivity at
    /// its ends. Now and then, mostly under heavy drag, the truth is several times that estimate, so a pair
    /// of intercepts within one cell can be lost.
    ///
    /// A cone's offset and radius depart by |sin p| and cos p times two perpendicular parts of the
    /// travel's departure. By the Cauchy–Schwarz inequality their sum is at most that departure, so the
    /// sphere's bound holds for the cone too, and the factor of √2 on it is only a margin.
    #[inline]
    pub fn bend(&self, a: &Sample, b: &Sample, curvature: Option<f64>) -> Option<Bend> {
        let duration = b.t - a.t;
        let bend = match (&a.launch.detail, &b.launch.detail) {
            (Detail::ClosedForm(early), Detail::ClosedForm(late)) => {
                self.closed_form_bend(early, late, duration) + self.target_bend(a, b)
            }
            (Detail::Integrated(early), Detail::Integrated(late)) => {
                if self.may_sweep_past(a, b) {
                    return None;
                }
                let flight = Bend::of_acceleration(curvature?, duration);
                flight + self.target_bend(a, b) * early.sensitivity.max(late.sensitivity)
            }
            // One gap finds all its launches in one way.
            _ => return None,
        };
        Some(if self.problem.weapon.speed().is_some() { bend } else { bend * SQRT_2 })
    }

    /// Whether the target may pass the shots unseen between two samples of an integrated flight.
    ///
    /// Distant samples cannot see how the gains distort the space around the shots, so where that matters a
    /// cell has to be short beside its travel. It matters under heavy drag, and next to a launch that falls
    /// short. For a cone it always does, since near the tip any distortion turns the travel by a wide angle.
    fn may_sweep_past(&self, a: &Sample, b: &Sample) -> bool {
        let weapon = self.problem.weapon;
        let size = |sample: &Sample| sample.launch.travel.length().max(sample.radius);
        let is_heavy = weapon.flight.quadratic_drag().is_some_and(|k| k * size(a).max(size(b)) > HEAVY_DRAG);
        let is_distorted =
            is_heavy || weapon.speed().is_none() || a.launch.falls_short() || b.launch.falls_short();
        is_distorted && a.launch.travel.distance(b.launch.travel) > MOST_SWEEP * size(a).min(size(b))
    }

    /// For an integrated flight, an estimate of its share of the second derivative of the offset and the
    /// radius, from three evenly spaced samples.
    ///
    /// That share is in the radius, and in the point less the travel. A constant second derivative c
    /// would put the middle of either c·h²/8 from its chord over a time h, and this solves for c. It is
    /// no bound: a flight that bends one way and then the other can leave the middle on the chord.
    #[inline]
    pub fn curvature(a: &Sample, middle: &Sample, b: &Sample) -> Option<f64> {
        let radius = |sample: &Sample| match sample.launch.detail {
            Detail::ClosedForm(_) => None,
            Detail::Integrated(Integrated { radius, .. }) => Some(radius),
        };
        let centre = |sample: &Sample| sample.point - sample.launch.travel;
        let radius_sag = (radius(a)?.midpoint(radius(b)?) - radius(middle)?).abs();
        let centre_sag = centre(a).midpoint(centre(b)).distance(centre(middle));
        Some(CURVATURE_MARGIN * 8.0 * (centre_sag + radius_sag) / (b.t - a.t).powi(2))
    }

    /// The flight's share of the bend. With the target at P(t), and the weapon at P₀ moving at v,
    ///
    /// ```text
    /// offset = P(t) − P₀ − wind·t − (v − wind)·gain(t) − g·fall(t)          radius = speed·gain(t)
    /// ```
    ///
    /// Terms that are linear in t lie on their chords. Apart from the target's, that leaves the departure
    /// of `gain`, times |v − wind| + speed, and that of `fall`, times |g|. The rate of each changes one
    /// way only, so its change between the ends bounds that departure.
    #[inline]
    pub fn closed_form_bend(&self, early: &Response, late: &Response, duration: f64) -> Bend {
        let change = (late.gain_rate - early.gain_rate).abs() * self.airspeed
            + (late.fall_rate - early.fall_rate).abs() * self.gravity;
        Bend::of_velocity_change(change, duration)
    }

    #[inline]
    fn target_bend(&self, a: &Sample, b: &Sample) -> Bend {
        self.problem.budget.spend(self.sample_cost);
        self.problem.target.bend(&Chord { from: a.t, to: b.t, start: a.point, end: b.point })
    }
}
