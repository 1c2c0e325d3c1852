//! Where the parts of a page are. A live figure holds that fixed while it is dragged, so that nothing slides away
//! from under the pointer.

use kurbo::{Point, Rect, Size, Vec2};

use super::floor::Floor;
use super::frame::Frame;
use super::plot::{Edge, Plot};
use super::transform::Transform;
use crate::figure::marks::{Grip, Viewpoint};
use crate::geometry::Block;
use crate::motion::Axes;

pub(crate) struct Geometry {
    pub(super) height: f64,
    pub(super) header_height: f64,
    /// One for each view.
    pub(super) grids: Vec<GridSize>,
    /// In the order of drawing.
    pub panes: Vec<Pane>,
}

/// The sizes of a view's grid of panels.
#[derive(Clone, Copy)]
pub(super) struct GridSize {
    pub columns: usize,
    pub heading_height: f64,
    /// The height above each panel, which is that of the tallest caption.
    pub caption_height: f64,
    /// The same below each panel.
    pub footnote_height: f64,
    pub panel: Size,
}

impl GridSize {
    /// With room for any text, and panels that have no height yet.
    pub fn unlimited(columns: usize, panel_width: f64) -> Self {
        Self {
            columns,
            heading_height: f64::INFINITY,
            caption_height: f64::INFINITY,
            footnote_height: f64::INFINITY,
            panel: Size::new(panel_width, 0.0),
        }
    }
}

/// One plot of the world.
pub(crate) struct Pane {
    /// It holds the axes too.
    pub(super) outer: Rect,
    pub(super) plot: Plot,
    floor: Option<Floor>,
    bounds: Block,
    extent: Rect,
    is_standing: bool,
    pub viewpoint: Viewpoint,
    pub axes: Axes,
    pub grips: Vec<Grip>,
}

impl Pane {
    pub(super) fn new(frame: &Frame<'_>, plot: Plot, outer: Rect, grips: Vec<Grip>) -> Self {
        let Frame { space, floor, bounds, extent, is_standing, .. } = *frame;
        Self {
            outer,
            plot,
            floor,
            bounds,
            extent,
            is_standing,
            viewpoint: space.viewpoint,
            axes: space.axes,
            grips,
        }
    }

    /// Its frame, in place of one that is `fitted` to other marks.
    pub(super) fn frame<'a>(&self, fitted: &Frame<'a>) -> Frame<'a> {
        let Self { floor, bounds, extent, is_standing, .. } = *self;
        let projection = self.plot.transform.projection;
        Frame {
            projection,
            floor,
            bounds,
            extent,
            is_standing,
            overhangs: Vec::new(),
            warning: None,
            ..*fitted
        }
    }

    /// Its plot, for marks that may run out of it.
    pub(super) fn clipped_plot(&self) -> Plot {
        Plot { edge: Edge::Ranged, ..self.plot.clone() }
    }

    pub fn area(&self) -> Rect {
        self.plot.area
    }

    /// How many times `step` fits between `from` and the edge of its area.
    pub fn room(&self, from: Point, step: Vec2) -> f64 {
        self.plot.room(from, step)
    }

    pub fn transform(&self) -> &Transform {
        &self.plot.transform
    }
}
