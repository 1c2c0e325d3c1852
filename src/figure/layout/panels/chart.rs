//! A panel that holds one chart.

use kurbo::{Rect, Size};

use super::arrangement::Arrangement;
use crate::figure::layout::axes::{band, inside_numbers};
use crate::figure::layout::context::LayoutContext;
use crate::figure::layout::paint::paint_chart;
use crate::figure::layout::paragraph::Paragraph;
use crate::figure::layout::sheet::Sheet;
use crate::figure::marks::{Chart, Font, Place, Series, Timing};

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
        proportion.of(width).min(budget).max(proportion.least)
    }

    fn least_height(&self, _width: f64) -> f64 {
        self.context.style.panels.least_height
    }

    fn scale(&self, panel: Size) -> f64 {
        panel.width.min(USEFUL_ASPECT * panel.height)
    }

    fn draw(&self, sheet: &mut Sheet<'_>, _index: usize, panel: Rect) {
        let right = end_label_room(self.context, self.chart, panel.width());
        let area = chart_area(sheet, self.chart, panel, right, band(self.context));
        let bounds = self.context.style.panels.text_bounds(panel);
        paint_chart(sheet, self.chart, area, band(self.context), bounds);
    }
}

/// Writes a chart's title at the top of `part`, and gives what is left for its plot inside its numbers.
pub(super) fn chart_area(
    sheet: &mut Sheet<'_>,
    chart: &Chart,
    part: Rect,
    right_margin: f64,
    band: f64,
) -> Rect {
    let context = sheet.context;
    let title = if context.shows_axes { chart.title.as_ref() } else { None };
    let title = Paragraph::new(context.style, title, Font::Small, part.width(), 1);
    // A chart that is squeezed keeps its plot, and goes without its title.
    let has_room = part.height() - band > 2.0 * title.height();
    let zone = Rect { y1: part.y0 + if has_room { title.height() } else { 0.0 }, ..part };
    if has_room {
        let is_heading = chart.title.as_ref().is_some_and(|title| !title.fullest().name.is_empty());
        title.draw(sheet, zone, if is_heading { Series::Foreground } else { Series::Muted }, &Timing::Always);
    }
    let outer = Rect { y0: zone.y1 + context.style.panels.above_chart, x1: part.x1 - right_margin, ..part };
    inside_numbers(context, outer, &chart.y, band)
}

/// The width for the labels at the ends of a chart's lines.
fn end_label_room(context: LayoutContext<'_>, chart: &Chart, width: f64) -> f64 {
    let style = context.style;
    let most = style.panels.end_label_share * width;
    let mut room: f64 = 0.0;
    for label in chart.marks.iter().filter_map(|mark| mark.label.as_ref()) {
        if let Place::End = label.place {
            room = room.max(style.most(|face| {
                let mut widths = face
                    .wordings(&label.phrasing)
                    .iter()
                    .map(|wording| face.width(&face.worded(wording, label.font)) + style.labels.line_gap);
                widths.find(|&width| width <= most).unwrap_or(0.0)
            }));
        }
    }
    room.ceil()
}
