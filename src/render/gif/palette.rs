//! The 255 colours that a GIF can have. A figure is a few flat colours, which must be exact, and the
//! blends at their edges, of which none may be far off; so it is the worst error that is kept small.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::render::raster::Pixel;

/// The index that stands for a pixel that is as it was in the frame before.
pub(super) const UNCHANGED: u8 = 0;
/// A GIF has 256 indices, and [`UNCHANGED`] takes one.
const MOST_COLORS: usize = 255;
/// This many of the commonest colours are kept exactly, which is more than a figure has flat ones.
const EXACT_COLORS: usize = 24;
/// A blend this near to a chosen colour needs none of its own. Fewer colours compress better.
const NEGLIGIBLE_ERROR: u8 = 5;
/// A frame with a colour further than this from the shared palette gets a palette of its own.
const LARGEST_CLOSE_ERROR: u8 = 16;

/// The colours for the indices from 1 up.
pub(super) struct Palette(Vec<Pixel>);

impl Palette {
    /// Takes the commonest colours, and then again and again the one that is furthest from those taken.
    pub fn choose(histogram: Histogram) -> Self {
        let mut candidates: Vec<Candidate> =
            histogram.commonest_first().map(|color| Candidate { color, error: u8::MAX }).collect();
        let mut chosen = Vec::new();
        while chosen.len() < MOST_COLORS {
            let next = if chosen.len() < EXACT_COLORS {
                candidates.get(chosen.len())
            } else {
                worst_served(&candidates)
            };
            let Some(&Candidate { color, .. }) = next else { break };
            for candidate in &mut candidates {
                candidate.error = candidate.error.min(distance(candidate.color, color));
            }
            chosen.push(color);
        }
        Self(chosen)
    }

    /// The red, green and blue of each index, as a GIF stores them.
    pub fn bytes(&self) -> Vec<u8> {
        // The entry for `UNCHANGED` is never drawn, so it repeats the commonest colour.
        let entries = self.0.first().into_iter().chain(&self.0);
        entries.flat_map(|&[red, green, blue, _]| [red, green, blue]).collect()
    }

    fn nearest(&self, pixel: Pixel) -> Nearest {
        let errors = (1..=u8::MAX).zip(&self.0).map(|(index, &color)| (index, distance(color, pixel)));
        match errors.min_by_key(|&(_, error)| error) {
            Some((index, error)) => Nearest { index, is_close: error <= LARGEST_CLOSE_ERROR },
            None => Nearest { index: UNCHANGED, is_close: false },
        }
    }
}

/// A colour that a palette could take.
struct Candidate {
    color: Pixel,
    /// The distance to the nearest colour that has been taken.
    error: u8,
}

/// The first of the candidates with the largest error, unless that error is negligible.
fn worst_served(candidates: &[Candidate]) -> Option<&Candidate> {
    let worst = candidates.iter().min_by_key(|candidate| Reverse(candidate.error))?;
    if worst.error > NEGLIGIBLE_ERROR { Some(worst) } else { None }
}

/// The greatest difference in red, green or blue.
fn distance(a: Pixel, b: Pixel) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// How many pixels there are of each colour.
#[derive(Default)]
pub(super) struct Histogram(HashMap<Pixel, usize>);

impl Histogram {
    pub fn count(&mut self, pixels: &[Pixel]) {
        // Most pixels repeat the one before, so the map is consulted once for each run of equal ones.
        for run in pixels.chunk_by(|a, b| a == b) {
            *self.0.entry(run[0]).or_default() += run.len();
        }
    }

    pub fn merge(&mut self, other: Self) {
        for (color, count) in other.0 {
            *self.0.entry(color).or_default() += count;
        }
    }

    /// Equally common colours are ordered by value, so that the result does not depend on the hash.
    fn commonest_first(self) -> impl Iterator<Item = Pixel> {
        let mut counts: Vec<(Pixel, usize)> = self.0.into_iter().collect();
        counts.sort_unstable_by_key(|&(color, count)| (Reverse(count), color));
        counts.into_iter().map(|(color, _)| color)
    }
}

/// Remembers which entry of one palette is nearest to each colour.
#[derive(Default)]
pub(super) struct NearestColors {
    known: HashMap<Pixel, Nearest>,
    /// The latest colour and its answer. Neighbouring pixels are often equal, and this spares hashing them.
    latest: Option<(Pixel, Nearest)>,
}

impl NearestColors {
    pub fn find(&mut self, palette: &Palette, pixel: Pixel) -> Nearest {
        if let Some((latest_pixel, nearest)) = self.latest
            && latest_pixel == pixel
        {
            return nearest;
        }
        let nearest = *self.known.entry(pixel).or_insert_with(|| palette.nearest(pixel));
        self.latest = Some((pixel, nearest));
        nearest
    }
}

/// The entry of a palette that is nearest to a colour.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    pub index: u8,
    /// Whether the entry can stand in for the colour without a visible error.
    pub is_close: bool,
}
