//! Where to aim: the exact search for intercepts, and the shortcuts that games take.
//!
//! Nothing here searches over angles. For each flight time there is one launch velocity that
//! arrives at the target then, and the intercepts are the times when the weapon can supply it.
//!
//! [`Solver`] is the way in. To follow the exact search, read `launch` (that velocity), `gap` (how far
//! the weapon is from supplying it), `cell` (when a span of time can hold only one root of the gap),
//! `search` (every root) and `exact` (which root is which shot).

mod aim;
mod budget;
mod cell;
mod clearance;
mod doubt;
mod exact;
mod gap;
mod intercepts;
mod interface;
mod lateness;
mod launch;
mod least_speed;
mod limits;
mod measured;
mod problem;
mod quartic;
mod sample;
mod search;
mod settings;
mod shortcuts;
mod weapon;

pub(crate) use aim::Failure;
pub use aim::{Aim, Role};
pub(crate) use exact::Pair;
pub(crate) use interface::Solver;
pub(crate) use limits::{Breach, Limits, Standing};
pub(crate) use settings::{Choice, Method, Settings};
pub(crate) use shortcuts::{Heading, Step};
pub(crate) use weapon::{Fixed, Weapon};
