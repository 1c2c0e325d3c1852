//! The public ways in, which join the stages: [`Loader`], the methods of [`Scenario`](crate::Scenario), and
//! [`Weapon`].

mod loader;
mod scenario;
mod weapon;

#[cfg(feature = "cli")]
pub(crate) use loader::Loaded;
pub use loader::Loader;
pub use weapon::{Solution, Weapon};
