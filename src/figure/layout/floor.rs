//! The 3D view's floor: a level rectangle under the scene, of whole cells.

use glam::DVec3;

use super::ticks::SLACK;
use crate::figure::round::round_up;
use crate::geometry::{Block, Interval};
use crate::ground::{Corner, Ground};
use crate::motion::Axes;

/// The index of the axis that is always level.
const X: usize = 0;
/// The floor's longer side has at most about this many cells.
const CELLS: f64 = 10.0;
/// To be seen as a floor, each side is at least these shares of the scene's height and of the longer side.
const SHARE_OF_HEIGHT: f64 = 0.7;
const SHARE_OF_LENGTH: f64 = 0.3;
/// Far from the origin, it is at least this share of the distance, so that its numbers differ.
const SHARE_OF_DISTANCE: f64 = 1e-6;

#[derive(Clone, Copy)]
pub(super) struct Floor {
    axes: Axes,
    /// It is flat, and its edges are on lines of the grid.
    block: Block,
    step: f64,
}

impl Floor {
    /// A floor under everything in `bounds`, whose height is drawn `stretch` times as large.
    pub fn new(axes: Axes, bounds: Block, stretch: f64) -> Self {
        let size = bounds.max - bounds.min;
        let under_height = SHARE_OF_HEIGHT * axes.heights(bounds).length() * stretch.min(1.0);
        let least = (SHARE_OF_DISTANCE * bounds.max.abs().max_element()).max(under_height);
        let longest = axes.level(size).max_element().max(least);
        let longest = if longest > 0.0 { longest } else { 1.0 };
        let step = round_up(longest / CELLS);
        let mut block = bounds;
        for axis in level_axes(axes) {
            let spare = (((SHARE_OF_LENGTH * longest).max(least) - size[axis]) / 2.0).max(0.0);
            block.min[axis] = ((bounds.min[axis] - spare) / step + SLACK).floor() * step;
            block.max[axis] = ((bounds.max[axis] + spare) / step - SLACK).ceil() * step;
        }
        let [min, max] =
            [block.min, block.max].map(|corner| axes.at_height(corner, axes.heights(bounds).low));
        let block = Block { min, max };
        Self { axes, block, step }
    }

    /// The outline of as much of a ground as is over it, and no higher than the `bounds` of the scene.
    pub fn outline_of(&self, ground: &Ground, bounds: Block) -> Vec<Corner> {
        ground.within(
            self.block.along_x(),
            Interval { low: self.height(), high: self.axes.heights(bounds).high },
        )
    }

    /// The corners of that outline, over its near edge and its far one.
    pub fn edges_of(&self, ground: &Ground, bounds: Block) -> Vec<DVec3> {
        let at_each_edge = |corner: Corner| {
            [self.block.min, self.block.max]
                .map(|edge| self.axes.at_height(edge.with_x(corner.x), corner.height))
        };
        self.outline_of(ground, bounds).into_iter().flat_map(at_each_edge).collect()
    }

    pub fn corners(&self) -> [DVec3; 8] {
        self.block.corners()
    }

    pub fn block(&self) -> Block {
        self.block
    }

    pub fn height(&self) -> f64 {
        self.axes.height(self.block.min)
    }

    /// The point of the floor under `point`.
    pub fn under(&self, point: DVec3) -> DVec3 {
        self.axes.at_height(point, self.height())
    }

    /// The size of a cell of its grid.
    pub fn step(&self) -> f64 {
        self.step
    }

    /// The indices of the two axes that lie in it.
    pub fn level_axes(&self) -> [usize; 2] {
        level_axes(self.axes)
    }
}

fn level_axes(axes: Axes) -> [usize; 2] {
    [X, axes.across_index()]
}
