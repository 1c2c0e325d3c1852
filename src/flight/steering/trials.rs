//! All the places where a weapon's shots can be at one time, as a function that Newton's method can invert.
//!
//! A launch is named by its *travel*: a vector along the barrel, about as long as the launch has carried the shot
//! from the *centre*, which is where a shot that was merely let go has got to. A travel that would need a speed
//! that the weapon lacks stands for the shot of the nearest speed that it has, scaled about the centre. So every
//! point has a travel, and for a weapon of one speed, the travel's length says whether the point is inside the
//! surface that its shots make.

use glam::{DQuat, DVec3};

use crate::flight::model::Flight;
use crate::flight::parts::Departure;
use crate::flight::quadratic::straight_gain;
use crate::geometry::Interval;
use crate::motion::State;

/// No speed is tried that would let spin turn a shot by more than this many radians. At π the shots turn back.
const MOST_TURN: f64 = 2.6;

/// Backspin turns about an axis that depends on where the barrel faces. So shots that face a point and shots
/// that face away, and curl back over the weapon, are two families that are searched apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Facing {
    Toward,
    Away,
}

/// A launch to try.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub travel: DVec3,
    /// A level unit vector. With backspin it sets the spin's axis, and the travel is in its upright plane.
    pub heading: DVec3,
}

/// A launch that has been flown.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub guess: Guess,
    pub departure: Departure,
    /// The shot at the end, relative to the weapon.
    pub shot: State,
    /// The factor by which it is scaled about the centre. It is 1 if the weapon has the speed.
    pub scale: f64,
    /// Where that puts it.
    pub point: DVec3,
}

impl Trial {
    pub fn size_of_flight(&self, gauge: &Gauge) -> f64 {
        self.shot.position.length() + gauge.travel(self.departure.speed)
    }
}

/// One weapon's shots at one time.
pub(super) struct Trials<'a> {
    flight: &'a Flight,
    /// The weapon's own velocity.
    carried: DVec3,
    speeds: Interval,
    t: f64,
    pub tolerance: f64,
    pub gauge: Gauge,
    /// The last centre that was flown.
    centre: Option<Centre>,
    /// The integrator's steps, or the ticks, so far.
    pub steps: usize,
}

struct Centre {
    heading: DVec3,
    tolerance: f64,
    point: DVec3,
}

impl<'a> Trials<'a> {
    pub fn new(flight: &'a Flight, carried: DVec3, speeds: Interval, t: f64, tolerance: f64) -> Self {
        Self { flight, carried, speeds, t, tolerance, gauge: Gauge::new(flight, t), centre: None, steps: 0 }
    }

    /// A shot that takes too many steps has no value.
    pub fn fly(&mut self, guess: Guess) -> Trial {
        let (direction, length) = guess.travel.normalize_and_length();
        let speeds = self.speeds_along(direction);
        let wanted = self.gauge.speed(length);
        let departure = Departure { direction, speed: speeds.nearest(wanted) };
        let mut shot = self.end_of(departure, guess.heading);
        shot.position += direction * self.flight.barrel;
        if departure.speed == wanted {
            return Trial { guess, departure, shot, scale: 1.0, point: shot.position };
        }
        let scale = length / self.gauge.travel(departure.speed);
        let point = self.centre(guess.heading).lerp(shot.position, scale);
        Trial { guess, departure, shot, scale, point }
    }

    /// With a `heading` of zero it has no backspin.
    pub fn centre(&mut self, heading: DVec3) -> DVec3 {
        let heading = if self.has_backspin() { heading } else { DVec3::ZERO };
        let tolerance = self.tolerance;
        if let Some(known) = &self.centre
            && known.heading == heading
            && known.tolerance == tolerance
        {
            return known.point;
        }
        let point = self.end_of(Departure { direction: DVec3::ZERO, speed: 0.0 }, heading).position;
        self.centre = Some(Centre { heading, tolerance, point });
        point
    }

