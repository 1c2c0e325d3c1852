//! Frames of an animation, each made by repainting only what differs from the one before.

use super::layers::{Layer, Layers};
use super::pixel::Pixel;
use super::sprite::{BLOCK, Sprite};
use crate::diagnostic::Error;
use crate::scene::Node;

/// It is quickest when each frame is close in time to the one before. A frame does not depend on which that was.
pub(crate) struct Painter<'a> {
    layers: &'a Layers<'a>,
    picture: Vec<Pixel>,
    /// There is an entry for each layer above the base. That of a fixed one stays empty.
    drawn: Vec<Drawn>,
    /// For each block of the picture, whether it must be painted again.
    is_stale: Vec<bool>,
}

/// A moving node as it was last drawn.
#[derive(Default)]
struct Drawn {
    still: Option<Node>,
    sprite: Sprite,
}

impl<'a> Painter<'a> {
    pub fn new(layers: &'a Layers<'a>) -> Self {
        let mut picture = layers.base.clone();
        for layer in &layers.above_base {
            if let Layer::Fixed(sprite) = layer {
                sprite.draw(&mut picture);
            }
        }
        Self {
            layers,
            is_stale: vec![false; picture.len().div_ceil(BLOCK)],
            picture,
            drawn: layers.above_base.iter().map(|_| Drawn::default()).collect(),
        }
    }

    /// The latest frame, row by row.
    pub fn picture(&self) -> &[Pixel] {
        &self.picture
    }

    /// Paints the frame at time `t`. Gives the index of each pixel that has changed, in order.
    pub fn paint(&mut self, t: f64) -> Result<Vec<u32>, Error> {
        let stale = self.move_sprites_to(t)?;
        let count = self.picture.len();
        let pixels_of = |block: usize| block * BLOCK..count.min((block + 1) * BLOCK);
        let mut before = Vec::with_capacity(stale.len() * BLOCK);
        for &block in &stale {
            before.extend_from_slice(&self.picture[pixels_of(block)]);
            self.picture[pixels_of(block)].copy_from_slice(&self.layers.base[pixels_of(block)]);
        }
        for (layer, drawn) in self.layers.above_base.iter().zip(&self.drawn) {
            let sprite = if let Layer::Fixed(sprite) = layer { sprite } else { &drawn.sprite };
            sprite.draw_where(&mut self.picture, |block| self.is_stale[block]);
        }
        self.is_stale.fill(false);
        let repainted = stale.into_iter().flat_map(pixels_of).zip(before);
        Ok(repainted
            .filter(|&(index, old)| self.picture[index] != old)
            .map(|(index, _)| index as u32)
            .collect())
    }

    /// Rasterises each node that has changed. Gives the blocks where that shows, in order.
    fn move_sprites_to(&mut self, t: f64) -> Result<Vec<usize>, Error> {
        let Layers { scene, grid, above_base, .. } = self.layers;
        for (layer, drawn) in above_base.iter().zip(&mut self.drawn) {
            let Layer::Moving(node) = layer else { continue };
            let still = node.at(t);
            if still == drawn.still {
                continue;
            }
            let sprite = Sprite::new(scene, still.as_slice(), *grid)?;
            sprite.for_each_difference(&drawn.sprite, |block| self.is_stale[block] = true);
            *drawn = Drawn { still, sprite };
        }
        Ok((0..self.is_stale.len()).filter(|&block| self.is_stale[block]).collect())
    }
}
