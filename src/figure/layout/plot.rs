//! An area of the page in which marks are painted.

use kurbo::{Point, Rect, Vec2};

use super::transform::{Projection, Transform};
use crate::figure::marks::{Axis, Chart};
use crate::geometry::Interval;

#[derive(Clone)]
pub(super) struct Plot {
    pub area: Rect,
    pub transform: Transform,
    pub x: Axis,
    /// Runs from the bottom to the top.
    pub y: Axis,
    pub edge: Edge,
    /// The height under the area that holds the numbers of x.
    pub band: f64,
    /// The pixels across the page that have ticks, if the area is wider than what it shows.
    pub numbered: Option<Interval>,
}

/// What becomes of marks at the edge of a plot's area.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edge {
    /// None reaches it.
    Open,
    /// They are cut off at a range that the author chose.
    Ranged,
    /// The same in a close-up, where most of each mark lies far outside.
    Window,
}

impl Plot {
    /// A chart's axes, stretched over `area`.
    pub fn of_chart(chart: &Chart, area: Rect, band: f64) -> Self {
        let transform = Transform {
            projection: Projection::FLAT,
            anchor: Point::new(chart.x.start, chart.y.start),
            anchor_on_page: Point::new(area.x0, area.y1),
            scale: Vec2::new(
                area.width() / (chart.x.end - chart.x.start),
                area.height() / (chart.y.end - chart.y.start),
            ),
        };
        let edge = if chart.is_clipped { Edge::Ranged } else { Edge::Open };
        Self { area, transform, x: chart.x.clone(), y: chart.y.clone(), edge, band, numbered: None }
    }

    /// The part of the world that `area` shows under `transform`.
    pub fn of_world(transform: Transform, area: Rect, edge: Edge) -> Self {
        let bottom_left = transform.projected_at(Point::new(area.x0, area.y1));
        let top_right = transform.projected_at(Point::new(area.x1, area.y0));
        let x = Axis::new(bottom_left.x, top_right.x);
        let per_unit = transform.projection.per_unit_up();
        let y = Axis::new(bottom_left.y / per_unit, top_right.y / per_unit);
        Self { area, transform, x, y, edge, band: 0.0, numbered: None }
    }

    /// The area, if marks are cut off at its edge.
    pub fn clip(&self) -> Option<Rect> {
        if self.edge == Edge::Open { None } else { Some(self.area) }
    }

    /// Where a value of the x axis is on the page.
    pub fn x_pixel(&self, value: f64) -> f64 {
        self.area.x0 + self.x.share(value) * self.area.width()
    }

    /// Where a value of the y axis is on the page.
    pub fn y_pixel(&self, value: f64) -> f64 {
        self.area.y1 - self.y.share(value) * self.area.height()
    }

    /// How many times `step` fits between `from` and the edge of the area.
    pub fn room(&self, from: Point, step: Vec2) -> f64 {
        // A step along the very edge is not stopped by the rounding of its direction.
        const ROUNDING: f64 = 1e-9;
        let steps = |at: f64, by: f64, low: f64, high: f64| {
            if by.abs() <= ROUNDING * step.length() {
                f64::INFINITY
            } else {
                ((low - at) / by).max((high - at) / by)
            }
        };
        let across = steps(from.x, step.x, self.area.x0, self.area.x1);
        let down = steps(from.y, step.y, self.area.y0, self.area.y1);
        across.min(down).max(0.0)
    }
}
