//! A weapon's flight model, and what can be asked of any of them.

use glam::DVec3;

use super::closed_form::ClosedForm;
use super::coast::Coast;
use super::environment::Environment;
use super::lift::Lift;
use super::quadratic::{self, Shooting};
use super::tick::Tick;
use crate::motion::{Motion, State};

/// Everything that acts on a shot once it has left the barrel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Flight {
    model: Model,
    /// The acceleration, as a vector.
    pub gravity: DVec3,
    /// The air's velocity.
    pub wind: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Model {
    ClosedForm(ClosedForm),
    /// An acceleration of −k·|w|·w, where w is the velocity relative to the air. It must be integrated.
    QuadraticDrag(f64),
    /// Aimed like a straight shot without gravity, and lifted afterwards.
    Parabola(Lift),
}

/// The means to find the launch velocity that reaches a point at a time. A flight has exactly one.
pub(crate) enum Aiming {
    /// The shot's position is linear in its launch velocity, so a division finds the launch.
    ClosedForm(ClosedForm),
    /// Trial shots are integrated until one arrives.
    Shooting(Shooting),
}

impl Flight {
    pub fn in_vacuum(gravity: DVec3) -> Self {
        Self { model: Model::ClosedForm(ClosedForm::Vacuum), gravity, wind: DVec3::ZERO }
    }

    /// A straight shot with an arc added for looks.
    pub fn faked(lift: Lift) -> Self {
        Self { model: Model::Parabola(lift), gravity: DVec3::ZERO, wind: DVec3::ZERO }
    }

    /// Replaces the model. A `drag` of 0 makes a vacuum.
    pub fn with_linear_drag(self, drag: f64) -> Self {
        let form = if drag == 0.0 { ClosedForm::Vacuum } else { ClosedForm::LinearDrag(drag) };
        Self { model: Model::ClosedForm(form), ..self }
    }

    /// Replaces the model. A `drag` of 0 makes a vacuum.
    pub fn with_quadratic_drag(self, drag: f64) -> Self {
        if drag == 0.0 {
            return Self { model: Model::ClosedForm(ClosedForm::Vacuum), ..self };
        }
        Self { model: Model::QuadraticDrag(drag), ..self }
    }

    /// Replaces the model.
    pub fn with_tick(self, tick: Tick) -> Self {
        Self { model: Model::ClosedForm(ClosedForm::Tick(tick)), ..self }
    }

    /// The path of a shot that leaves `origin` at `velocity` to arrive after `flight_time`.
    /// It is good from time 0 to `until`.
    pub fn path(&self, origin: DVec3, velocity: DVec3, flight_time: f64, until: f64) -> Motion {
        let environment = self.environment();
        let launch = State { position: origin, velocity, acceleration: self.gravity };
        match self.model {
            Model::ClosedForm(ClosedForm::Vacuum) => Motion::new(launch),
            Model::ClosedForm(form) => Motion::new(Coast { form, environment, origin, velocity }),
            Model::QuadraticDrag(drag) => Motion::new(quadratic::path(environment, drag, launch, until)),
            Model::Parabola(lift) => Motion::new(lift.apply(launch, flight_time)),
        }
    }

    /// How launches are found in this flight. Shooting tries no airspeed above `fastest`.
    #[inline]
    pub fn aiming(&self, fastest: f64) -> Aiming {
        match self.model {
            Model::ClosedForm(form) => Aiming::ClosedForm(form),
            Model::QuadraticDrag(drag) => Aiming::Shooting(Shooting::new(self.environment(), drag, fastest)),
            Model::Parabola(_) => Aiming::ClosedForm(ClosedForm::Vacuum),
        }
    }

    #[inline]
    pub fn environment(&self) -> Environment {
        Environment { gravity: self.gravity, wind: self.wind }
    }

    pub fn is_faked(&self) -> bool {
        matches!(self.model, Model::Parabola(_))
    }

    /// Whether a shot curves under real gravity, so that a target can have a lob.
    pub fn has_gravity(&self) -> bool {
        self.gravity != DVec3::ZERO
    }

    /// Whether the air or an engine's steps act on a shot. If not, its path is a parabola, and wind
    /// does nothing.
    pub fn feels_air(&self) -> bool {
        !matches!(self.model, Model::ClosedForm(ClosedForm::Vacuum) | Model::Parabola(_))
    }

    pub fn linear_drag(&self) -> Option<f64> {
        if let Model::ClosedForm(ClosedForm::LinearDrag(drag)) = self.model { Some(drag) } else { None }
    }

    pub fn quadratic_drag(&self) -> Option<f64> {
        if let Model::QuadraticDrag(drag) = self.model { Some(drag) } else { None }
    }

    pub fn tick(&self) -> Option<Tick> {
        if let Model::ClosedForm(ClosedForm::Tick(tick)) = self.model { Some(tick) } else { None }
    }

    /// The longest that a shot can fly before gravity acts on it: one tick, or 0 if it has no fixed steps.
    pub fn tick_length(&self) -> f64 {
        self.tick().map_or(0.0, |tick| 1.0 / tick.rate)
    }

    /// Under quadratic drag and no gravity, how far through the air a shot that leaves at `airspeed` has gone
    /// by time `t`.
    pub fn straight_reach(&self, airspeed: f64, t: f64) -> Option<f64> {
        let drag = self.quadratic_drag()?;
        if self.has_gravity() { None } else { Some(airspeed * quadratic::straight_gain(drag, airspeed, t)) }
    }

    /// The speed at which drag balances gravity; infinite without drag.
    pub fn terminal_speed(&self) -> f64 {
        let gravity = self.gravity.length();
        match self.model {
            Model::ClosedForm(ClosedForm::Vacuum) | Model::Parabola(_) => f64::INFINITY,
            Model::ClosedForm(ClosedForm::LinearDrag(drag)) => gravity / drag,
            Model::ClosedForm(ClosedForm::Tick(tick)) => tick.least_terminal_speed(gravity),
            Model::QuadraticDrag(drag) => (gravity / drag).sqrt(),
        }
    }
}
