//! The function of flight time whose roots are the intercepts.
//!
//! Let L(t) be the [`travel`](Launch::travel) of the launch that meets the target at time t: the
//! barrel's velocity times a positive gain. The gap is a length that is zero when the weapon can supply
//! that velocity. It always has the form |offset| − radius, which is all that the search knows of it.
//!
//! # A fixed speed
//!
//! In a closed form, all the shots that the weapon could have fired lie on a sphere, around a shot that
//! was merely let go. The offset is L and the radius is barrel + speed × gain, so the gap is the target's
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
//!
//! # A fixed apex or arrival
//!
//! The launch is flown, and the radius is the length that [`Measured`] gives. The offset is zero.

use std::f64::consts::SQRT_2;

use glam::DVec3;

use super::doubt;
use super::launch::{Detail, Launch};
use super::measured::{self, Measured};
use super::problem::Problem;
use super::sample::Sample;
use super::weapon::Fixed;
use crate::flight::{Aiming, Response, Steering};
use crate::geometry::Interval;
use crate::motion::Bend;

/// The work of one step of the integrator, in evaluations of a parabola.
const STEP_COST: usize = 4;
/// So many of an engine's ticks take as long as one of those evaluations is allowed.
const TICKS_IN_A_UNIT: usize = 4;
/// The work of a whole flight that is measured, likewise.
const MEASURE_COST: usize = 100;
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
/// Spin may turn the shots by this many radians across a cell.
const MOST_TURN: f64 = 1.5;

/// Samples the gap, and bounds what it does between samples.
pub(super) struct Gap<'a> {
    pub problem: Problem<'a>,
    aiming: Aiming,
    /// The barrel's speed, or a typical one, plus the weapon's own speed through the air.
    airspeed: f64,
    sample_cost: usize,
    deepest: Depth,
}

/// How far inside the sphere the target is at some time.
struct Depth {
    /// The gap as a share of the radius, which is negative inside.
    share: f64,
    t: f64,
}

