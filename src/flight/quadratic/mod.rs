//! Drag that grows with the square of the speed. Seen from the air, such a shot stays in one
//! vertical plane whatever the wind, so it is flown and aimed in two dimensions.

mod air;
mod moment;
mod path;
mod plane;
mod precision;
mod shooting;

pub(super) use air::straight_gain;
pub(super) use path::path;
pub(crate) use shooting::Shooting;
