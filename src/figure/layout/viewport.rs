//! Fits a frame into a panel, so that nothing is clipped.

use kurbo::{Insets, Point, Rect, Size, Vec2};

use super::axes;
use super::context::LayoutContext;
use super::frame::Frame;
use super::plot::Plot;
use super::trace::ONE_PIXEL;
use super::transform::Transform;
use crate::figure::marks::{Axis, Ticks};
use crate::figure::round::round_up;

/// The padding adds about this share of the frame's size to the range that is numbered.
const PADDING_SHARE: f64 = 0.1;

/// A frame, ready for a panel of any size.
pub(super) struct Viewport<'a> {
    pub frame: Frame<'a>,
    context: LayoutContext<'a>,
    /// Lowered to match another view's.
    pub greatest_scale: f64,
}

impl<'a> Viewport<'a> {
    pub fn new(context: LayoutContext<'a>, frame: Frame<'a>) -> Self {
        Self { frame, context, greatest_scale: f64::INFINITY }
    }

    /// Pixels for each unit of length.
    pub fn scale(&self, panel: Size) -> f64 {
        let room = self.room(panel.to_rect()).size();
        let across = room.width.max(ONE_PIXEL) / self.frame.extent.width();
        let up = room.height.max(ONE_PIXEL) / self.frame.extent.height();
        across.min(up).min(self.greatest_scale)
    }

    /// A panel's height: no more than it needs of `budget`, but not a mere strip either.
    pub fn height(&self, width: f64, budget: f64) -> f64 {
        let sizes = &self.context.style.panels.world;
        let panel = Size::new(width, budget.max(sizes.least_budget));
        let around = panel.height - self.room(panel.to_rect()).height();
        (self.frame.extent.height() * self.scale(panel) + around).max(sizes.flat.height(width))
    }

    pub fn plot(&self, panel: Rect) -> Plot {
        let Frame { space, projection, extent, .. } = self.frame;
        let scale = self.scale(panel.size());
        let room = self.room(panel);
        let size = extent.size() * scale;
        // From the side, things stand on the bottom of the panel.
        let stands = space.viewpoint.is_side() && space.y_range.is_none();
        let bottom = if stands { room.y1 } else { room.center().y + size.height / 2.0 };
        let drawn = Rect::from_origin_size((room.center().x - size.width / 2.0, bottom - size.height), size);
        let transform = Transform {
            projection,
            anchor: extent.origin(),
            anchor_on_page: Point::new(drawn.x0, drawn.y1),
            scale: Vec2::new(scale, scale),
        };

        // A range that the author chose is shown exactly, so the plot shrinks to it.
        let mut area = self.area(panel);
        if space.x_range.is_some() {
            area = Rect { x0: drawn.x0, x1: drawn.x1, ..area };
        }
        if space.y_range.is_some() {
            area = Rect { y0: drawn.y0, y1: drawn.y1, ..area };
        }
        let bottom_left = transform.projected_at(Point::new(area.x0, area.y1));
        let top_right = transform.projected_at(Point::new(area.x1, area.y0));
        // Square cells show that the scale is the same on both axes.
        let sizes = &self.context.style.axes;
        let cell = (sizes.cell_share * area.size().min_side()).clamp(sizes.least_cell, sizes.greatest_cell);
        let ticks = Ticks::Every(round_up(cell / scale));
        let sign = projection.up_sign();
        Plot {
            area,
            transform,
            x: Axis::new(bottom_left.x, top_right.x).with_unit(space.unit.clone()).with_ticks(ticks),
            y: Axis::new(sign * bottom_left.y, sign * top_right.y).with_ticks(ticks),
            is_clipped: space.x_range.is_some() || space.y_range.is_some(),
        }
    }

    /// The part of a panel that the frame may fill.
    fn room(&self, panel: Rect) -> Rect {
        let sizes = &self.context.style.panels.world;
        let has_numbered_floor = self.frame.floor.is_some() && self.context.shows_axes;
        let mut padding = if has_numbered_floor { sizes.floor_padding } else { sizes.padding };
        if self.frame.space.x_range.is_some() {
            padding = Insets { x0: 0.0, x1: 0.0, ..padding };
        }
        if self.frame.space.y_range.is_some() {
            padding = Insets { y0: 0.0, y1: 0.0, ..padding };
        }
        self.area(panel) - padding
    }

    /// The part of a panel that is not for the numbers of the axes.
    fn area(&self, panel: Rect) -> Rect {
        if self.frame.floor.is_some() {
            return panel;
        }
        // The numbers depend on the scale, which depends on this. The range at its widest errs on the safe side.
        let extent = self.frame.extent;
        let unused = extent.width() * panel.height() / panel.width() - extent.height();
        let spare = unused.max(PADDING_SHARE * extent.height());
        let widest = if self.frame.space.viewpoint.is_side() {
            Axis::new(extent.y0 - PADDING_SHARE * extent.size().max_side(), extent.y1 + spare)
        } else {
            let sign = self.frame.projection.up_sign();
            Axis::new(sign * (extent.y0 - spare / 2.0), sign * (extent.y1 + spare / 2.0))
        };
        axes::inside_numbers(self.context, panel, &widest)
    }
}
