//! The launch that is at a given point at a given time, whether or not the weapon can supply it.

use glam::DVec3;

use super::weapon::Weapon;
use crate::flight::{ClosedForm, Departure, Response, Shooting, Steering};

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
    /// Along the barrel, and longer the more speed is needed. In a closed form, it is the vector to the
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
    /// Out of the barrel.
    speed: f64,
    /// The length of `travel` at the weapon's own speed, or 0 if it chooses its speed.
    radius: f64,
    /// About how much `travel` can change for each unit that the point moves. It is at least 1.
    pub sensitivity: f64,
    /// Whether reaching the same point a little later would need more speed.
    is_high: bool,
    /// Whether it is no shot, most often because the point is beyond the fastest that is tried.
    falls_short: bool,
    /// Whether the search for it failed, so that even `travel` is a guess.
    is_lost: bool,
    /// Whether the shot would pass the point by more than is promised.
    is_loose: bool,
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

    /// A weapon of fixed speed only compares the launch's speed with its own, so the launch is found just
    /// accurately enough to tell which is greater.
    #[inline(never)]
    pub fn by_shooting(shooting: &mut Shooting, weapon: &Weapon, point: DVec3, t: f64) -> Self {
        let can_fly = t > 0.0 && point.is_finite();
        if !can_fly {
            return Self::unflown(weapon, point);
        }
        let leeway = |velocity: DVec3| match weapon.speed() {
            Some(speed) => (velocity.distance(weapon.velocity) - speed).abs(),
            None => 0.0,
        };
        let found = shooting.aim(point - weapon.position, t, leeway);
        let barrel = found.velocity - weapon.velocity;
        let speed = barrel.length();
        let gain_at = shooting.gain(t, weapon.velocity.distance(weapon.flight.wind));
        let gain = gain_at(speed);
        let integrated = Integrated {
            speed,
            radius: weapon.speed().map_or(0.0, |speed| speed * gain_at(speed)),
            sensitivity: (gain * found.sensitivity).max(1.0),
            is_high: is_growing(barrel, found.later, INTEGRATED_NOISE),
            falls_short: found.shortfall.is_some(),
            is_lost: false,
            is_loose: false,
        };
        // With the shortfall, the travel goes on growing beyond the fastest shot that is tried.
        let travel = barrel * gain + found.shortfall.unwrap_or_default();
        let noise = INTEGRATED_NOISE * extent(travel) + f64::EPSILON * extent(point);
        Self { travel, noise, detail: Detail::Integrated(integrated) }
    }

    /// With the steps that it took.
    #[inline(never)]
    pub fn by_steering(steering: &Steering<'_>, weapon: &Weapon, point: DVec3, t: f64) -> (Self, usize) {
        let can_fly = t > 0.0 && point.is_finite();
        if !can_fly {
            return (Self::unflown(weapon, point), 0);
        }
        let found = steering.aim(point - weapon.position, t);
        let integrated = Integrated {
            speed: found.departure.speed,
            radius: found.radius,
            sensitivity: found.sensitivity.max(1.0),
            is_high: is_growing(found.normal, -found.arrival, INTEGRATED_NOISE),
            falls_short: !found.is_real || !found.is_settled,
            is_lost: !found.is_settled,
            is_loose: !found.is_accurate,
        };
        let noise = found.noise + f64::EPSILON * extent(point);
        (Self { travel: found.travel, noise, detail: Detail::Integrated(integrated) }, found.steps)
    }

    /// There is nothing to integrate at time 0, or toward a point that has no value. Every shot is still
    /// at the muzzle, with the whole way to go.
    fn unflown(weapon: &Weapon, point: DVec3) -> Self {
        let travel = point - weapon.position;
        let noise = CLOSED_FORM_NOISE * extent(travel) + f64::EPSILON * extent(point);
        let integrated = Integrated {
            speed: f64::INFINITY,
            radius: weapon.flight.barrel,
            sensitivity: 1.0,
            is_high: false,
            falls_short: false,
            is_lost: false,
            is_loose: false,
        };
        Self { travel, noise, detail: Detail::Integrated(integrated) }
    }

    /// How the shot would leave. Its speed is negative if the point is within the barrel.
    #[inline(always)]
    pub fn departure(&self, weapon: &Weapon) -> Departure {
        let (direction, length) = self.travel.normalize_and_length();
        let speed = match &self.detail {
            Detail::ClosedForm(response) => (length - weapon.flight.barrel) / response.gain,
            Detail::Integrated(integrated) => integrated.speed,
        };
        Departure { direction, speed }
    }

    /// The length that `travel` would have at the weapon's own speed.
    #[inline(always)]
    pub fn radius(&self, weapon: &Weapon, speed: f64) -> f64 {
        match &self.detail {
            Detail::ClosedForm(response) => weapon.flight.barrel + speed * response.gain,
            Detail::Integrated(integrated) => integrated.radius,
        }
    }

    #[inline(always)]
    pub fn falls_short(&self) -> bool {
        matches!(&self.detail, Detail::Integrated(integrated) if integrated.falls_short)
    }

    /// Whether it passes for a shot, but is too far off to be fired.
    pub fn is_loose(&self) -> bool {
        matches!(&self.detail, Detail::Integrated(integrated) if integrated.is_loose && !integrated.falls_short)
    }

    pub fn is_lost(&self) -> bool {
        matches!(&self.detail, Detail::Integrated(integrated) if integrated.is_lost)
    }

    /// Whether reaching the same point a little later would need more speed. The shot leaves at `velocity`.
    #[inline(always)]
    pub fn is_high(&self, weapon: &Weapon, velocity: DVec3) -> bool {
        match &self.detail {
            Detail::ClosedForm(response) => {
                // In a moment more the shot moves on by its velocity, which the launch must undo.
                let arrival = response.velocity(weapon.flight.environment(), velocity);
                is_growing(self.travel, -arrival, CLOSED_FORM_NOISE)
            }
            Detail::Integrated(integrated) => integrated.is_high,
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
