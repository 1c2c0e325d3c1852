//! A weapon's flight model, and what can be asked of any of them.

use glam::DVec3;

use super::arrival::Arrival;
use super::closed_form::ClosedForm;
use super::coast::Coast;
use super::driven::{Driven, Forces};
use super::environment::Environment;
use super::faked::FakedArc;
use super::parts::{Departure, Drag, Spin, Thrust};
use super::quadratic::{self, Shooting};
use super::tick::Tick;
use crate::motion::{Motion, State};

/// Thrust and lift can turn a shot up again, so its top is sought in this many spans of its flight.
const WINDING_SPANS: u32 = 32;

/// Everything that decides where a shot goes, once it is aimed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Flight {
    /// A unit vector, which has its meaning without gravity too.
    pub up: DVec3,
    /// A magnitude.
    pub gravity: f64,
    /// The air's velocity.
    pub wind: DVec3,
    /// With a `tick` it is never linear, since the tick's `keep` is that.
    pub drag: Drag,
    pub tick: Option<Tick>,
    /// How far from the weapon a shot starts, along its direction.
    pub barrel: f64,
    pub thrust: Thrust,
    /// In the world. It is infinite if there is none.
    pub max_speed: f64,
    pub spin: Spin,
    /// With this there is no force. The shot is aimed along a straight line, and lifted afterwards.
    pub faked: Option<FakedArc>,
}

/// The cheapest way to compute a flight.
enum Model {
    ClosedForm(ClosedForm),
    /// Gravity and this quadratic drag alone.
    Quadratic(f64),
    Driven,
}

/// The means to find the launch that reaches a point at a time. A flight has exactly one.
pub(crate) enum Aiming {
    /// The shot's position is linear in its launch velocity, so a division finds the launch.
    ClosedForm(ClosedForm),
    /// Trial shots are integrated in their plane until one arrives.
    Shooting(Shooting),
    /// The same in three dimensions, by a `Steering`.
    Steering,
}

impl Flight {
    pub fn in_vacuum(up: DVec3, gravity: f64) -> Self {
        Self {
            up,
            gravity,
            wind: DVec3::ZERO,
            drag: Drag::NONE,
            tick: None,
            barrel: 0.0,
            thrust: Thrust::NONE,
            max_speed: f64::INFINITY,
            spin: Spin::NONE,
            faked: None,
        }
    }

    #[inline]
    fn model(&self) -> Model {
        let quadratic = self.drag.quadratic();
        let linear = self.drag.linear();
        match self.tick {
            _ if self.thrust.pushes() || self.max_speed.is_finite() || self.spin != Spin::NONE => {
                Model::Driven
            }
            None if quadratic > 0.0 && self.barrel == 0.0 => Model::Quadratic(quadratic),
            _ if quadratic > 0.0 => Model::Driven,
            Some(tick) => Model::ClosedForm(ClosedForm::Tick(tick)),
            None if linear > 0.0 => Model::ClosedForm(ClosedForm::LinearDrag(linear)),
            None => Model::ClosedForm(ClosedForm::Vacuum),
        }
    }

    /// The path of a shot from a weapon that is at `position` and moves at `carried`. It is meant to arrive after
    /// `flight_time`, and is good from time 0 to `until`. If that takes too many steps, it has no value at all.
    pub fn path(
        &self,
        position: DVec3,
        carried: DVec3,
        departure: Departure,
        flight_time: f64,
        until: f64,
    ) -> Motion {
        let environment = self.environment();
        let origin = position + departure.direction * self.barrel;
        let velocity = carried + departure.velocity();
        let launch = State { position: origin, velocity, acceleration: environment.gravity };
        match self.model() {
            Model::ClosedForm(ClosedForm::Vacuum) => {
                Motion::new(self.faked.map_or(launch, |arc| arc.apply(launch, flight_time)))
            }
            Model::ClosedForm(form) => Motion::new(Coast { form, environment, origin, velocity }),
            Model::Quadratic(drag) => Motion::new(quadratic::path(environment, drag, launch, until)),
            Model::Driven => {
                self.driven(departure.direction, departure.direction).path(origin, velocity, until)
            }
        }
    }

