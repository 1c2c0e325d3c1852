//! How a shot flies, and the launch velocity that takes it to a given place at a given time.
//!
//! [`Flight`] is the way in. It gives the path of a shot that has been fired, and through [`Aiming`]
//! the means to find a launch. Which model it holds is known only in `model.rs`.

mod closed_form;
mod coast;
mod environment;
mod lift;
mod model;
mod quadratic;
mod response;
mod tick;

pub(crate) use closed_form::ClosedForm;
pub(crate) use lift::Lift;
pub(crate) use model::{Aiming, Flight};
pub(crate) use quadratic::Shooting;
pub(crate) use response::Response;
pub(crate) use tick::{Tick, TickPhase};
