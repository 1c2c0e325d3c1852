//! Dots at equal steps of time, which show speed in a still.

use super::input::{FeaturedPath, LayerInput};
use super::layer::Layer;
use super::names::LABELS;
use crate::figure::marks::{Depth, Label, LegendEntry, Mark, Place, Series, Shape, Swatch, Timing};
use crate::figure::replay::longest_span;
use crate::figure::round::round_up;
use crate::words::Phrase;

/// The longest flight has no more steps than this. Rounding the step up leaves it at least 12.
const MOST_STEPS: u32 = 32;
/// The label is best early on its path, clear of the name at its top.
const LABEL_SHARE: f64 = 0.3;

pub(super) const LAYER: Layer = Layer { name: Some("dots"), is_default: |_| false, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let words = input.context.words;
    let interval =
        round_up(longest_span(input.context.replays).max(f64::MIN_POSITIVE) / f64::from(MOST_STEPS));
    let every = words.fill(Phrase::DotInterval, &[("time", &words.trimmed(interval))]);
    let entry = LegendEntry::new(Swatch::Dots(Series::Muted), every.clone());
    let timing = Timing::since(input.when(input.featured_launch(), 0.0));
    let dots = |path: &FeaturedPath<'_>| {
        let times =
            (0..=MOST_STEPS).map(|step| f64::from(step) * interval).take_while(|&t| t <= path.duration);
        let shape = Shape::Dots(times.map(|t| path.motion.path().position(t)).collect());
        Mark::new(shape, path.series, Depth::Guides).timed(timing.clone()).explained(entry.clone()).unframed()
    };
    let mut marks: Vec<Mark> = input.featured_paths().iter().map(dots).collect();
    if let Some(first) = marks.first_mut() {
        let label = Label::detail(every, Series::Muted, Place::Along(LABEL_SHARE));
        first.label = Some(label.small().timed(timing).in_layer(LABELS));
    }
    marks
}
