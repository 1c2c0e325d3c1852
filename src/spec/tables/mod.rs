//! The declaration of every key. A field's name is its key, and an enum's variants are its choices.
//!
//! Every field is a `Key` (or an `Either`), whether it is optional or required: the check decides
//! that, in the file of the same name in `scenario/`. Hints list keys and choices in the order in
//! which they are declared. The doc comments are what an editor shows, through `lobshot schema`.

mod color;
mod control;
mod figure;
mod fire;
mod flight;
mod note;
mod predictor;
mod recording;
mod sensor;
mod solver;
mod sweep;
mod target;
mod top;
mod weapon;
mod world;

pub(crate) use color::*;
pub(crate) use control::*;
pub(crate) use figure::*;
pub(crate) use fire::*;
pub(crate) use flight::*;
pub(crate) use note::*;
pub(crate) use predictor::*;
pub(crate) use recording::*;
pub(crate) use sensor::*;
pub(crate) use solver::*;
pub(crate) use sweep::*;
pub(crate) use target::*;
pub(crate) use top::*;
pub(crate) use weapon::*;
pub(crate) use world::*;
