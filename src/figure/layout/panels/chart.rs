//! A panel that holds one chart.

use kurbo::{Rect, Size};

use super::arrangement::Arrangement;
use crate::figure::layout::axes::inside_numbers;
use crate::figure::layout::context::LayoutContext;
use crate::figure::layout::paint::paint_chart;
use crate::figure::layout::sheet::Sheet;
use crate::figure::marks::Chart;

/// A chart gains nothing from being more than this many times as wide as it is high.
const USEFUL_ASPECT: f64 = 3.0;

/// The section's heading stands for the chart's title.
pub(super) struct LoneChart<'a> {
    pub context: LayoutContext<'a>,
    pub chart: &'a Chart,
}

impl Arrangement for LoneChart<'_> {
    fn height(&self, width: f64, budget: f64) -> f64 {
        let proportion = self.context.style.panels.chart;
        proportion.height(width).min(budget).max(proportion.least)
    }

    fn least_height(&self, _width: f64) -> f64 {
        self.context.style.panels.least_height
    }

    fn scale(&self, panel: Size) -> f64 {
        panel.width.min(USEFUL_ASPECT * panel.height)
    }

    fn draw(&self, sheet: &mut Sheet<'_>, _index: usize, panel: Rect) {
        let sizes = &self.context.style.panels;
        let outer = Rect { y0: panel.y0 + sizes.above_chart, ..panel };
        let area = inside_numbers(self.context, outer, &self.chart.y);
        paint_chart(sheet, self.chart, area, panel.inflate(sizes.overhang.x, sizes.overhang.y));
    }
}
