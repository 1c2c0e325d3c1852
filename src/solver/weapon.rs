//! A weapon, and how long its shots can take.

use std::cmp::Ordering;

use glam::DVec3;

use super::aim::{Aim, Failure};
use super::limits::{Breach, Limits, ON_A_LIMIT, Standing};
use crate::flight::{Arrival, Departure, FakedArc, Flight};
use crate::motion::{Axes, Motion, Path};

/// A horizon is this many times the estimate of the longest flight, since the target may move away.
const HORIZON_MARGIN: f64 = 3.0;
/// A weapon of fixed pitch has any speed, so it also reaches a target that has gone a hundred times as
/// far. That takes this many times as long.
const FARTHER_FLIGHT: f64 = 10.0;
/// Without gravity nothing ends a flight, so the horizon is this many straight flights. That is enough
/// to catch a target that flees at 99.9% of the shot's speed.
const CHASE: f64 = 1000.0;
/// It is only this many where the work of a flight grows with its time, or where a rocket could hover.
const SHORT_CHASE: f64 = 30.0;
/// The slowest shot at a level target leaves at this many degrees. The steepest that is allowed for is the other.
const SLOWEST_PITCH: f64 = 45.0;
const STEEPEST_PITCH: f64 = 89.9;
/// A target of constant acceleration costs no more to follow far, so a chase after it is this many times
/// longer. Beyond that, a tie in speed is lost in rounding.
const PARABOLA_CHASE: f64 = 100.0;
/// A fast target adds at most this many horizons to that of a fixed pitch, which keeps the sum finite
/// however weak gravity is.
const MOST_EXTRA_HORIZONS: f64 = 1e6;

/// A weapon at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Weapon {
    pub position: DVec3,
    /// Its own velocity, which its shots inherit.
    pub velocity: DVec3,
    pub fixed: Fixed,
    pub limits: Limits,
    pub flight: Flight,
    pub axes: Axes,
}

/// The one condition that each of the weapon's shots meets, besides meeting the target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fixed {
    /// The speed at which a shot leaves the barrel.
    Speed(f64),
    /// The barrel's angle above level, in radians.
    Pitch(f64),
    /// In seconds.
    FlightTime(f64),
    /// The height at which a shot peaks before it arrives.
    Apex(f64),
    /// It is the slowest that is within the limits.
    LeastSpeed,
    /// The angle above level at which it arrives, in radians. Only the search for the slowest shot asks for this.
    Arrival(f64),
}

impl Fixed {
    /// Why no shot could meet it without gravity, if that is so.
    #[inline]
    pub fn need_of_gravity(self) -> Option<&'static str> {
        match self {
            Self::Speed(_) | Self::FlightTime(_) => None,
            Self::Pitch(_) | Self::Arrival(_) => Some("no choice of speed bends the shot onto the target"),
            Self::Apex(_) => Some("a shot never peaks"),
            Self::LeastSpeed => Some("however slow a shot is, a slower one can hit"),
        }
    }

    /// Whether a launch has to be flown to tell if it meets it.
    #[inline]
    pub(super) fn is_measured(self) -> bool {
        matches!(self, Self::Apex(_) | Self::Arrival(_))
    }
}

impl Weapon {
    /// The path of a shot that is meant to arrive after `flight_time`. It is good from time 0 to `until`.
    pub fn path(&self, departure: Departure, flight_time: f64, until: f64) -> Motion {
        self.flight.path(self.position, self.velocity, departure, flight_time, until)
    }

    pub(super) fn arrival(&self, departure: Departure, flight_time: f64) -> Arrival {
        self.flight.arrival(&self.path(departure, flight_time, flight_time), flight_time)
    }

    /// In degrees above level.
    pub(super) fn arrival_pitch(&self, aim: &Aim) -> f64 {
        let path = self.path(aim.departure, aim.flight_time, aim.flight_time);
        self.axes.pitch(path.path().state(aim.flight_time).velocity)
    }

    /// The same aim, if it is within the limits.
    #[inline]
    pub fn permit(&self, aim: Aim) -> Result<Aim, Failure> {
        self.breach(&aim, ON_A_LIMIT).map_or(Ok(aim), Err)
    }

    pub fn standing(&self, aim: &Aim) -> Standing {
        let pitch = Breach::of(self.limits.pitch, ON_A_LIMIT, || aim.pitch_deg());
        let arrival = Breach::of(self.limits.arrival, ON_A_LIMIT, || self.arrival_pitch(aim));
        Standing([pitch, arrival].map(|breach| breach.map_or(Ordering::Equal, Breach::side)))
    }

    /// The limit that an aim is past by more than the `slack`, in degrees.
    #[inline]
    pub(super) fn breach(&self, aim: &Aim, slack: f64) -> Option<Failure> {
        if let Some(FakedArc::Apex { up, height }) = self.flight.faked
            && up.dot(aim.point) > height
        {
            return Some(Failure::AboveApex { height });
        }
        let arrival =
            || Breach::of(self.limits.arrival, slack, || self.arrival_pitch(aim)).map(Failure::Arrival);
        Breach::of(self.limits.pitch, slack, || aim.pitch_deg()).map(Failure::Pitch).or_else(arrival)
    }

    /// Whether its shots would only be dropped.
    #[inline]
    pub fn is_inert(&self) -> bool {
        self.speed() == Some(0.0) && !self.flight.thrust.pushes()
    }

    /// `None` if the weapon chooses its speed for each shot.
    pub fn speed(&self) -> Option<f64> {
        if let Fixed::Speed(speed) = self.fixed { Some(speed) } else { None }
    }

