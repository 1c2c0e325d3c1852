//! How a shot flies, and the launch that takes it to a given place at a given time.
//!
//! [`Flight`] is the way in. It gives the path of a shot that has been fired, and through [`Aiming`]
//! the means to find a launch. `driven/` can fly any of them. The closed forms and `quadratic/` are faster
//! ways for the simpler ones, and only `model.rs` knows which is used.

mod arrival;
mod closed_form;
mod coast;
mod dormand_prince;
mod driven;
mod engine;
mod environment;
mod faked;
mod model;
mod parts;
mod quadratic;
mod response;
mod steering;
mod tick;

pub(crate) use arrival::Arrival;
pub(crate) use closed_form::ClosedForm;
pub(crate) use driven::MOST_TICKS;
pub use engine::Engine;
pub(crate) use faked::FakedArc;
pub(crate) use model::{Aiming, Flight};
pub(crate) use parts::{Departure, Drag, Spin, Thrust};
pub(crate) use quadratic::Shooting;
pub(crate) use response::Response;
pub(crate) use steering::{Facing, Steering};
pub(crate) use tick::Tick;
pub use tick::TickStage;