    /// The forces on a shot that is thrust along `direction`, and spins as one that is fired toward `heading`.
    pub(super) fn driven(&self, direction: DVec3, heading: DVec3) -> Driven {
        let Self { wind, drag, tick, thrust, max_speed, .. } = *self;
        Driven::new(
            Forces {
                gravity: self.environment().gravity,
                wind,
                drag,
                thrust: direction * thrust.acceleration,
                burn: if thrust.pushes() { thrust.duration } else { 0.0 },
                spin: self.spin.vector(heading, self.up),
                max_speed,
            },
            tick,
        )
    }

    /// How one of its paths goes until the time `end`.
    pub fn arrival(&self, path: &Motion, end: f64) -> Arrival {
        let may_climb_again = self.thrust.pushes() || self.spin.back != 0.0;
        Arrival::of(path.path(), self.up, end, if may_climb_again { WINDING_SPANS } else { 1 })
    }

    /// How launches are found in this flight. Shooting tries no airspeed above `fastest`.
    #[inline]
    pub fn aiming(&self, fastest: f64) -> Aiming {
        match self.model() {
            Model::ClosedForm(form) => Aiming::ClosedForm(form),
            Model::Quadratic(drag) => Aiming::Shooting(Shooting::new(self.environment(), drag, fastest)),
            Model::Driven => Aiming::Steering,
        }
    }

    #[inline]
    pub fn environment(&self) -> Environment {
        Environment { gravity: self.up * -self.gravity, wind: self.wind }
    }

    pub fn is_faked(&self) -> bool {
        self.faked.is_some()
    }

    /// Whether a shot curves under real gravity, so that a target can have a lob.
    pub fn has_gravity(&self) -> bool {
        self.gravity != 0.0
    }

    /// Whether nothing but gravity acts on a shot, so that its path is a parabola or a straight line.
    #[inline]
    pub fn is_free_fall(&self) -> bool {
        matches!(self.model(), Model::ClosedForm(ClosedForm::Vacuum))
    }

    /// Whether the wind can matter.
    pub fn feels_air(&self) -> bool {
        self.drag.linear() + self.drag.quadratic() > 0.0 || self.tick.is_some() || self.spin != Spin::NONE
    }

    /// Whether it has no faster way than the sum of its forces.
    pub fn is_driven(&self) -> bool {
        matches!(self.model(), Model::Driven)
    }

    /// Whether the work of a flight goes on growing with its time, as that of ticks and of circles does.
    pub fn is_costly_to_follow(&self) -> bool {
        self.is_driven() && (self.tick.is_some() || self.spin != Spin::NONE)
    }

    /// The longest that a shot can fly before gravity acts on it: one tick, or 0 if it has no fixed steps.
    pub fn tick_length(&self) -> f64 {
        self.tick.map_or(0.0, |tick| 1.0 / tick.rate)
    }

    /// Under quadratic drag alone, how far through the air a shot that leaves at `airspeed` has gone by time `t`.
    pub fn straight_reach(&self, airspeed: f64, t: f64) -> Option<f64> {
        let Model::Quadratic(drag) = self.model() else { return None };
        if self.has_gravity() { None } else { Some(airspeed * quadratic::straight_gain(drag, airspeed, t)) }
    }

    /// About the speed at which a shot ends up sinking; infinite if nothing holds it back.
    #[inline]
    pub fn terminal_speed(&self) -> f64 {
        let against_drag = match self.drag {
            Drag::Linear(drag) => self.gravity / drag,
            Drag::Quadratic(drag) => (self.gravity / drag).sqrt(),
        };
        let against_ticks = self.tick.map_or(f64::INFINITY, |tick| tick.least_terminal_speed(self.gravity));
        against_drag.min(against_ticks).min(self.max_speed)
    }
}
