//! The layers of an animation, of which those that never move are rasterised once.

use super::drawing::Drawing;
use super::grid::Grid;
use super::pixel::Pixel;
use super::sprite::Sprite;
use crate::color::Color;
use crate::diagnostic::Error;
use crate::scene::{Node, Scene};

/// A scene, divided into what moves and what does not. Any number of painters can share it.
pub(crate) struct Layers<'a> {
    pub(super) scene: &'a Scene,
    pub(super) grid: Grid,
    /// A whole frame of everything below the lowest node that moves.
    pub(super) base: Vec<Pixel>,
    /// The rest, from the bottom up.
    pub(super) above_base: Vec<Layer<'a>>,
}

impl<'a> Layers<'a> {
    /// Lays the scene over `matte`, which must be opaque.
    pub fn new(scene: &'a Scene, grid: Grid, matte: Color) -> Result<Self, Error> {
        let mut base = vec![matte.to_rgba(); grid.pixel_count()];
        let mut above_base = Vec::new();
        let share_a_sprite = |a: &Node, b: &Node| !a.is_animated() && !b.is_animated() && a.clip == b.clip;
        let runs = || scene.nodes.chunk_by(share_a_sprite);
        let fixed: Vec<&[Node]> = runs().filter(|run| !run[0].is_animated()).collect();
        let mut drawing = Drawing::new(scene, &fixed, grid);
        for run in runs() {
            if run[0].is_animated() {
                above_base.push(Layer::Moving(&run[0]));
            } else if above_base.is_empty() {
                drawing.next_sprite()?.draw(&mut base);
            } else {
                above_base.push(Layer::Fixed(drawing.next_sprite()?));
            }
        }
        Ok(Self { scene, grid, base, above_base })
    }
}

pub(super) enum Layer<'a> {
    Fixed(Sprite),
    Moving(&'a Node),
}
