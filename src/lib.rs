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

// docs/architecture.md says what each module is for, and which others it may use.
mod api;
mod assets;
mod cleanup;
mod color;
mod diagnostic;
mod figure;
mod flight;
mod formula;
mod geometry;
mod ground;
mod input;
mod motion;
mod order;
mod picture;
mod predict;
mod random;
mod recording;
mod render;
mod report;
mod scenario;
mod scene;
mod score;
mod simulate;
mod solver;
mod spec;
mod starter;
mod statistics;
mod text;
mod typeface;
mod words;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod web;

pub use api::{Loader, Solution, Weapon};
pub use color::Theme;
pub use diagnostic::Error;
pub use figure::Figure;
pub use flight::{Engine, TickStage};
pub use motion::Motion;
pub use predict::{Knowledge, Observation, Predictor};
pub use report::{Results, Shot, Unsolved};
pub use scenario::{Scenario, SweepPoint};
pub use score::{Score, Scores};
pub use simulate::Outcome;
pub use solver::{Aim, Role};

// The manual's examples are tested with the rest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/weapons.md")]
struct Weapons;
