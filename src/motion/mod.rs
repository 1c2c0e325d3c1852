//! How things move: a target, a prediction of one, or a shot.
//!
//! Each way of moving is a file that implements [`Path`], and a [`Motion`] holds any of them.

mod axes;
mod bend;
mod custom;
mod formula;
mod handle;
mod orbit;
mod parabola;
mod path;
mod polyline;
mod ramp;
mod shifted;
mod spline;
mod state;
#[cfg(test)]
mod tests;

pub(crate) use axes::Axes;
pub(crate) use bend::Bend;
pub(crate) use formula::FormulaPath;
pub use handle::Motion;
pub(crate) use orbit::Orbit;
pub(crate) use path::{Chord, Path};
pub(crate) use polyline::{Polyline, Repeat};
pub(crate) use ramp::Ramp;
pub(crate) use spline::{Knot, Spline};
pub(crate) use state::State;
