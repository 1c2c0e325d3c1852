//! What the legend says of a mark.

use super::look::{Fill, Glyph, Series};

#[derive(Clone)]
pub(crate) struct LegendEntry {
    pub swatch: Swatch,
    /// In bold. Entries with the same name and detail are shown once.
    pub name: String,
    pub detail: String,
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
    pub fn new(swatch: Swatch, name: String) -> Self {
        Self { swatch, name, detail: String::new() }
    }

    pub fn with_detail(self, detail: String) -> Self {
        Self { detail, ..self }
    }
}
