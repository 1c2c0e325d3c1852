//! The one seam through which a scenario reaches files and programs.

mod disk;
mod interface;
mod process;
mod read;

pub(crate) use disk::Disk;
pub(crate) use interface::{Assets, Entry, Fault, Program, Remains};
#[cfg(feature = "cli")]
pub(crate) use read::read_scenario_from;
pub(crate) use read::{Limit, read_base, read_named, read_scenario};
