//! The author's choice of font, and a font file's widths.

use std::sync::Arc;

use skrifa::instance::{Location, Size};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};

/// The weight of bold text, on CSS's scale.
pub(crate) const BOLD_WEIGHT: u16 = 600;
pub(crate) const REGULAR_WEIGHT: u16 = 400;

#[derive(Clone, Debug, Default)]
pub(crate) enum Typeface {
    /// Inter, or else the reader's own.
    #[default]
    Usual,
    /// The first of these that the reader has. Their names hold nothing that CSS would have to escape.
    Families(Arc<[String]>),
    /// With no file for bold, the regular one serves for both.
    Files { regular: FontFile, bold: Option<FontFile> },
}

impl Typeface {
    /// The file that draws text of a weight, if the author gave any.
    pub fn file(&self, is_bold: bool) -> Option<&FontFile> {
        let Self::Files { regular, bold } = self else { return None };
        Some(match bold {
            Some(bold) if is_bold => bold,
            _ => regular,
        })
    }

    pub fn families(&self) -> &[String] {
        if let Self::Families(families) = self { families } else { &[] }
    }
}

/// A TrueType or OpenType font or, of a collection, its first.
#[derive(Clone, Debug)]
pub(crate) struct FontFile(pub Arc<[u8]>);

impl FontFile {
    /// `None` unless it is a font with outlines. A web font is unpacked.
    pub fn read(bytes: Vec<u8>) -> Option<Self> {
        let bytes = match bytes.first_chunk()? {
            b"wOFF" => wuff::decompress_woff1(&bytes).ok()?,
            b"wOF2" => wuff::decompress_woff2(&bytes).ok()?,
            _ => bytes,
        };
        let font = FontRef::from_index(&bytes, 0).ok()?;
        // `skera` panics on a font that does not count its glyphs.
        let is_usable =
            font.maxp().is_ok() && font.charmap().has_map() && font.outline_glyphs().format().is_some();
        is_usable.then(|| Self(bytes.into()))
    }

    /// The advance of each character as a share of the font's size, or `None` for one that it lacks.
    pub fn advances(&self, text: &str, is_bold: bool) -> Vec<Option<f64>> {
        let Ok(font) = FontRef::from_index(&self.0, 0) else { return Vec::new() };
        let weight = if is_bold { BOLD_WEIGHT } else { REGULAR_WEIGHT };
        let location: Location = font.axes().location([("wght", f32::from(weight))]);
        /// At this size, rounding to 26.6 bits loses nothing that could be seen.
        const EM: f32 = 1000.0;
        let metrics = font.glyph_metrics(Size::new(EM), &location);
        let glyphs = font.charmap();
        let advance = |character: char| Some(f64::from(metrics.advance_width(glyphs.map(character)?)? / EM));
        text.chars().map(advance).collect()
    }
}