    pub fn has_lob(&self) -> bool {
        self.speed().is_some() && self.flight.has_gravity()
    }

    /// The mean speed of a shot at `target`: the weapon's own, or about what it will need.
    #[inline(always)]
    pub fn typical_speed(&self, target: DVec3) -> f64 {
        let distance = target.distance(self.position);
        let Flight { gravity, thrust, max_speed, .. } = self.flight;
        let speed = match self.fixed {
            Fixed::Speed(speed) if thrust.pushes() => {
                let endless = (speed * speed + 2.0 * thrust.acceleration * distance).sqrt().midpoint(speed);
                let with_burnout = endless.min(speed + thrust.acceleration * thrust.duration);
                if with_burnout > 0.0 { with_burnout } else { thrust.acceleration }
            }
            Fixed::Speed(speed) => speed,
            Fixed::FlightTime(time) => distance / time + gravity * time / 2.0,
            Fixed::Apex(height) => {
                (gravity * distance.max(2.0 * (height - self.axes.height(self.position)))).sqrt()
            }
            Fixed::Pitch(_) | Fixed::Arrival(_) | Fixed::LeastSpeed => {
                (gravity * distance / self.steepness().cos()).sqrt()
            }
        };
        speed.min(max_speed)
    }

    /// In radians, about the pitch of a weapon that finds its speed for an angle.
    fn steepness(&self) -> f64 {
        match self.fixed {
            Fixed::Pitch(pitch) => pitch,
            Fixed::Arrival(pitch) => -pitch,
            _ => self.limits.steepness().clamp(SLOWEST_PITCH, STEEPEST_PITCH).to_radians(),
        }
    }

    /// The time of a straight flight to `target`. For a target at the muzzle it is the time that gravity
    /// takes to stop a shot, and without gravity too it is a second.
    pub fn typical_time(&self, target: DVec3) -> f64 {
        let speed = self.typical_speed(target);
        let straight = target.distance(self.position) / speed;
        if straight.is_normal() {
            return straight;
        }
        let rising = speed / self.flight.gravity;
        if rising.is_normal() { rising } else { 1.0 }
    }

    /// A generous estimate of the longest flight to a target that stays where it is.
    pub fn horizon(&self, target: DVec3) -> f64 {
        let gravity = self.flight.gravity;
        let distance = target.distance(self.position);
        let depth = self.axes.height(self.position - target).max(0.0);
        let sinking = |height: f64| height / self.flight.terminal_speed() + self.flight.tick_length();
        match self.fixed {
            Fixed::FlightTime(time) => time,
            _ if !self.flight.has_gravity() => {
                self.typical_time(target)
                    * if self.flight.is_costly_to_follow() { SHORT_CHASE } else { CHASE }
            }
            Fixed::Pitch(_) | Fixed::Arrival(_) | Fixed::LeastSpeed => {
                let up_and_down = (self.typical_speed(target) / gravity).max(self.typical_time(target));
                let greatest_climb = distance * self.steepness().tan().max(0.0);
                let farther = if self.flight.is_costly_to_follow() { HORIZON_MARGIN } else { FARTHER_FLIGHT };
                HORIZON_MARGIN * farther * (up_and_down + sinking(depth + greatest_climb))
            }
            Fixed::Apex(height) => {
                let fall = (height - self.axes.height(self.position)).abs() + depth + self.flight.barrel;
                let burn = self.flight.thrust.burnout().unwrap_or(0.0);
                HORIZON_MARGIN
                    * (2.0 * (2.0 * fall / gravity).sqrt() + sinking(fall) + burn + self.typical_time(target))
            }
            Fixed::Speed(speed) => {
                let straight = distance / self.typical_speed(target);
                let up_and_down = self.time_aloft(speed + self.velocity.length(), target);
                HORIZON_MARGIN * (up_and_down + sinking(depth + self.flight.barrel) + straight)
            }
        }
    }

    /// About how long a shot that is fired straight up at `speed` takes to come back.
    #[inline]
    fn time_aloft(&self, speed: f64, target: DVec3) -> f64 {
        let Flight { gravity, thrust, max_speed, .. } = self.flight;
        let coasting = |speed: f64| 2.0 * speed.min(max_speed) / gravity;
        if !thrust.pushes() {
            return coasting(speed);
        }
        // Thrust keeps a shot up for as long as it burns. It then has that climb to undo, which takes about as long.
        let burn = thrust.duration.min(SHORT_CHASE / HORIZON_MARGIN * self.typical_time(target));
        let boost = if burn < thrust.duration { 0.0 } else { thrust.acceleration * burn };
        coasting(speed + boost) + burn
    }

    /// The horizon for where the target starts, and more where a chase could outlast that.
    pub(super) fn default_max_time(&self, target: &dyn Path) -> f64 {
        let horizon = self.horizon(target.position(0.0));
        match self.fixed {
            Fixed::Pitch(_) | Fixed::Arrival(_) | Fixed::LeastSpeed => {
                // The shot must match the target's speed, and the faster it leaves the longer it is up.
                // `max` turns a velocity that has no value into 0.
                let speed =
                    target.state(0.0).velocity.distance(self.velocity).max(0.0) / self.steepness().cos();
                let chase = HORIZON_MARGIN * 2.0 * speed / self.flight.gravity;
                horizon + chase.min(MOST_EXTRA_HORIZONS * horizon)
            }
            Fixed::Speed(_)
                if !self.flight.has_gravity()
                    && !self.flight.is_driven()
                    && target.as_parabola().is_some() =>
            {
                PARABOLA_CHASE * horizon
            }
            Fixed::Speed(_) | Fixed::FlightTime(_) | Fixed::Apex(_) => horizon,
        }
    }
}
