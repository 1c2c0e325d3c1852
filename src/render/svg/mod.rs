//! A scene as a self-contained SVG, animated with SMIL.
//!
//! Base attributes hold the poster frame and literal colours, because still renderers ignore SMIL,
//! `@media` and `var()`. No blank line is written, because one ends an HTML block in Markdown.

mod animate;
mod calm;
mod document;
mod element;
mod font;
mod inherit;
mod number;
mod picture;
mod readings;
mod scope;
mod style;
mod usual_text;
mod writer;

pub(crate) use document::document;
#[cfg(feature = "raster")]
pub(crate) use document::in_parts;
#[cfg(feature = "cli")]
pub(crate) use document::is_own;
