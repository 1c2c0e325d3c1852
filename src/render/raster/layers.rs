//! Frames of an animation. What never moves is rasterised once, and what moves only when it has changed.

use super::grid::Grid;
use super::pixel::Pixel;
use super::sprite::Sprite;
use crate::color::Color;
use crate::diagnostic::Error;
use crate::scene::{Node, Scene};

/// A scene, divided into what moves and what does not. Any number of painters can share it.
pub(crate) struct Layers<'a> {
    scene: &'a Scene,
    grid: Grid,
    /// A whole frame of everything below the lowest node that moves.
    base: Vec<Pixel>,
    /// The rest, from the bottom up.
    above_base: Vec<Layer<'a>>,
}

impl<'a> Layers<'a> {
    /// Lays the scene over `matte`, which must be opaque.
    pub fn new(scene: &'a Scene, grid: Grid, matte: Color) -> Result<Self, Error> {
        let mut base = vec![matte.to_rgba(); grid.pixel_count()];
        let mut above_base = Vec::new();
        let share_a_sprite = |a: &Node, b: &Node| !a.is_animated() && !b.is_animated() && a.clip == b.clip;
        for run in scene.nodes.chunk_by(share_a_sprite) {
            if run[0].is_animated() {
                above_base.push(Layer::Moving(&run[0]));
            } else if above_base.is_empty() {
                Sprite::new(scene, run, grid)?.draw(&mut base);
            } else {
                above_base.push(Layer::Fixed(Sprite::new(scene, run, grid)?));
            }
        }
        Ok(Self { scene, grid, base, above_base })
    }
}

enum Layer<'a> {
    Fixed(Sprite),
    Moving(&'a Node),
}

/// Paints frames, and is quickest when each is close in time to the one before.
pub(crate) struct Painter<'a> {
    layers: &'a Layers<'a>,
    /// There is an entry for each layer above the base, which is filled once a moving one has been drawn.
    cache: Vec<Option<CachedSprite>>,
}

impl<'a> Painter<'a> {
    pub fn new(layers: &'a Layers<'a>) -> Self {
        Self { layers, cache: layers.above_base.iter().map(|_| None).collect() }
    }

    /// Replaces `frame` with the picture at time `t`, row by row.
    pub fn paint(&mut self, t: f64, frame: &mut Vec<Pixel>) -> Result<(), Error> {
        let Layers { scene, grid, base, above_base } = self.layers;
        frame.clone_from(base);
        for (layer, cached) in above_base.iter().zip(&mut self.cache) {
            match layer {
                Layer::Fixed(sprite) => sprite.draw(frame),
                Layer::Moving(node) => {
                    let Some(still) = node.at(t) else { continue };
                    let sprite = match cached.take() {
                        Some(previous) if previous.still == still => previous.sprite,
                        _ => Sprite::new(scene, std::slice::from_ref(&still), *grid)?,
                    };
                    sprite.draw(frame);
                    *cached = Some(CachedSprite { still, sprite });
                }
            }
        }
        Ok(())
    }
}

/// A moving node as it was last drawn.
struct CachedSprite {
    still: Node,
    sprite: Sprite,
}
