//! Panels that each hold charts over one x axis, one above another.

use kurbo::{Rect, Size};

use super::arrangement::Arrangement;
use super::chart::chart_area;
use crate::figure::layout::axes::band;
use crate::figure::layout::context::LayoutContext;
use crate::figure::layout::paint::paint_chart;
use crate::figure::layout::sheet::Sheet;
use crate::figure::marks::Chart;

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
        let sizes = &self.context.style.panels;
        let strips = sizes.strips.single.of(width) * self.count().powf(GROWTH);
        // With the page to itself, it is as tall as any other chart.
        if self.context.is_alone { strips.max(sizes.chart.of(width)) } else { strips }
    }

    fn least_height(&self, _width: f64) -> f64 {
        self.context.style.panels.strips.least_height * self.count()
    }

    fn scale(&self, panel: Size) -> f64 {
        panel.width.min(USEFUL_ASPECT * panel.height)
    }

    fn draw(&self, sheet: &mut Sheet<'_>, index: usize, panel: Rect) {
        let sizes = &self.context.style.panels;
        let bounds = sizes.text_bounds(panel);
        let charts = &self.panels[index];
        // They share their x axis, so only the lowest has its numbers.
        let band_under = |row: usize| if row + 1 == charts.len() { band(self.context) } else { 0.0 };
        let height = (panel.height() - band(self.context)) / self.count();
        let mut areas = Vec::new();
        for (row, chart) in charts.iter().enumerate() {
            let top = panel.y0 + row as f64 * height;
            let bottom =
                top + height + band_under(row) - if row + 1 < charts.len() { sizes.above_chart } else { 0.0 };
            let part = Rect { y0: top, y1: bottom, ..panel };
            areas.push(chart_area(sheet, chart, part, sizes.strips.right_margin, band_under(row)));
        }
        // With one left edge, a value of x lines up from strip to strip.
        let left = areas.iter().map(|area| area.x0).fold(0.0, f64::max);
        for (row, (chart, area)) in charts.iter().zip(areas).enumerate() {
            paint_chart(sheet, chart, Rect { x0: left, ..area }, band_under(row), bounds);
        }
    }
}
