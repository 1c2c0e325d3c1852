//! The launch that is at a given point at a given time, whether or not the weapon can supply it.

use glam::DVec3;

use super::weapon::Weapon;
use crate::flight::{ClosedForm, Response, Shooting};

/// The share of its terms by which a closed form can be off. It is some hundreds of roundings, which is
/// the order of what the forms for drag can lose to cancellation.
const CLOSED_FORM_NOISE: f64 = 1e-13;
/// The same for an integrated flight: a few times the integrator's tolerance.
const INTEGRATED_NOISE: f64 = 1e-8;

/// A velocity out of the barrel, held as the distance that it accounts for.
///
/// The velocity itself grows without bound as the flight time goes to 0. That distance does not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Launch {
    /// The barrel's velocity times the [`gain`](Self::gain). In a closed form, it is the vector to the
    /// point from a shot that was merely let go.
    pub travel: DVec3,
    /// How far `travel` may be off.
    pub noise: f64,
    pub detail: Detail,
}

/// What else is known of a launch, which depends on how it was found.
#[derive(Clone, Copy, Debug)]
pub(super) enum Detail {
    ClosedForm(Response),
    Integrated(Integrated),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Integrated {
    /// The gain at this launch's speed.
    gain: f64,
    /// The length of `travel` at the weapon's own speed, or 0 if it chooses its speed.
    pub radius: f64,
    /// About how much `travel` can change for each unit that the point moves. It is at least 1.
    pub sensitivity: f64,
    /// Whether reaching the same point a little later would need more speed.
    is_high: bool,
    /// Whether no launch was found, most often because the point is beyond the fastest that is tried.
    pub falls_short: bool,
}

impl Launch {
    #[inline(always)]
    pub fn in_closed_form(form: &ClosedForm, weapon: &Weapon, point: DVec3, t: f64) -> Self {
        let response = form.response(t);
        let drift = response.displacement(weapon.flight.environment(), weapon.velocity, t);
        let travel = point - weapon.position - drift;
        let noise = CLOSED_FORM_NOISE * (extent(travel) + extent(drift)) + f64::EPSILON * extent(point);
        Self { travel, noise, detail: Detail::ClosedForm(response) }
    }

    /// If the launch's speed will only be compared with `compared_speed`, it is found just accurately
    /// enough to tell which is greater.
    #[inline(never)]
    pub fn by_shooting(
        shooting: &mut Shooting,
        weapon: &Weapon,
        point: DVec3,
        t: f64,
        compared_speed: Option<f64>,
    ) -> Self {
        let can_fly = t > 0.0 && point.is_finite();
        if !can_fly {
            return Self::unflown(weapon, point);
        }
        let leeway = |velocity: DVec3| match compared_speed {
            Some(speed) => (velocity.distance(weapon.velocity) - speed).abs(),
            None => 0.0,
        };
        let found = shooting.aim(point - weapon.position, t, leeway);
        let barrel = found.velocity - weapon.velocity;
        let gain_at = shooting.gain(t, weapon.velocity.distance(weapon.flight.wind));
        let gain = gain_at(barrel.length());
        let integrated = Integrated {
            gain,
            radius: weapon.speed().map_or(0.0, |speed| speed * gain_at(speed)),
            sensitivity: (gain * found.sensitivity).max(1.0),
            is_high: is_growing(barrel, found.later, INTEGRATED_NOISE),
            falls_short: found.shortfall.is_some(),
        };
        // With the shortfall, the travel goes on growing beyond the fastest shot that is tried.
        let travel = barrel * gain + found.shortfall.unwrap_or_default();
        let noise = INTEGRATED_NOISE * extent(travel) + f64::EPSILON * extent(point);
        Self { travel, noise, detail: Detail::Integrated(integrated) }
    }

    /// There is nothing to integrate at time 0, or toward a point that has no value. Every shot is still
    /// at the muzzle, with the whole way to go.
    fn unflown(weapon: &Weapon, point: DVec3) -> Self {
        let travel = point - weapon.position;
        let noise = CLOSED_FORM_NOISE * extent(travel) + f64::EPSILON * extent(point);
        let integrated =
            Integrated { gain: 0.0, radius: 0.0, sensitivity: 1.0, is_high: false, falls_short: false };
        Self { travel, noise, detail: Detail::Integrated(integrated) }
    }

    /// The velocity relative to the weapon.
    #[inline(always)]
    pub fn barrel(&self) -> DVec3 {
        self.travel / self.gain()
    }

    /// The speed out of the barrel. It is infinite if there is no such launch.
    pub fn speed(&self) -> f64 {
        let speed = self.travel.length() / self.gain();
        if speed.is_nan() || self.falls_short() { f64::INFINITY } else { speed }
    }

    /// The length that `travel` would have at the weapon's own speed.
    #[inline(always)]
    pub fn radius(&self, weapon_speed: f64) -> f64 {
        match &self.detail {
            Detail::ClosedForm(response) => weapon_speed * response.gain,
            Detail::Integrated(integrated) => integrated.radius,
        }
    }

    #[inline(always)]
    pub fn falls_short(&self) -> bool {
        matches!(&self.detail, Detail::Integrated(integrated) if integrated.falls_short)
    }

    /// Whether reaching the same point a little later would need more speed.
    #[inline(always)]
    pub fn is_high(&self, weapon: &Weapon) -> bool {
        match &self.detail {
            Detail::ClosedForm(response) => {
                // In a moment more the shot moves on by its velocity, which the launch must undo.
                let barrel = self.barrel();
                let arrival = response.velocity(weapon.flight.environment(), barrel + weapon.velocity);
                is_growing(barrel, -arrival, CLOSED_FORM_NOISE)
            }
            Detail::Integrated(integrated) => integrated.is_high,
        }
    }

    /// How far each unit of the barrel's speed carries the shot, in seconds.
    #[inline(always)]
    fn gain(&self) -> f64 {
        match &self.detail {
            Detail::ClosedForm(response) => response.gain,
            Detail::Integrated(integrated) => integrated.gain,
        }
    }
}

/// The size of a vector for judging its rounding, which needs no square root.
#[inline(always)]
fn extent(vector: DVec3) -> f64 {
    vector.abs().element_sum()
}

/// Whether a `vector` that changes along `direction` gets longer.
///
/// At maximum range the barrel's velocity changes at right angles to itself, and that one shot is
/// called low. Its time is a double root, known only to the square root of the `noise`, so the cosine
/// between the two must exceed that root.
#[inline]
fn is_growing(vector: DVec3, direction: DVec3, noise: f64) -> bool {
    let growth = vector.dot(direction);
    growth > 0.0 && growth * growth > noise * vector.length_squared() * direction.length_squared()
}
