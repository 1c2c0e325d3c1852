//! The flight under any sum of forces, in three dimensions. It is integrated, or stepped as an engine would.

mod flown;
mod forces;
mod smooth;
mod stepped;

pub(super) use flown::{Driven, FINE_TOLERANCE};
pub(super) use forces::Forces;
pub(crate) use stepped::MOST_TICKS;
