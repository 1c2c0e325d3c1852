//! What the legend says of a mark that has no label to say it.

use std::sync::Arc;

use super::look::{Fill, Glyph, Series};
use super::timing::Timing;
use super::wording::Wording;
use crate::picture::Art;

#[derive(Clone)]
pub(crate) struct LegendEntry {
    pub swatch: Swatch,
    /// Entries with the same wording are one entry.
    pub wording: Wording,
    pub timing: Timing,
    /// If its detail is an outcome, when that happens. Until then only its name is seen.
    pub outcome_time: Option<f64>,
    /// Whether the narrow lettering has it too.
    pub is_essential: bool,
}

/// A sample of a mark's look.
#[derive(Clone)]
pub(crate) enum Swatch {
    None,
    Glyph(Glyph, Series),
    Line(Series),
    Dashes(Series),
    Fill(Fill, Series),
    Sample(Series),
    Dots(Series),
    Arrow(Series),
    /// A picture's body, and any arm.
    Picture(Vec<Arc<Art>>, Series),
}

impl LegendEntry {
    /// An entry that only names a symbol.
    pub fn new(swatch: Swatch, name: String) -> Self {
        Self::worded(swatch, Wording::plain(name))
    }

    pub fn worded(swatch: Swatch, wording: Wording) -> Self {
        Self { swatch, wording, timing: Timing::Always, outcome_time: None, is_essential: false }
    }

    pub fn timed(self, timing: Timing) -> Self {
        Self { timing, ..self }
    }

    /// Keeps it for as long as another entry with its wording is seen, too, and in the letterings that have that.
    pub fn join(&mut self, other: &Self) {
        self.is_essential |= other.is_essential;
        if !self.timing.lasts() {
            let [own, others] = [&self.timing, &other.timing].map(Timing::seen);
            self.timing = Timing::during(own.start.min(others.start), own.end.max(others.end));
        }
    }

    pub fn essential(self) -> Self {
        Self { is_essential: true, ..self }
    }
}
