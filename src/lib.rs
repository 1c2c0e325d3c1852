//! lobshot finds the optimal and the lob shot at a moving target, tells whether they hit and why
//! not, and draws them as an animated figure.
//!
//! | To | Start at |
//! |---|---|
//! | Aim from plain Rust values | [`Weapon`] and [`Motion`] |
//! | Turn a TOML scenario into an SVG | [`Scenario`] |
//! | Test a predictor of your own | [`Predictor`] |
//!
//! Both Cargo features are on by default: `cli` is the `lobshot` command, and `raster` is PNG, GIF and MP4.

// Each module uses only those above it.
mod text;

mod cleanup;
mod color;
mod diagnostic;
mod input;
mod random;

mod assets;

mod formula;

mod motion;

mod recording;

mod predict;

mod flight;

mod solver;

mod spec;

mod scenario;

mod weapon;

mod simulate;

mod scene;

mod render;

mod figure;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use color::Theme;
pub use diagnostic::Error;
pub use figure::Figure;
pub use motion::Motion;
pub use predict::{Knowledge, Observation, Predictor};
pub use scenario::{Loader, Scenario};
pub use simulate::{Outcome, Results, Score, Scores, Shot, Unsolved};
pub use solver::{Aim, Role};
pub use weapon::{Solution, Weapon};

// The README's example is tested with the rest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
