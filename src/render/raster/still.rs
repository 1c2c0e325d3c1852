//! One moment of a scene as pixels.

use super::grid::Grid;
use super::pixel::{Pixel, TRANSPARENT};
use super::sprite::Sprite;
use crate::diagnostic::Error;
use crate::scene::Scene;

/// The picture at time `t`, row by row.
pub(crate) fn still(scene: &Scene, t: f64, grid: Grid) -> Result<Vec<Pixel>, Error> {
    let mut pixels = vec![TRANSPARENT; grid.pixel_count()];
    for run in scene.at(t).nodes.chunk_by(|a, b| a.clip == b.clip) {
        Sprite::new(scene, run, grid)?.draw(&mut pixels);
    }
    Ok(pixels)
}
