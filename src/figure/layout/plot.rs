//! An area of the page in which marks are painted.

use kurbo::{Point, Rect, Vec2};

use super::transform::{Projection, Transform};
use crate::figure::marks::{Axis, Chart};

pub(super) struct Plot {
    pub area: Rect,
    pub transform: Transform,
    pub x: Axis,
    /// Runs from the bottom to the top.
    pub y: Axis,
    /// Whether marks are cut off at the area's edge.
    pub is_clipped: bool,
}

impl Plot {
    /// A chart's axes, stretched over `area`.
    pub fn of_chart(chart: &Chart, area: Rect) -> Self {
        let transform = Transform {
            projection: Projection::FLAT,
            anchor: Point::new(chart.x.start, chart.y.start),
            anchor_on_page: Point::new(area.x0, area.y1),
            scale: Vec2::new(
                area.width() / (chart.x.end - chart.x.start),
                area.height() / (chart.y.end - chart.y.start),
            ),
        };
        Self { area, transform, x: chart.x.clone(), y: chart.y.clone(), is_clipped: false }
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
        let steps = |at: f64, by: f64, low: f64, high: f64| {
            if by == 0.0 { f64::INFINITY } else { ((low - at) / by).max((high - at) / by) }
        };
        let across = steps(from.x, step.x, self.area.x0, self.area.x1);
        let down = steps(from.y, step.y, self.area.y0, self.area.y1);
        across.min(down).max(0.0)
    }
}
