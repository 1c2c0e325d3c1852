//! In 3D, the shadows and drop lines that say how far away things are.

use super::input::LayerInput;
use super::layer::Layer;
use super::names::SHADOWS;
use crate::figure::marks::{Curve, Depth, Mark, Pen, Series, Shape, Timing};

pub(super) const LAYER: Layer = Layer { name: Some(SHADOWS), is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    if !input.viewpoint.is_3d() {
        return Vec::new();
    }
    let shadow = |curve: &Curve, series| {
        Mark::new(Shape::Shadow { of: curve.clone(), only_if_raised: false }, series, Depth::Details)
    };
    let ground_track = |curve: &Curve, series| {
        Mark::line(curve.on_floor(), Pen::GroundTrack, series, Depth::Guides)
            .timed(Timing::since(input.context.clock.delay))
    };
    let mut marks = Vec::new();
    if let Some(target) = &input.target {
        marks.extend([ground_track(target, Series::Target), shadow(target, Series::Target)]);
    }
    for played in &input.shots {
        let until = if played.is_featured { f64::INFINITY } else { played.spent };
        marks.push(shadow(&played.curve, played.series).timed(Timing::during(played.fired, until)));
        if played.is_featured {
            marks.push(ground_track(&played.curve, played.series));
        }
    }
    let under_weapon = Shape::Shadow { of: input.weapon.clone(), only_if_raised: true };
    marks.push(Mark::new(under_weapon, Series::Muted, Depth::Details));
    marks
}
