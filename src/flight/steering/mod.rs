//! Finds launches for the flights that have no faster way.

mod newton;
mod trials;

pub(crate) use newton::Steering;
pub(crate) use trials::Facing;
