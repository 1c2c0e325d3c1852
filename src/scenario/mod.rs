//! The check that turns a `Spec` into a valid [`Scenario`], with every default resolved. Nothing
//! later checks it again.
//!
//! Each table has a file, which holds what the table is resolved into, and the check that does so.

mod block;
mod checker;
mod dimensions;
mod figure;
mod files;
mod findings;
mod fire;
mod loader;
mod predictor;
mod quantity;
mod sensor;
mod setup;
mod solver;
mod target;
mod top;
mod values;
mod variant;
mod weapon;
mod world;

pub(crate) use crate::spec::{Layer, View};
pub(crate) use block::Block;
#[allow(unused_imports)]
pub(crate) use figure::{Camera, Colors, FigureOptions, Interval, LaunchChoice};
#[allow(unused_imports)]
pub(crate) use fire::Fire;
#[cfg(feature = "cli")]
pub(crate) use loader::Loaded;
pub use loader::Loader;
pub(crate) use predictor::NamedBelief;
pub(crate) use quantity::Quantity;
pub(crate) use setup::Setup;
#[allow(unused_imports)]
pub(crate) use target::Target;
pub use top::Scenario;
pub(crate) use weapon::{Air, Ballistic};
pub(crate) use world::World;
