//! The function whose roots are the intercepts.
//!
//! After time t, all the shots that the weapon could have fired lie on a sphere. The gap is the
//! target's distance outside that sphere, so it is a length, and finite at t = 0. A weapon of fixed
//! pitch has a cone in place of the sphere, which takes the same form: a vector's length less a number.
//! Under quadratic drag the shots lie on no true sphere, so each launch velocity is mapped to about
//! the distance that it carries a shot, which bends space a little and leaves the roots where they are.

use glam::DVec3;

use super::{Aim, Budget, Fixed, Weapon};
use crate::flight::{Response, Shooting};
use crate::motion::{Bend, Chord, Path};

/// A gap below this share of the scene is zero: the rounding of a closed form, or an integrator's error.
const CLOSED_FORM_NOISE: f64 = 1e-13;
const INTEGRATED_NOISE: f64 = 1e-8;
/// One step of the integrator, in evaluations of a parabola.
const STEP_COST: usize = 4;

pub(super) struct Gap<'a> {
    weapon: &'a Weapon,
    pub target: &'a dyn Path,
    pub budget: &'a Budget,
    shooting: Option<Shooting<'a>>,
    /// The speed of the air past a shot, at most, and the strength of gravity.
    airspeed: f64,
    gravity: f64,
    cost: usize,
    /// Whether full accuracy is wanted under quadratic drag even far from the weapon's speed.
    is_precise: bool,
    /// The sample that lay deepest inside the sphere: its gap as a share of the radius, and its time.
    deepest: (f64, f64),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub t: f64,
    /// `offset`'s length less `radius`. Not a number where the target's path has no value.
    pub gap: f64,
    pub offset: DVec3,
    pub radius: f64,
    /// The gap that counts as zero.
    pub noise: f64,
    point: DVec3,
    /// The barrel's velocity that reaches the point, times `response.gain`.
    pub lever: DVec3,
    pub response: Response,
    /// Only under quadratic drag.
    shot: Option<Integrated>,
}

#[derive(Clone, Copy, Debug)]
struct Integrated {
    /// The lever's change for each unit that the point moves, at most.
    sensitivity: f64,
    /// The sphere's.
    radius: f64,
    high: bool,
    reaches: bool,
}

impl Sample {
    /// The speed that would meet the target at this time.
    pub fn speed(&self) -> f64 {
        let speed = self.lever.length() / self.response.gain;
        if speed.is_nan() || self.shot.is_some_and(|shot| !shot.reaches) { f64::INFINITY } else { speed }
    }
}

impl<'a> Gap<'a> {
    /// Under quadratic drag, speeds are followed up to `overspeed` times the weapon's.
    pub fn new(weapon: &'a Weapon, target: &'a dyn Path, budget: &'a Budget, overspeed: f64) -> Self {
        let flight = &weapon.flight;
        let own = weapon.speed().unwrap_or_else(|| weapon.typical_speed(target.position(0.0)));
        let airspeed = own + weapon.velocity.distance(flight.wind);
        let shooting = flight.quadratic_drag().map(|drag| Shooting::new(flight, drag, overspeed * airspeed));
        Self {
            weapon,
            target,
            budget,
            shooting,
            airspeed,
            gravity: flight.gravity.length(),
            cost: 1 + target.cost(),
            is_precise: false,
            deepest: (0.0, 0.0),
        }
    }

    /// The same, with full accuracy at every speed.
    pub fn precise(self) -> Self {
        Self { is_precise: true, ..self }
    }

    /// Of the times sampled so far, the one that needed the least speed, if the weapon has more than that.
    pub fn deepest(&self) -> Option<f64> {
        (self.deepest.0 < 0.0).then_some(self.deepest.1)
    }

    #[inline(always)]
    pub fn at(&mut self, t: f64) -> Sample {
        self.budget.spend(self.cost);
        let weapon = self.weapon;
        let point = self.target.position(t);
        let mut response = weapon.flight.response(t);
        let drift = response.displacement(&weapon.flight, weapon.velocity, t);
        let (mut lever, mut shot) = (point - weapon.position - drift, None);
        if t > 0.0
            && self.shooting.is_some()
            && let Some(integrated) = self.integrate(point, t)
        {
            (lever, response.gain, shot) = (integrated.0, integrated.1, Some(integrated.2));
        }
        let (offset, radius) = match weapon.fixed {
            Fixed::Speed(speed) => (lever, shot.map_or(speed * response.gain, |shot| shot.radius)),
            Fixed::Pitch(pitch) => (
                weapon.axes.level(lever) * pitch.sin().abs(),
                weapon.axes.height(lever) * pitch.cos().copysign(pitch),
            ),
            Fixed::FlightTime(_) => (DVec3::ZERO, 0.0),
        };
        let extent = |vector: DVec3| vector.abs().element_sum();
        let noise = match shot {
            Some(_) => INTEGRATED_NOISE * extent(lever),
            None => CLOSED_FORM_NOISE * (extent(lever) + extent(drift)),
        } + f64::EPSILON * extent(point);
        let gap = offset.length() - radius;
        if gap + noise < self.deepest.0 * radius {
            self.deepest = (gap / radius, t);
        }
        Sample { t, gap, offset, radius, noise, point, lever, response, shot }
    }

