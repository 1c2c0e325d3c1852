//! Pictures that stand for the weapon, a shot, the target or scenery: those that are built in, and the author's.

mod art;
mod drawings;
mod image;
mod whole;

pub(crate) use art::{Art, Content};
pub(crate) use drawings::{built_in, built_in_names};
pub(crate) use image::read_image;
pub(crate) use whole::{Gait, Picture};
