//! The legend entries that both a layer and a view use.

use super::input::LayerInput;
use crate::figure::marks::{Glyph, LegendEntry, Series, Swatch};
use crate::words::{Phrase, Words};

pub(crate) fn target(words: &Words) -> LegendEntry {
    LegendEntry::new(Swatch::Glyph(Glyph::Target, Series::Target), words.say(Phrase::Target))
}

pub(crate) fn prediction(words: &Words) -> LegendEntry {
    LegendEntry::new(Swatch::Dashes(Series::Prediction), words.say(Phrase::Prediction))
}

pub(crate) fn assumed(words: &Words, series: Series) -> LegendEntry {
    LegendEntry::new(Swatch::Dashes(series), words.say(Phrase::AssumedFlight)).essential()
}

pub(crate) fn aim_point(words: &Words) -> LegendEntry {
    LegendEntry::new(Swatch::Glyph(Glyph::AimPoint, Series::Prediction), words.say(Phrase::AimPoint))
}

/// An entry for what a run believes, which has no colour if each run has its own.
pub(super) fn of_beliefs(input: &LayerInput<'_>, entry: LegendEntry) -> LegendEntry {
    let series = if input.belief_series() == Series::Prediction { Series::Prediction } else { Series::Muted };
    let swatch = if let Swatch::Glyph(glyph, _) = entry.swatch {
        Swatch::Glyph(glyph, series)
    } else {
        Swatch::Dashes(series)
    };
    LegendEntry { swatch, ..entry }
}