impl<'a> Gap<'a> {
    #[inline(always)]
    pub fn new(problem: Problem<'a>) -> Self {
        let weapon = problem.weapon;
        let speeds = if weapon.speed().is_some() { NEAR_SPEEDS } else { ALL_SPEEDS };
        let speed = weapon.speed().unwrap_or_else(|| weapon.typical_speed(problem.target.position(0.0)));
        let airspeed = speed + weapon.velocity.distance(weapon.flight.wind);
        Self {
            problem,
            aiming: weapon.flight.aiming(speeds * airspeed),
            airspeed,
            sample_cost: problem.sample_cost(),
            deepest: Depth { share: 0.0, t: 0.0 },
        }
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
                let launch = Launch::by_shooting(shooting, weapon, point, t);
                budget.spend(STEP_COST * shooting.take_steps());
                self.sample(t, point, launch)
            }
            Aiming::Steering => self.steered(t, point),
        }
    }

    #[inline(never)]
    fn steered(&mut self, t: f64, point: DVec3) -> Sample {
        let Problem { weapon, budget, facing, .. } = self.problem;
        let any_speed = Interval { low: 0.0, high: ALL_SPEEDS * self.airspeed };
        let steering = Steering {
            flight: &weapon.flight,
            carried: weapon.velocity,
            speeds: weapon.speed().map_or(any_speed, |speed| Interval { low: speed, high: speed }),
            facing,
            is_plane: weapon.axes.is_plane(),
        };
        let (launch, steps) = Launch::by_steering(&steering, weapon, point, t);
        // A tick is a small part of an integrator's step.
        budget.spend(if weapon.flight.tick.is_some() { steps / TICKS_IN_A_UNIT } else { steps });
        let sample = self.sample(t, point, launch);

        if launch.is_lost() && doubt::is_near(&sample) {
            doubt::note(self.problem, &sample);
        }
        sample
    }

    /// Flies a launch, which is taken by value so that the caller's can stay in registers.
    #[inline(never)]
    fn measure(&self, t: f64, point: DVec3, launch: Launch) -> Measured {
        self.problem.budget.spend(MEASURE_COST);
        Measured::of(self.problem.weapon, &launch, point, t)
    }

    #[inline(always)]
    fn sample(&mut self, t: f64, point: DVec3, mut launch: Launch) -> Sample {
        let weapon = self.problem.weapon;
        let offset;
        let radius;
        match weapon.fixed {
            Fixed::Speed(speed) => {
                offset = launch.travel;
                radius = launch.radius(weapon, speed);
            }
            Fixed::Pitch(pitch) => {
                offset = weapon.axes.level(launch.travel) * pitch.sin().abs();
                radius = weapon.axes.height(launch.travel) * pitch.cos().copysign(pitch);
            }
            Fixed::Apex(height) => {
                let flight = self.measure(t, point, launch);
                offset = DVec3::ZERO;
                radius = flight.above(weapon, height);
                launch.noise += flight.noise(weapon);
            }
            Fixed::Arrival(pitch) => {
                let flight = self.measure(t, point, launch);
                offset = DVec3::ZERO;
                radius = flight.flatter(weapon, pitch);
                launch.noise += flight.noise(weapon);
            }
            // Such a weapon can supply any launch.
            Fixed::FlightTime(_) | Fixed::LeastSpeed => {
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
        let is_measured = self.problem.weapon.fixed.is_measured();
        let bend = match (&a.launch.detail, &b.launch.detail) {
            (Detail::ClosedForm(_), Detail::ClosedForm(_)) if is_measured => {
                Bend::of_acceleration(curvature?, duration) + self.target_bend(a, b)
            }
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
        Some(match self.problem.weapon.fixed {
            Fixed::Speed(_) => bend,
            _ if is_measured => bend * measured::SENSITIVITY,
            _ => bend * SQRT_2,
        })
    }

    /// Whether the target may pass the shots unseen between two samples of an integrated flight.
    ///
    /// Distant samples cannot see how the gains distort the space around the shots, so where that matters a
    /// cell has to be short beside its travel. It matters under heavy drag, and next to a launch that falls
    /// short. For a cone it always does, since near the tip any distortion turns the travel by a wide angle. So it
    /// does for steered shots, whose surface may have any shape, and which spin can take round a whole circle.
    fn may_sweep_past(&self, a: &Sample, b: &Sample) -> bool {
        let weapon = self.problem.weapon;
        let size = |sample: &Sample| sample.launch.travel.length().max(sample.radius);
        let is_heavy = weapon.flight.drag.quadratic() * size(a).max(size(b)) > HEAVY_DRAG;
        let is_distorted = is_heavy
            || matches!(self.aiming, Aiming::Steering)
            || weapon.speed().is_none()
            || a.launch.falls_short()
            || b.launch.falls_short();
        let turn = weapon.flight.spin.curvature() * (b.radius - a.radius).abs();
        (is_distorted && a.launch.travel.distance(b.launch.travel) > MOST_SWEEP * size(a).min(size(b)))
            || (weapon.speed().is_some() && turn > MOST_TURN)
    }

    /// For an integrated or a measured flight, an estimate of its share of the second derivative of the offset and the
    /// radius, from three evenly spaced samples.
    ///
    /// That share is in the radius, and in the point less the travel. A constant second derivative c
    /// would put the middle of either c·h²/8 from its chord over a time h, and this solves for c. It is
    /// no bound: a flight that bends one way and then the other can leave the middle on the chord.
    #[inline]
    pub fn curvature(&self, a: &Sample, middle: &Sample, b: &Sample) -> Option<f64> {
        let fixed = self.problem.weapon.fixed;
        if matches!(self.aiming, Aiming::ClosedForm(_)) && !fixed.is_measured() {
            return None;
        }
        // A cone's radius is a part of the travel.
        let radius = |sample: &Sample| if matches!(fixed, Fixed::Pitch(_)) { 0.0 } else { sample.radius };
        let centre = |sample: &Sample| sample.point - sample.launch.travel;
        let radius_sag = (radius(a).midpoint(radius(b)) - radius(middle)).abs();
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
            + (late.fall_rate - early.fall_rate).abs() * self.problem.weapon.flight.gravity;
        Bend::of_velocity_change(change, duration)
    }

    #[inline]
    fn target_bend(&self, a: &Sample, b: &Sample) -> Bend {
        self.problem.budget.spend(self.sample_cost);
        self.problem.target.bend(&a.chord_to(b))
    }
}
