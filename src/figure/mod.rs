//! A scenario as a [`Scene`](crate::scene::Scene), in three stages: it is simulated, its runs are described as
//! marks, and the marks are laid out.

// Each module uses only those above it.
mod clock;
mod round;
mod warning;

mod listing;
mod marks;

mod style;

mod layout;

mod swept;

mod replay;

mod sweep;

mod context;

mod summary;

mod layers;

mod views;

mod catalog;
mod controls;
mod dragging;
mod limit;
mod playback;
mod slider;

mod describe;

mod staged;

mod drawn;
mod live;
mod player;

pub(crate) use catalog::catalog;
pub(crate) use controls::controls;
pub(crate) use dragging::Drag;
pub use drawn::Figure;
pub(crate) use drawn::draw;
#[cfg(feature = "cli")]
pub(crate) use listing::{Fate, ListedShot, Listing};
pub(crate) use live::{Fit, LiveFigure, PageHandle};
#[cfg(feature = "cli")]
pub(crate) use player::PlayerFigure;
