//! The font of a figure's text.

use std::collections::BTreeSet;
use std::sync::Arc;

use skera::{DEFAULT_DROP_TABLES, DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags, subset_font};
use skrifa::instance::{Location, Size};
use skrifa::raw::collections::IntSet;
use skrifa::raw::tables::cff::Cff;
use skrifa::raw::{TableProvider, TopLevelTable};
use skrifa::{FontRef, MetadataProvider};
use subsetter::GlyphRemapper;
use write_fonts::FontBuilder;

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

    /// A font with only what these characters need, or else the whole.
    pub fn subset(&self, characters: &BTreeSet<char>) -> Vec<u8> {
        let subset = |font: FontRef<'_>| {
            // `skera` panics on a character that is mapped to a glyph beyond the font's last.
            let glyphs = u32::from(font.maxp().ok()?.num_glyphs());
            let is_drawn = |character: &char| {
                font.charmap().map(*character).is_some_and(|glyph| glyph.to_u32() < glyphs)
            };
            let plan = Plan::new(
                &IntSet::empty(),
                &characters.iter().copied().filter(is_drawn).map(u32::from).collect(),
                &font,
                SubsetFlags::SUBSET_FLAGS_NO_HINTING,
                &DEFAULT_DROP_TABLES.iter().copied().collect(),
                &IntSet::all(),
                &DEFAULT_LAYOUT_FEATURES.iter().copied().collect(),
                // The names hold the font's copyright and licence.
                &IntSet::all(),
                &IntSet::all(),
            );
            let subset = subset_font(&font, &plan).ok()?;
            if font.glyf().is_ok() { Some(subset) } else { self.with_postscript_outlines(&subset, &plan) }
        };
        FontRef::from_index(&self.0, 0).ok().and_then(subset).unwrap_or_else(|| self.0.to_vec())
    }

    /// `skera` drops PostScript outlines, and `subsetter` keeps little else, so a browser needs the work of both.
    fn with_postscript_outlines(&self, subset: &[u8], plan: &Plan) -> Option<Vec<u8>> {
        let kept: Vec<u16> = plan.old_to_new_glyph_mapping().map(|(old, _)| old.to_u32() as u16).collect();
        let outlines = subsetter::subset(&self.0, 0, &GlyphRemapper::new_from_glyphs_sorted(&kept)).ok()?;
        let mut whole = FontBuilder::new();
        whole.add_raw(Cff::TAG, FontRef::new(&outlines).ok()?.table_data(Cff::TAG)?);
        Some(whole.copy_missing_tables(FontRef::new(subset).ok()?).build())
    }
}
