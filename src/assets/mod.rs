//! The one seam through which a scenario reaches files and programs.

mod disk;
mod interface;
mod memory;
mod process;
mod read;

pub(crate) use disk::Disk;
pub(crate) use interface::{Assets, Entry, Fault, Program, Remains};
pub(crate) use memory::Memory;
#[cfg(feature = "cli")]
pub(crate) use read::read_scenario_from;
pub(crate) use read::{Limit, read_base, read_named, read_scenario};
