//! The check that turns a `Spec` into a valid [`Scenario`], with every default resolved. Nothing
//! later checks it again.
//!
//! Each table has a file, which holds what the table is resolved into, and the check that does so.

mod checker;
mod dimensions;
mod figure;
mod files;
mod findings;
mod fire;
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

pub(crate) use figure::{
    Camera, Catalog, FigureOptions, LaunchChoice, SIDE_VIEW, STRETCHES, Stretch, THREE_D_VIEW, TIMELINE_VIEW,
    TOP_VIEW,
};
pub(crate) use files::Files;
pub(crate) use predictor::NamedBelief;
pub(crate) use quantity::Quantity;
pub(crate) use setup::Setup;
pub use top::Scenario;
pub(crate) use top::check;
pub(crate) use weapon::{Air, Ballistic};
pub(crate) use world::World;
