//! Panels that each hold the world and a chart, under any narration.

use kurbo::{Rect, Size};

use super::arrangement::Arrangement;
use super::chart::chart_area;
use crate::figure::layout::axes::band;
use crate::figure::layout::context::LayoutContext;
use crate::figure::layout::frame::Frame;
use crate::figure::layout::memo::Memo;
use crate::figure::layout::paint::{paint_chart, paint_world};
use crate::figure::layout::paragraph::Paragraph;
use crate::figure::layout::sheet::Sheet;
use crate::figure::layout::viewport::Viewport;
use crate::figure::marks::{Font, NarratedPanel, Series, Timed, Timing, Wording, WorldSpace};

const MOST_NARRATION_LINES: usize = 4;
/// The world gives up this share of the height of a chart under it, and the page grows by the rest.
const SHARE_GIVEN_UP: f64 = 0.5;

pub(super) struct NarratedSteps<'a> {
    context: LayoutContext<'a>,
    viewport: Viewport<'a>,
    panels: &'a [NarratedPanel],
    /// By the width of the panel.
    narration_heights: Memo,
}

struct Parts {
    narration: Rect,
    world: Rect,
    chart: Rect,
}

impl<'a> NarratedSteps<'a> {
    pub fn new(context: LayoutContext<'a>, space: &'a WorldSpace, panels: &'a [NarratedPanel]) -> Self {
        let worlds: Vec<_> = panels.iter().map(|panel| &panel.world).collect();
        let viewport = Viewport::new(context, Frame::fit(context, space, &worlds));
        Self { context, viewport, panels, narration_heights: Memo::default() }
    }

    fn is_narrated(&self) -> bool {
        self.panels.iter().any(|panel| !panel.narration.is_empty())
    }

    fn paragraph(&self, saying: &Timed<String>, width: f64) -> Paragraph<'a> {
        let phrasing = Wording::plain(&saying.value).into();
        Paragraph::new(self.context.style, Some(&phrasing), Font::Body, width, MOST_NARRATION_LINES)
    }

    /// Every panel leaves room for the longest thing that any of them says.
    fn narration_height(&self, width: f64) -> f64 {
        let tallest = self.narration_heights.get(width, &|| {
            let sayings = self.panels.iter().flat_map(|steps| &steps.narration);
            sayings.map(|saying| self.paragraph(saying, width).height()).fold(0.0, f64::max)
        });
        tallest + self.context.style.panels.steps.below_narration
    }

    /// A flat scene gains more from the whole width than it loses to a chart under it.
    fn parts(&self, panel: Rect) -> Parts {
        let sizes = &self.context.style.panels.steps;
        let narration = Rect { y1: panel.y0 + self.narration_height(panel.width()), ..panel };
        let rest = Rect { y0: narration.y1, ..panel };
        let left = Rect { x1: rest.x0 + sizes.world_width(rest.width()), ..rest };
        let chart_height = sizes.stacked.chart_height.min((1.0 - sizes.stacked.world_share) * rest.height());
        let lower = Rect { y0: (rest.y1 - chart_height).round(), ..rest };
        let upper = Rect { y1: lower.y0 - sizes.stacked.gap, ..rest };

        let gain = self.viewport.scale(upper.size()) / self.viewport.scale(left.size());
        let drawn_height = self.viewport.frame.extent.height() * self.viewport.scale(left.size());
        // A chart that is read together with the world belongs beside it, unless that leaves the world a mere strip.
        let may_stack = self.is_narrated() || drawn_height < sizes.least_beside * sizes.beside.chart_height;
        let is_worth_stacking =
            may_stack && rest.height() >= sizes.stacked.least_height && gain >= sizes.worthwhile_gain;
        if sizes.can_be_side_by_side(panel.width()) && !is_worth_stacking {
            Parts { narration, world: left, chart: Rect { x0: left.x1 + sizes.beside.gap, ..rest } }
        } else {
            Parts { narration, world: upper, chart: lower }
        }
    }

    /// The parts of a panel whose world is held where it is.
    fn parts_around(&self, world: Rect, panel: Rect) -> Parts {
        let sizes = &self.context.style.panels.steps;
        let chart = if world.x1 < panel.x1 {
            Rect { x0: world.x1 + sizes.beside.gap, y0: world.y0, ..panel }
        } else {
            Rect { y0: world.y1 + sizes.stacked.gap, ..panel }
        };
        Parts { narration: Rect { y1: world.y0, ..panel }, world, chart }
    }

    fn narrate(&self, sheet: &mut Sheet<'_>, narration: &[Timed<String>], zone: Rect) {
        for (index, saying) in narration.iter().enumerate() {
            let until = narration.get(index + 1).map_or(f64::INFINITY, |next| next.t);
            let timing = Timing::during(saying.t, until);
            self.paragraph(saying, zone.width()).draw(sheet, zone, Series::Foreground, &timing);
        }
    }
}

impl Arrangement for NarratedSteps<'_> {
    fn height(&self, width: f64, budget: f64) -> f64 {
        let sizes = &self.context.style.panels.steps;
        let narration = self.narration_height(width);
        let under_world = sizes.stacked.gap + sizes.stacked.chart_height;
        let world = self.viewport.height(width, budget - narration - SHARE_GIVEN_UP * under_world);
        let stacked = narration + world.max(sizes.stacked.chart_height) + under_world;
        if self.parts(Size::new(width, stacked).to_rect()).world.width() == width {
            return stacked;
        }
        let world = self.viewport.height(sizes.world_width(width), budget - narration);
        narration + world.max(sizes.beside.chart_height)
    }

    fn least_height(&self, width: f64) -> f64 {
        let sizes = &self.context.style.panels.steps;
        let arrangement = if sizes.can_be_side_by_side(width) { &sizes.beside } else { &sizes.stacked };
        arrangement
            .least_height
            .max(self.narration_height(width) + 2.0 * self.context.style.panels.least_height)
    }

    fn scale(&self, panel: Size) -> f64 {
        self.viewport.scale(self.parts(panel.to_rect()).world.size())
    }

    fn draw(&self, sheet: &mut Sheet<'_>, index: usize, panel: Rect) {
        let steps = &self.panels[index];
        let parts =
            sheet.held_pane().map_or_else(|| self.parts(panel), |pane| self.parts_around(pane.outer, panel));
        self.narrate(sheet, &steps.narration, parts.narration);
        paint_world(sheet, &self.viewport, &steps.world, parts.world, &[]);
        let sizes = &self.context.style.panels;
        let band = band(self.context);
        let area = chart_area(sheet, &steps.chart, parts.chart, sizes.steps.right_margin, band);
        paint_chart(sheet, &steps.chart, area, band, sizes.text_bounds(parts.chart));
    }
}
