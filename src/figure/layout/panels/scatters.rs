//! Panels that each hold a scatter, alone or with the world beside it.

use kurbo::{Rect, Size};

use super::arrangement::Arrangement;
use super::world::WorldPanels;
use crate::figure::layout::context::LayoutContext;
use crate::figure::layout::memo::Memo;
use crate::figure::layout::paint::{paint_scatter, scatter_names};
use crate::figure::layout::paragraph::Paragraph;
use crate::figure::layout::sheet::Sheet;
use crate::figure::marks::{Font, Scatter, Series, Timing};

const MOST_LINES: usize = 2;

pub(super) struct Scatters<'a> {
    context: LayoutContext<'a>,
    /// It has as many panels as there are scatters.
    world: Option<WorldPanels<'a>>,
    scatters: &'a [Scatter],
    /// By the width of the scatter.
    text_heights: Memo,
}

/// The widths of a panel's parts, where they stand side by side.
struct Columns {
    world: f64,
    scatter: f64,
}

impl<'a> Scatters<'a> {
    pub fn new(context: LayoutContext<'a>, world: Option<WorldPanels<'a>>, scatters: &'a [Scatter]) -> Self {
        Self { context, world, scatters, text_heights: Memo::default() }
    }

    fn columns(&self, width: f64) -> Option<Columns> {
        let sizes = &self.context.style.panels.steps;
        if self.world.is_none() || !sizes.can_be_side_by_side(width) {
            return None;
        }
        let world = sizes.world_width(width);
        Some(Columns { world, scatter: width - world - sizes.beside.gap })
    }

    fn title(&self, scatter: &Scatter, width: f64) -> Paragraph<'a> {
        Paragraph::new(self.context.style, scatter.chart.title.as_ref(), Font::Small, width, 1)
    }

    fn summary(&self, scatter: &Scatter, width: f64) -> Vec<Paragraph<'a>> {
        let line =
            |phrasing| Paragraph::new(self.context.style, Some(phrasing), Font::Small, width, MOST_LINES);
        scatter.summary.iter().map(line).collect()
    }

    /// Every panel leaves as much room for its text as any needs, so that all have one scale.
    fn text_height(&self, width: f64) -> f64 {
        let of_one = |scatter: &Scatter| {
            self.title(scatter, width).height()
                + self.summary(scatter, width).iter().map(Paragraph::height).sum::<f64>()
        };
        self.text_heights.get(width, &|| self.scatters.iter().map(of_one).fold(0.0, f64::max))
    }

    /// The height that a plot of this width would like, with the names of its axes. All have one shape.
    fn plot_height(&self, width: f64) -> f64 {
        let style = self.context.style;
        let aspect = self.scatters.first().map_or(1.0, Scatter::aspect);
        (width * aspect).min(style.panels.tallest_scatter) + scatter_names(style)
    }

    /// The same with the text around it.
    fn own_height(&self, width: f64, budget: f64) -> f64 {
        let text = self.text_height(width);
        self.plot_height(width).min((budget - text).max(self.context.style.panels.squeezed_scatter)) + text
    }

    fn draw_scatter(&self, sheet: &mut Sheet<'_>, scatter: &Scatter, part: Rect) {
        let title = self.title(scatter, part.width());
        let text = self.text_height(part.width());
        let height = (part.height() - text).min(self.plot_height(part.width())).max(1.0);
        let top = part.y0 + title.height();
        title.draw(sheet, Rect { y1: top, ..part }, Series::Foreground, &Timing::Always);
        let area = Rect { y0: top, y1: top + height, ..part };
        Paragraph::draw_centred(
            &self.summary(scatter, part.width()),
            sheet,
            Rect { y0: area.y1, ..part },
            Series::Foreground,
        );
        paint_scatter(sheet, scatter, area);
    }
}

impl Arrangement for Scatters<'_> {
    fn height(&self, width: f64, budget: f64) -> f64 {
        match (&self.world, self.columns(width)) {
            (Some(world), Some(columns)) => {
                world.height(columns.world, budget).max(self.own_height(columns.scatter, budget))
            }
            (Some(world), None) => {
                world.height(width, budget)
                    + self.context.style.panels.steps.stacked.gap
                    + self.own_height(width, budget)
            }
            (None, _) => self.own_height(width, budget),
        }
    }

    fn least_height(&self, width: f64) -> f64 {
        let least = self.context.style.panels.least_height;
        match self.columns(width) {
            Some(columns) => least + self.text_height(columns.scatter),
            None if self.world.is_some() => {
                2.0 * (least + self.text_height(width)) + self.context.style.panels.steps.stacked.gap
            }
            None => least + self.text_height(width),
        }
    }

    fn scale(&self, panel: Size) -> f64 {
        let width = self.columns(panel.width).map_or(panel.width, |columns| columns.scatter);
        self.plot_height(width).min(panel.height - self.text_height(width))
            - scatter_names(self.context.style) / 2.0
    }

    fn draw(&self, sheet: &mut Sheet<'_>, index: usize, panel: Rect) {
        let mut own = panel;
        if let Some(world) = &self.world {
            let mut rest = panel;
            if let Some(columns) = self.columns(panel.width()) {
                rest.x1 = panel.x0 + columns.world;
                own.x0 = panel.x1 - columns.scatter;
                own.y0 += ((panel.height() - self.own_height(columns.scatter, f64::INFINITY)) / 2.0)
                    .max(0.0)
                    .round();
            } else {
                let gap = self.context.style.panels.steps.stacked.gap;
                let wanted = self.own_height(panel.width(), f64::INFINITY);
                let share = wanted / (wanted + world.height(panel.width(), panel.height()));
                let fitted = (panel.y1 - (share * (panel.height() - gap)).min(wanted)).round();
                own.y0 = sheet.held_pane().map_or(fitted, |pane| pane.outer.y1 + gap);
                rest.y1 = own.y0 - gap;
            }
            world.draw(sheet, index, rest);
        }
        self.draw_scatter(sheet, &self.scatters[index], own);
    }
}
