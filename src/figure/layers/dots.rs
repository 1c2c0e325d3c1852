//! Dots at equal steps of time, which show speed in a still.

use super::input::{FeaturedPath, LayerInput};
use super::layer::Layer;
use crate::figure::marks::{Depth, LegendEntry, Mark, Series, Shape, Swatch, Timing};
use crate::figure::replay::longest_span;
use crate::figure::round::round_up;
use crate::words::Phrase;

/// The longest flight has no more steps than this. Rounding the step up leaves it at least 12.
const MOST_STEPS: u32 = 32;

pub(super) const LAYER: Layer = Layer { name: Some("dots"), is_default: |_| false, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let words = input.context.words;
    let interval =
        round_up(longest_span(input.context.replays).max(f64::MIN_POSITIVE) / f64::from(MOST_STEPS));
    let entry = LegendEntry::new(Swatch::Dots(Series::Muted), words.say(Phrase::Dots))
        .with_detail(words.fill(Phrase::DotInterval, &[("time", &words.trimmed(interval))]));
    let timing = Timing::since(input.when(input.featured_launch(), 0.0));
    let dots = |path: &FeaturedPath<'_>| {
        let times =
            (0..=MOST_STEPS).map(|step| f64::from(step) * interval).take_while(|&t| t <= path.duration);
        let shape = Shape::Dots(times.map(|t| path.motion.path().position(t)).collect());
        Mark::new(shape, path.series, Depth::Guides).timed(timing.clone()).explained(entry.clone()).unframed()
    };
    input.featured_paths().iter().map(dots).collect()
}
