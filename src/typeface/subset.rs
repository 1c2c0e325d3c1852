//! Cuts a font down to the letters of one figure.

use std::collections::BTreeSet;

use skera::{DEFAULT_DROP_TABLES, DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags, subset_font};
use skrifa::raw::collections::IntSet;
use skrifa::raw::tables::cff::Cff;
use skrifa::raw::{TableProvider, TopLevelTable};
use skrifa::{FontRef, MetadataProvider};
use subsetter::GlyphRemapper;
use write_fonts::FontBuilder;

use super::font::FontFile;

/// A font with only what these characters need, or else the whole.
pub(crate) fn subset(file: &FontFile, characters: &BTreeSet<char>) -> Vec<u8> {
    let subset = |font: FontRef<'_>| {
        // `skera` panics on a character that is mapped to a glyph beyond the font's last.
        let glyphs = u32::from(font.maxp().ok()?.num_glyphs());
        let is_drawn =
            |character: &char| font.charmap().map(*character).is_some_and(|glyph| glyph.to_u32() < glyphs);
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
        if font.glyf().is_ok() { Some(subset) } else { with_postscript_outlines(file, &subset, &plan) }
    };
    FontRef::from_index(&file.0, 0).ok().and_then(subset).unwrap_or_else(|| file.0.to_vec())
}

/// `skera` drops PostScript outlines, and `subsetter` keeps little else, so a browser needs the work of both.
#[inline(never)]
fn with_postscript_outlines(file: &FontFile, subset: &[u8], plan: &Plan) -> Option<Vec<u8>> {
    let kept: Vec<u16> = plan.old_to_new_glyph_mapping().map(|(old, _)| old.to_u32() as u16).collect();
    let outlines = subsetter::subset(&file.0, 0, &GlyphRemapper::new_from_glyphs_sorted(&kept)).ok()?;
    let mut whole = FontBuilder::new();
    whole.add_raw(Cff::TAG, FontRef::new(&outlines).ok()?.table_data(Cff::TAG)?);
    Some(whole.copy_missing_tables(FontRef::new(subset).ok()?).build())
}
