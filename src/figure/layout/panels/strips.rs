//! Panels that each hold charts over one x axis, one above another.

use kurbo::{Point, Rect, Size};

use super::arrangement::Arrangement;
use crate::figure::layout::axes::inside_numbers;
use crate::figure::layout::context::LayoutContext;
use crate::figure::layout::paint::paint_chart;
use crate::figure::layout::sheet::Sheet;
use crate::figure::marks::{Chart, Font, Series};

/// The height grows as this power of the number of strips, so that each further strip adds less.
const GROWTH: f64 = 0.55;
/// The shared axis needs width more than the others need height, up to this ratio.
const USEFUL_ASPECT: f64 = 5.0;

pub(super) struct Strips<'a> {
    pub context: LayoutContext<'a>,
    /// Every panel has the same number of charts, and at least one.
    pub panels: &'a [Vec<Chart>],
}

impl Strips<'_> {
    fn count(&self) -> f64 {
        self.panels.first().map_or(1, Vec::len) as f64
    }
}

impl Arrangement for Strips<'_> {
    fn height(&self, width: f64, _budget: f64) -> f64 {
        self.context.style.panels.strips.single.height(width) * self.count().powf(GROWTH)
    }

    fn least_height(&self, _width: f64) -> f64 {
        self.context.style.panels.strips.least_height * self.count()
    }

    fn scale(&self, panel: Size) -> f64 {
        panel.width.min(USEFUL_ASPECT * panel.height)
    }

    fn draw(&self, sheet: &mut Sheet<'_>, index: usize, panel: Rect) {
        let style = self.context.style;
        let sizes = &style.panels.strips;
        let bounds = panel.inflate(style.panels.overhang.x, style.panels.overhang.y);
        let charts = &self.panels[index];
        let height = panel.height() / self.count();
        let area = |(row, chart): (usize, &Chart)| {
            let top = panel.y0 + row as f64 * height;
            let outer =
                Rect::new(panel.x0, top + sizes.title_room, panel.x1 - sizes.right_margin, top + height);
            inside_numbers(self.context, outer, &chart.y)
        };
        let areas: Vec<Rect> = charts.iter().enumerate().map(area).collect();
        // With one left edge, a value of x lines up from strip to strip.
        let left = areas.iter().map(|area| area.x0).fold(0.0, f64::max);
        for (chart, area) in charts.iter().zip(areas) {
            if self.context.shows_axes {
                let at = Point::new(left, area.y0 - sizes.title_rise);
                sheet.write_if_free(style.line(&chart.title, Font::Small), at, Series::Muted, bounds);
            }
            paint_chart(sheet, chart, Rect { x0: left, ..area }, bounds);
        }
    }
}
