//! Frames of an animation, each made by repainting only what differs from the one before.

use super::drawing::Drawing;
use super::layers::{Layer, Layers};
use super::pixel::Pixel;
use super::sprite::{BLOCK, Sprite};
use crate::diagnostic::Error;
use crate::scene::Node;

/// The nodes of this many frames are worked out together, so that they can be read together.
const FRAMES_READ_AT_ONCE: usize = 12;

/// It is quickest when each frame is close in time to the one before. A frame does not depend on which that was.
pub(crate) struct Painter<'a> {
    layers: &'a Layers<'a>,
    picture: Vec<Pixel>,
    /// Each layer above the base as it was last read and drawn. The entries of a fixed one stay empty.
    stills: Vec<Option<Node>>,
    sprites: Vec<Sprite>,
    /// For each block of the picture, whether it must be painted again.
    is_stale: Vec<bool>,
}

/// A frame that has just been painted.
pub(crate) struct Painted<'a> {
    /// Its place among the times that were asked for.
    pub index: usize,
    /// Row by row.
    pub picture: &'a [Pixel],
    /// The index of each pixel that differs from the frame before, in order.
    pub changed: &'a [u32],
}

/// A layer that looks different in a frame than in the one before.
struct Change {
    frame: usize,
    layer: usize,
    still: Option<Node>,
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
            stills: vec![None; layers.above_base.len()],
            sprites: layers.above_base.iter().map(|_| Sprite::default()).collect(),
        }
    }

    /// Paints the frame at each of these times and gives it to `take`, for as long as that returns true. A painter
    /// that has been stopped is of no further use.
    pub fn paint(&mut self, times: &[f64], take: &mut dyn FnMut(Painted<'_>) -> bool) -> Result<(), Error> {
        for (first, times) in (0..).step_by(FRAMES_READ_AT_ONCE).zip(times.chunks(FRAMES_READ_AT_ONCE)) {
            let changes = self.changes(times);
            let parts: Vec<&[Node]> = changes.iter().map(|change| change.still.as_slice()).collect();
            let mut drawing = Drawing::new(self.layers.scene, &parts, self.layers.grid);
            for frame in 0..times.len() {
                for change in changes.iter().filter(|change| change.frame == frame) {
                    let sprite = drawing.next_sprite()?;
                    sprite.for_each_difference(&self.sprites[change.layer], |block| {
                        self.is_stale[block] = true
                    });
                    self.sprites[change.layer] = sprite;
                }
                let changed = self.repaint();
                if !take(Painted { index: first + frame, picture: &self.picture, changed: &changed }) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn changes(&mut self, times: &[f64]) -> Vec<Change> {
        let mut changes = Vec::new();
        for (frame, &t) in times.iter().enumerate() {
            for (layer, last) in self.stills.iter_mut().enumerate() {
                let Layer::Moving(node) = self.layers.above_base[layer] else { continue };
                let still = node.at(t);
                if still != *last {
                    last.clone_from(&still);
                    changes.push(Change { frame, layer, still });
                }
            }
        }
        changes
    }

    /// Paints the stale blocks again. Gives the index of each pixel that has changed, in order.
    fn repaint(&mut self) -> Vec<u32> {
        let stale: Vec<usize> = (0..self.is_stale.len()).filter(|&block| self.is_stale[block]).collect();
        let count = self.picture.len();
        let pixels_of = |block: usize| block * BLOCK..count.min((block + 1) * BLOCK);
        let mut before = Vec::with_capacity(stale.len() * BLOCK);
        for &block in &stale {
            before.extend_from_slice(&self.picture[pixels_of(block)]);
            self.picture[pixels_of(block)].copy_from_slice(&self.layers.base[pixels_of(block)]);
        }
        for (layer, moving) in self.layers.above_base.iter().zip(&self.sprites) {
            let sprite = if let Layer::Fixed(sprite) = layer { sprite } else { moving };
            sprite.draw_where(&mut self.picture, |block| self.is_stale[block]);
        }
        self.is_stale.fill(false);
        let repainted = stale.into_iter().flat_map(pixels_of).zip(before);
        repainted.filter(|&(index, old)| self.picture[index] != old).map(|(index, _)| index as u32).collect()
    }
}
