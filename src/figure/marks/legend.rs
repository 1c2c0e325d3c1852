//! What the legend says of a mark that has no label to say it.

use super::look::{Fill, Glyph, Series};
use super::timing::Timing;
use super::wording::Wording;

#[derive(Clone)]
pub(crate) struct LegendEntry {
    pub swatch: Swatch,
    /// Entries with the same wording are one entry.
    pub wording: Wording,
    pub timing: Timing,
    /// Whether the narrow lettering has it too.
    pub is_essential: bool,
}

/// A sample of a mark's look.
#[derive(Clone, Copy)]
pub(crate) enum Swatch {
    None,
    Glyph(Glyph, Series),
    Line(Series),
    Dashes(Series),
    Fill(Fill, Series),
    Sample(Series),
    Dots(Series),
    Arrow(Series),
}

impl LegendEntry {
    /// An entry that only names a symbol.
    pub fn new(swatch: Swatch, name: String) -> Self {
        Self::worded(swatch, Wording::plain(name))
    }

    pub fn worded(swatch: Swatch, wording: Wording) -> Self {
        Self { swatch, wording, timing: Timing::Always, is_essential: false }
    }

    pub fn timed(self, timing: Timing) -> Self {
        Self { timing, ..self }
    }

    pub fn essential(self) -> Self {
        Self { is_essential: true, ..self }
    }
}
