//! The public ways in, which join the stages: [`Loader`], the methods of [`Scenario`](crate::Scenario), and
//! [`Weapon`].

mod aiming;
mod loader;
mod scenario;
mod solution;
mod weapon;

pub use loader::Loader;
#[cfg(feature = "cli")]
pub(crate) use loader::{Contents, Loaded};
pub use solution::Solution;
pub use weapon::Weapon;