    /// A sample's lever and gain under quadratic drag.
    #[inline(never)]
    fn integrate(&mut self, point: DVec3, t: f64) -> Option<(DVec3, f64, Integrated)> {
        let weapon = self.weapon;
        let shooting = self.shooting.as_mut().filter(|_| point.is_finite())?;
        let wanted = weapon.speed().filter(|_| !self.is_precise);
        let leeway =
            |velocity: DVec3| wanted.map_or(0.0, |speed| (velocity.distance(weapon.velocity) - speed).abs());
        let found = shooting.aim(point - weapon.position, t, leeway);
        self.budget.spend(STEP_COST * std::mem::take(&mut shooting.steps));
        let gain_at = shooting.gain(t, weapon.velocity.distance(weapon.flight.wind));
        let barrel = found.velocity - weapon.velocity;
        let gain = gain_at(barrel.length());
        let shot = Integrated {
            sensitivity: (gain * found.sensitivity).max(1.0),
            radius: weapon.speed().map_or(0.0, |speed| speed * gain_at(speed)),
            high: is_high(barrel, found.later, INTEGRATED_NOISE),
            reaches: found.shortfall.is_none(),
        };
        // With the shortfall, the gap goes on growing beyond the fastest shot that is followed.
        Some((barrel * gain + found.shortfall.unwrap_or_default(), gain, shot))
    }

    /// How far the gap's `offset` and `radius`, together, can depart from their chords. Quadratic
    /// drag has no formula for its share, so it needs the `curvature` measured around them.
    #[inline]
    pub fn bend(&self, a: &Sample, b: &Sample, curvature: Option<f64>) -> Option<Bend> {
        let duration = b.t - a.t;
        let target = || {
            self.budget.spend(self.cost);
            self.target.bend(&Chord { from: a.t, to: b.t, start: a.point, end: b.point })
        };
        let bend = if self.shooting.is_some() {
            // Three distant samples cannot see how space is bent around the shots, so a cell that
            // sweeps past them has to be short.
            let size = |sample: &Sample| sample.lever.length().max(sample.radius);
            let is_distant = |sample: &Sample| sample.shot.is_some_and(|shot| !shot.reaches);
            if (is_distant(a) || is_distant(b)) && a.lever.distance(b.lever) > 0.7 * size(a).min(size(b)) {
                return None;
            }
            let flight = Bend::of_acceleration(curvature?, duration);
            let sensitivity = |sample: &Sample| sample.shot.map_or(1.0, |shot| shot.sensitivity);
            flight + target() * sensitivity(a).max(sensitivity(b))
        } else {
            let change = (b.response.gain_rate - a.response.gain_rate).abs() * self.airspeed
                + (b.response.fall_rate - a.response.fall_rate).abs() * self.gravity;
            Bend::of_velocity_change(change, duration) + target()
        };
        // A cone's offset and radius both move with the target.
        Some(if self.weapon.speed().is_some() { bend } else { bend * std::f64::consts::SQRT_2 })
    }

    /// The flight's share of the second derivative across three even samples, with a margin for
    /// what three samples cannot see.
    pub fn curvature(&self, [a, middle, b]: [&Sample; 3]) -> Option<f64> {
        const MARGIN: f64 = 2.5;
        self.shooting.as_ref()?;
        let drift = |sample: &Sample| sample.point - sample.lever;
        let radius = |sample: &Sample| sample.shot.map_or(0.0, |shot| shot.radius);
        let sag = drift(a).midpoint(drift(b)).distance(drift(middle))
            + (radius(a).midpoint(radius(b)) - radius(middle)).abs();
        Some(MARGIN * 8.0 * sag / (b.t - a.t).powi(2))
    }

    /// The shot of a sample, if it is a real one.
    #[inline(always)]
    pub fn aim(&self, sample: &Sample) -> Option<Aim> {
        let weapon = self.weapon;
        let barrel = sample.lever / sample.response.gain;
        let velocity = barrel + weapon.velocity;
        let high = match sample.shot {
            Some(shot) => shot.reaches.then_some(shot.high)?,
            None => is_high(barrel, -sample.response.velocity(&weapon.flight, velocity), CLOSED_FORM_NOISE),
        };
        let aim =
            Aim { point: sample.point, flight_time: sample.t, barrel, velocity, high, axes: weapon.axes };
        // The tip of a cone is a shot that is merely dropped, which has no pitch.
        let is_dropped =
            matches!(weapon.fixed, Fixed::Pitch(_)) && sample.gap.abs() >= 1e-3 * sample.lever.length();
        (barrel.is_finite() && sample.t > 0.0 && !is_dropped).then_some(aim)
    }
}

/// Whether a barrel velocity that changes along `later` grows. At maximum range it does neither,
/// and that one shot is called low.
fn is_high(barrel: DVec3, later: DVec3, noise: f64) -> bool {
    let growth = barrel.dot(later);
    growth > 0.0 && growth * growth > noise * barrel.length_squared() * later.length_squared()
}
