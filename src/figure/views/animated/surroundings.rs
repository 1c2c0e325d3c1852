//! The ground, the obstacles and the weapon of an animated sweep, any of which the value may move.

use super::stage::Stage;
use crate::figure::layers::weapon_glyph;
use crate::figure::marks::{Depth, Glyph, Mark, Series, Shape};

pub(super) fn marks(stage: &Stage<'_>) -> Vec<Mark> {
    let film = &stage.film;
    let ground = film.track(|pose| pose.ground.clone());
    let mut marks =
        Vec::from_iter(ground.map(|heights| heights.mark(Shape::Ground, Series::Scenery, Depth::Scenery)));
    for index in 0..film.poses().map(|pose| pose.obstacles.len()).max().unwrap_or(0) {
        let block = film.track(|pose| pose.obstacles.get(index).copied());
        marks.extend(block.map(|places| places.mark(Shape::Block, Series::Scenery, Depth::Scenery)));
    }
    let always_stands = stage.inputs.iter().all(|input| matches!(weapon_glyph(input), Glyph::Turret));
    let glyph = if always_stands { Glyph::Turret } else { Glyph::Pod };
    marks.extend(
        stage
            .origins()
            .map(|at| at.marker(glyph, Series::Foreground, Depth::Front).pictured(stage.weapon_picture())),
    );
    marks
}
