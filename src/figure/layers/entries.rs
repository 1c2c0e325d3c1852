//! The legend entries that both a layer and a view use.

use crate::figure::marks::{Glyph, LegendEntry, Series, Swatch};
use crate::words::{Phrase, Words};

pub(crate) fn target(words: &Words) -> LegendEntry {
    LegendEntry::new(Swatch::Glyph(Glyph::Target, Series::Target), words.say(Phrase::Target))
}

pub(crate) fn prediction(words: &Words) -> LegendEntry {
    LegendEntry::new(Swatch::Dashes(Series::Prediction), words.say(Phrase::Prediction))
}

pub(crate) fn aim_point(words: &Words) -> LegendEntry {
    LegendEntry::new(Swatch::Glyph(Glyph::AimPoint, Series::Prediction), words.say(Phrase::AimPoint))
}
