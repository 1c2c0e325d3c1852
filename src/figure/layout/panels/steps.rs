//! Panels that each hold a narration over the world and a chart.

use kurbo::{Point, Rect, Size};

use super::arrangement::Arrangement;
use crate::figure::layout::axes::inside_numbers;
use crate::figure::layout::context::LayoutContext;
use crate::figure::layout::frame::Frame;
use crate::figure::layout::paint::{paint_chart, paint_world};
use crate::figure::layout::sheet::Sheet;
use crate::figure::layout::viewport::Viewport;
use crate::figure::layout::wrap::{shorten, wrap};
use crate::figure::marks::{Chart, Depth, Font, NarratedPanel, Series, Timed, Timing, WorldSpace};

const MOST_NARRATION_LINES: usize = 4;

pub(super) struct NarratedSteps<'a> {
    context: LayoutContext<'a>,
    viewport: Viewport<'a>,
    panels: &'a [NarratedPanel],
}

/// The parts of a panel that are below its narration.
struct Parts {
    world: Rect,
    chart: Rect,
}

impl<'a> NarratedSteps<'a> {
    pub fn new(context: LayoutContext<'a>, space: &'a WorldSpace, panels: &'a [NarratedPanel]) -> Self {
        let frame = Frame::fit(context.style, space, panels.iter().map(|panel| &panel.world));
        Self { context, viewport: Viewport::new(context, frame), panels }
    }

    fn is_side_by_side(&self, width: f64) -> bool {
        width >= self.context.style.panels.steps.side_by_side_width
    }

    fn lines(&self, text: &str, width: f64) -> Vec<String> {
        wrap(self.context.style, text, Font::Body, width, MOST_NARRATION_LINES)
    }

    /// Every panel leaves room for the longest thing that any of them says.
    fn parts(&self, panel: Rect) -> Parts {
        let style = self.context.style;
        let sizes = &style.panels.steps;
        let sayings = self.panels.iter().flat_map(|steps| &steps.narration);
        let lines = sayings.map(|saying| self.lines(&saying.value, panel.width()).len()).max().unwrap_or(0);
        let rest = Rect { y0: panel.y0 + lines as f64 * style.text.line + sizes.below_narration, ..panel };
        if self.is_side_by_side(panel.width()) {
            let split = (rest.x0 + sizes.beside.world_share * rest.width()).round();
            let half_gap = sizes.beside.gap / 2.0;
            Parts {
                world: Rect { x1: split - half_gap, ..rest },
                chart: Rect { x0: split + half_gap, ..rest },
            }
        } else {
            let split = (rest.y0 + sizes.stacked.world_share * rest.height()).round();
            let half_gap = sizes.stacked.gap / 2.0;
            Parts {
                world: Rect { y1: split - half_gap, ..rest },
                chart: Rect { y0: split + half_gap, ..rest },
            }
        }
    }

    fn narrate(&self, sheet: &mut Sheet<'_>, narration: &[Timed<String>], panel: Rect) {
        let style = self.context.style;
        for (index, saying) in narration.iter().enumerate() {
            let until = narration.get(index + 1).map_or(f64::INFINITY, |next| next.t);
            let opacity = Timing::during(saying.t, until).opacity(1.0);
            for (row, line) in self.lines(&saying.value, panel.width()).into_iter().enumerate() {
                let at = Point::new(panel.x0, panel.y0 + (row as f64 + 0.5) * style.text.line);
                let node = style.text_node(style.line(line, Font::Body), at, Series::Foreground);
                sheet.add(Depth::MovingFront, node.opacity(opacity.clone()));
            }
        }
    }

    fn draw_chart(&self, sheet: &mut Sheet<'_>, chart: &Chart, part: Rect) {
        let style = self.context.style;
        let sizes = &style.panels.steps;
        if self.context.shows_axes
            && let Some(title) = shorten(style, &chart.title, Font::SmallBold, part.width())
        {
            let at = part.origin() + (0.0, sizes.title_middle);
            sheet.write(style.line(title, Font::SmallBold), at, Series::Muted);
        }
        let outer = Rect { y0: part.y0 + sizes.title_room, x1: part.x1 - sizes.right_margin, ..part };
        let area = inside_numbers(self.context, outer, &chart.y);
        paint_chart(sheet, chart, area, part.inflate(style.panels.overhang.x, style.panels.overhang.y));
    }
}

impl Arrangement for NarratedSteps<'_> {
    fn height(&self, width: f64, _budget: f64) -> f64 {
        let sizes = &self.context.style.panels.steps;
        if self.is_side_by_side(width) {
            sizes.beside.height.height(width)
        } else {
            sizes.stacked.height.height(width)
        }
    }

    fn least_height(&self, width: f64) -> f64 {
        let sizes = &self.context.style.panels.steps;
        if self.is_side_by_side(width) { sizes.beside.least_height } else { sizes.stacked.least_height }
    }

    fn scale(&self, panel: Size) -> f64 {
        self.viewport.scale(self.parts(panel.to_rect()).world.size())
    }

    fn draw(&self, sheet: &mut Sheet<'_>, index: usize, panel: Rect) {
        let steps = &self.panels[index];
        let parts = self.parts(panel);
        self.narrate(sheet, &steps.narration, panel);
        paint_world(sheet, &self.viewport, &steps.world, parts.world);
        self.draw_chart(sheet, &steps.chart, parts.chart);
    }
}
