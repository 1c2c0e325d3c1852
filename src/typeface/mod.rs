//! The font of a figure's text.

mod font;
#[cfg(not(target_family = "wasm"))]
mod subset;

#[cfg(all(feature = "cli", feature = "raster"))]
pub(crate) use font::REGULAR_WEIGHT;
pub(crate) use font::{BOLD_WEIGHT, FontFile, Typeface};
#[cfg(not(target_family = "wasm"))]
pub(crate) use subset::subset;

/// The whole font. The code that cuts it down would add some 200 KB to what every reader of a live figure downloads.
#[cfg(target_family = "wasm")]
pub(crate) fn subset(font: &FontFile, _characters: &std::collections::BTreeSet<char>) -> Vec<u8> {
    font.0.to_vec()
}
