//! The paths of the target and the shots, which draw themselves.

use super::input::LayerInput;
use super::layer::Layer;
use super::names::TRAILS;
use crate::figure::marks::{Curve, Depth, Mark, Pen, Series, Shape, Timed, Timing};

/// A volley's spent trails fade until together they are as strong as this many, within these limits for each.
const SPENT_TRAILS: f64 = 4.0;
const FAINTEST: f64 = 0.08;
const STRONGEST: f64 = 0.25;

pub(super) const LAYER: Layer = Layer { name: Some(TRAILS), is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let trail = |curve: &Curve, series, pen| {
        Mark::new(Shape::Trail { curve: curve.clone(), pen }, series, Depth::Trails)
    };
    // A bold line would seem to run a picture through.
    let pen = if input.context.options.pictures.target.is_some() { Pen::Thin } else { Pen::Bold };
    let mut marks = Vec::from_iter(input.target.iter().map(|target| trail(target, Series::Target, pen)));
    let spent_strength = (SPENT_TRAILS / input.launches.len() as f64).clamp(FAINTEST, STRONGEST);
    for played in &input.shots {
        let timing = if played.is_featured {
            Timing::Always
        } else {
            Timing::Fade { from: played.spent, to: Timed::new(input.settled(played.spent), spent_strength) }
        };
        let pen = if played.is_featured { Pen::Bold } else { Pen::Thin };
        marks.push(trail(&played.curve, played.series, pen).timed(timing));
    }

    // Faint lines show where the target and the first launch are bound, unless that is a search's answer.
    marks.extend(
        input.target.clone().map(|target| Mark::line(target, Pen::Route, Series::Target, Depth::Guides)),
    );
    if input.context.clock.delay == 0.0 {
        for played in input.shots.iter().filter(|played| played.fired == 0.0) {
            let route = Mark::line(input.intended_curve(played), Pen::Route, played.series, Depth::Guides);
            // It would fill the gaps of a dashed trail.
            let until = if input.context.is_overlay() { played.spent } else { f64::INFINITY };
            marks.push(route.timed(Timing::during(0.0, until)));
        }
    }
    marks
}