    pub fn has_backspin(&self) -> bool {
        self.flight.spin.back != 0.0
    }

    /// A guess after a `step` along its heading, up, and across. With backspin the last of those turns the whole
    /// guess, by a radian for each `size`, since a steep barrel hardly moves as it turns, and its spin does.
    pub fn moved(&self, guess: Guess, step: DVec3, size: f64) -> Guess {
        let up = self.flight.up;
        let travel = guess.travel + guess.heading * step.x + up * step.y;
        if !self.has_backspin() {
            return Guess { travel: travel + up.cross(guess.heading) * step.z, ..guess };
        }
        let turn = DQuat::from_axis_angle(up, step.z / size);
        Guess { travel: turn * travel, heading: turn * guess.heading }
    }

    fn end_of(&mut self, departure: Departure, heading: DVec3) -> State {
        let driven = self.flight.driven(departure.direction, heading);
        let end =
            driven.fly(self.carried + departure.velocity(), self.t, self.tolerance, |_, _| self.steps += 1);
        end.unwrap_or(State::at_rest(DVec3::NAN))
    }

    /// A weapon that chooses its speed is held to those at which a faster shot still goes farther.
    fn speeds_along(&self, direction: DVec3) -> Interval {
        let Flight { max_speed, spin, tick, drag, .. } = *self.flight;
        if self.speeds.length() == 0.0 {
            return self.speeds;
        }
        let along = self.carried.dot(direction);
        let capped = (along * along + max_speed * max_speed - self.carried.length_squared()).sqrt() - along;
        let turning = self.gauge.speed(self.gauge.travel(0.0) + MOST_TURN / spin.curvature());
        // A tick leaves keep·w − k·w²·dt of the speed w, which is greatest here.
        let ticking = tick.map_or(f64::INFINITY, |tick| tick.keep * tick.rate / (2.0 * drag.quadratic()));
        Interval { high: self.speeds.high.min(capped).min(turning).min(ticking).max(0.0), ..self.speeds }
    }
}

/// A smooth guess at how far a launch carries its shot from the centre in some time. It rises with the speed,
/// so an error in it only distorts the space of travels.
#[derive(Clone, Copy)]
pub(super) struct Gauge {
    /// The length of the barrel.
    barrel: f64,
    /// The speed that would do about as much as the thrust has.
    boost: f64,
    /// The time, less what drag and the greatest speed have undone.
    time: f64,
    quadratic_drag: f64,
}

impl Gauge {
    fn new(flight: &Flight, t: f64) -> Self {
        // A tick may add all of its thrust before it moves the shot.
        let pushed = t + flight.tick_length();
        let burnt = flight.thrust.duration.min(pushed);
        let damping = flight.drag.linear() + flight.tick.map_or(0.0, |tick| (1.0 - tick.keep) * tick.rate);
        // A launch has little effect after the time in which a falling shot settles to its speed.
        let settling = if flight.has_gravity() { flight.gravity / flight.terminal_speed() } else { 0.0 };
        Self {
            barrel: flight.barrel,
            boost: (flight.thrust.acceleration * burnt * (1.0 - burnt / (2.0 * pushed)))
                .min(flight.max_speed),
            time: t / (t * damping.max(settling)).hypot(1.0),
            quadratic_drag: flight.drag.quadratic(),
        }
    }

    pub fn travel(&self, speed: f64) -> f64 {
        let speed = speed + self.boost;
        self.barrel + speed * straight_gain(self.quadratic_drag, speed, self.time)
    }

    /// The speed that has this travel. It is negative if the barrel and the thrust alone have more.
    fn speed(&self, travel: f64) -> f64 {
        let flown = travel - self.barrel;
        let drag = self.quadratic_drag;
        let undamped = if drag > 0.0 { (drag * flown).exp_m1() / drag } else { flown };
        undamped / self.time - self.boost
    }
}
