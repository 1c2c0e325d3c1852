//! A scene as pixels.

mod drawing;
mod fonts;
mod grid;
#[cfg(feature = "cli")]
mod layers;
#[cfg(feature = "cli")]
mod painter;
mod pixel;
mod sprite;
mod still;

#[cfg(feature = "cli")]
pub(crate) use fonts::{lacks_family, missing_characters};
pub(crate) use grid::Grid;
#[cfg(feature = "cli")]
pub(crate) use layers::Layers;
#[cfg(feature = "cli")]
pub(crate) use painter::{Painted, Painter};
pub(crate) use pixel::{Pixel, is_opaque, unpremultiplied};
pub(crate) use still::still;
