//! The weapon, and its course if it moves.

use glam::DVec3;

use super::input::LayerInput;
use super::layer::Layer;
use super::names::TRAILS;
use crate::figure::marks::{Depth, Glyph, Mark, Pen, Series, Shape, Timing};

/// A weapon within this share of the target's distance from the ground is drawn as standing on it.
const STANDING_SHARE: f64 = 0.004;

pub(super) const LAYER: Layer = Layer { name: None, is_default: |_| true, marks };

pub(crate) fn weapon_glyph(input: &LayerInput<'_>) -> Glyph {
    let world = &input.setup.world;
    let launch = &input.launches[0];
    let height_of = |point: DVec3| {
        world.axes.height(point) - world.ground.as_ref().map_or(0.0, |ground| ground.height_at(point.x))
    };
    // A stretch could make any height plain to see.
    let share = if input.context.options.stretch.is_some() { 0.0 } else { STANDING_SHARE };
    let stands = height_of(launch.origin).abs() <= share * launch.origin.distance(launch.true_position(0.0));
    let is_upright = !input.viewpoint.is_top() && !input.is_weightless();
    if stands && is_upright { Glyph::Turret } else { Glyph::Pod }
}

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let marker = Shape::Marker { along: input.weapon.clone(), glyph: weapon_glyph(input), name: None };
    let course = Shape::Trail { curve: input.weapon.clone(), pen: Pen::Bold };
    let mut marks = vec![
        Mark::new(course, Series::Muted, Depth::Trails).in_layer(TRAILS),
        Mark::new(marker, Series::Foreground, Depth::Front).pictured(input.weapon_picture()),
    ];
    // Otherwise the paths of a weapon that has moved on would come from nowhere.
    if input.setup.mount.moves() {
        for launch in input.launches.iter().filter(|launch| !launch.shots.is_empty()) {
            let dot = Mark::glyph(Glyph::LargeDot, launch.origin, Series::Foreground, Depth::Details);
            marks.push(dot.timed(Timing::since(input.when(launch, 0.0))).in_layer(TRAILS));
        }
    }
    marks
}
