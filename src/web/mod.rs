//! What the package in `web/` is built on. It speaks JSON, and is no part of the library's interface.

mod document;
mod failure;
mod frame;
mod page;

pub use document::{Document, Folder};
pub use failure::Failure;
