//! The check that turns a `Spec` into a valid [`Scenario`], with every default resolved. Nothing
//! later checks it again.
//!
//! Each table has a file, which holds what the table is resolved into, and the check that does so.

mod assumption;
mod checker;
mod continuum;
mod control;
mod dimension_source;
mod dimensions;
mod figure;
mod files;
mod findings;
mod fire;
mod flight;
mod font;
mod given;
mod handle;
mod mapping;
mod mount;
pub(crate) mod note;
mod params;
mod pictures;
mod point;
mod predictor;
mod quantity;
mod readings;
mod recipe;
mod sensor;
mod setup;
mod solver;
mod sweep;
mod target;
mod top;
mod totals;
mod values;
mod variant;
mod views;
mod weapon;
mod words;
mod world;

pub(crate) use continuum::Continuum;
pub(crate) use control::Control;
pub(crate) use figure::{Camera, FigureOptions, LaunchChoice, PAGE_WIDTHS, STRETCHES, Stretch};
pub(crate) use files::Files;
pub(crate) use given::GivenAim;
pub(crate) use handle::{Handle, WrittenVector};
pub(crate) use mount::Turret;
pub(crate) use pictures::Prop;
pub(crate) use point::Setting;
pub use point::SweepPoint;
pub(crate) use predictor::NamedBelief;
pub(crate) use quantity::Quantity;
pub(crate) use setup::Setup;
pub(crate) use sweep::{Sweep, SweepAxis};
pub(crate) use target::Target;
pub use top::Scenario;
pub(crate) use top::check;
pub(crate) use totals::MOST_LAUNCHES;
pub(crate) use variant::MOST_VARIANTS;
pub(crate) use views::{
    Catalog, ERROR_VIEW, SCATTER_VIEW, SEARCH_VIEW, SIDE_VIEW, SWEEP_VIEW, THREE_D_VIEW, TIMELINE_VIEW,
    TOP_VIEW, WORLD_VIEWS,
};
pub(crate) use world::World;
