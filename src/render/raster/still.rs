//! One moment of a scene as pixels.

use super::drawing::Drawing;
use super::grid::Grid;
use super::pixel::{Pixel, TRANSPARENT};
use crate::diagnostic::Error;
use crate::scene::{Node, Scene};

/// The picture at time `t`, row by row.
pub(crate) fn still(scene: &Scene, t: f64, grid: Grid) -> Result<Vec<Pixel>, Error> {
    let mut pixels = vec![TRANSPARENT; grid.pixel_count()];
    let nodes = scene.at(t).nodes;
    let runs: Vec<&[Node]> = nodes.chunk_by(|a, b| a.clip == b.clip).collect();
    let mut drawing = Drawing::new(scene, &runs, grid);
    for _ in &runs {
        drawing.next_sprite()?.draw(&mut pixels);
    }
    Ok(pixels)
}
