//! How a shot flies, and the launch velocity that takes it to a given place at a given time.

mod coast;
mod parabola;
mod quadratic;
mod tick;

use glam::DVec3;

use crate::motion::{Motion, State};
use coast::Coast;
pub(crate) use coast::Response;
pub(crate) use parabola::Lift;
pub(crate) use quadratic::Shooting;
pub(crate) use tick::{Tick, TickPhase};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    model: Model,
    /// The acceleration, as a vector.
    pub gravity: DVec3,
    pub wind: DVec3,
}

#[derive(Clone, Copy, Debug)]
enum Model {
    Vacuum,
    LinearDrag(f64),
    QuadraticDrag(f64),
    Tick(Tick),
    /// Aimed like a straight shot without gravity, and lifted afterwards.
    Parabola(Lift),
}

impl Flight {
    pub fn in_vacuum(gravity: DVec3) -> Self {
        Self { model: Model::Vacuum, gravity, wind: DVec3::ZERO }
    }

    /// A straight shot with an arc added for looks.
    pub fn faked(lift: Lift) -> Self {
        Self { model: Model::Parabola(lift), gravity: DVec3::ZERO, wind: DVec3::ZERO }
    }

    pub fn with_linear_drag(self, drag: f64) -> Self {
        Self { model: if drag == 0.0 { Model::Vacuum } else { Model::LinearDrag(drag) }, ..self }
    }

    pub fn with_quadratic_drag(self, drag: f64) -> Self {
        Self { model: if drag == 0.0 { Model::Vacuum } else { Model::QuadraticDrag(drag) }, ..self }
    }

    pub fn with_tick(self, tick: Tick) -> Self {
        Self { model: Model::Tick(tick), ..self }
    }

    pub fn is_faked(&self) -> bool {
        matches!(self.model, Model::Parabola(_))
    }

    /// Whether the air or an engine's steps act on a shot. If not, its path is a parabola and wind does nothing.
    pub fn feels_air(&self) -> bool {
        !matches!(self.model, Model::Vacuum | Model::Parabola(_))
    }

    pub fn linear_drag(&self) -> Option<f64> {
        if let Model::LinearDrag(drag) = self.model { Some(drag) } else { None }
    }

    pub fn quadratic_drag(&self) -> Option<f64> {
        if let Model::QuadraticDrag(drag) = self.model { Some(drag) } else { None }
    }

    pub fn tick(&self) -> Option<Tick> {
        if let Model::Tick(tick) = self.model { Some(tick) } else { None }
    }

    /// The path of a shot that leaves `origin` at `velocity` to arrive after `flight_time`.
    /// It is good from time 0 to `until`.
    pub fn path(&self, origin: DVec3, velocity: DVec3, flight_time: f64, until: f64) -> Motion {
        let launch = State { position: origin, velocity, acceleration: self.gravity };
        match self.model {
            Model::Vacuum => Motion::new(launch),
            Model::Parabola(lift) => Motion::new(lift.apply(launch, flight_time)),
            Model::LinearDrag(_) | Model::Tick(_) => Motion::new(Coast { flight: *self, origin, velocity }),
            Model::QuadraticDrag(drag) => Motion::new(quadratic::path(self, drag, launch, until)),
        }
    }

    /// The response at time `t`. Quadratic drag has none that holds for all shots (see
    /// [`Shooting`]); it gets a vacuum's, which is right at time 0.
    #[inline]
    pub fn response(&self, t: f64) -> Response {
        match self.model {
            Model::LinearDrag(drag) => Response::of_linear_drag(drag, t),
            Model::Tick(tick) => tick.response(t),
            Model::Vacuum | Model::Parabola(_) | Model::QuadraticDrag(_) => Response::of_vacuum(t),
        }
    }

    /// Whether a shot curves under real gravity, so that a target can have a lob.
    pub fn has_gravity(&self) -> bool {
        self.gravity != DVec3::ZERO
    }

    /// How long gravity can wait before it acts: nothing, unless the flight has fixed steps.
    pub fn tick_length(&self) -> f64 {
        if let Model::Tick(tick) = self.model { 1.0 / tick.rate } else { 0.0 }
    }

    /// The speed at which drag balances gravity; infinite without drag.
    pub fn terminal_speed(&self) -> f64 {
        let gravity = self.gravity.length();
        match self.model {
            Model::Vacuum | Model::Parabola(_) => f64::INFINITY,
            Model::LinearDrag(drag) => gravity / drag,
            Model::QuadraticDrag(drag) => (gravity / drag).sqrt(),
            Model::Tick(tick) => gravity * tick.keep / (tick.rate * (1.0 - tick.keep)),
        }
    }
}
