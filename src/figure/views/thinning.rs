//! A fair sample of more launches than can be marked.

use crate::figure::marks::{LegendEntry, Swatch};
use crate::words::{Phrase, Words};

/// All the series of a view together mark no more launches than this, though each may always mark the second number.
const MOST_MARKED: usize = 600;
const ALWAYS_MARKED: usize = 50;
/// Its multiples' fractions are spread evenly, and never repeat.
const GOLDEN_SECTION: f64 = 0.618_033_988_749_895;

/// One launch in so many is marked, in series that have these numbers of them.
pub(super) fn stride(counts: &[usize]) -> usize {
    let most = (MOST_MARKED / counts.len().max(1)).max(ALWAYS_MARKED);
    counts.iter().map(|count| count.div_ceil(most)).fold(1, usize::max)
}

/// Tells the reader that launches are left out, if any are.
pub(super) fn thinning_entry(words: &Words, stride: usize) -> Option<LegendEntry> {
    if stride == 1 {
        return None;
    }
    let text = words.fill(Phrase::Thinned, &[("stride", &stride.to_string())]);
    Some(LegendEntry::new(Swatch::None, text).essential())
}

/// One item of each `stride` in a row: the one that `is_needed`, if any is.
pub(super) fn thinned<T>(items: &[T], stride: usize, is_needed: impl Fn(&T) -> bool) -> Vec<&T> {
    let mut picked = Vec::new();
    for (index, group) in items.chunks(stride).enumerate() {
        // A fixed stride could keep step with the target, and mark nothing but misses.
        let share = (index as f64 * GOLDEN_SECTION).fract();
        picked.push(
            group
                .iter()
                .find(|item| is_needed(item))
                .unwrap_or(&group[(share * group.len() as f64) as usize]),
        );
    }
    picked
}
