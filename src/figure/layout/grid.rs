//! Each view's panels, in a grid under their captions. The numbers that choose a grid were found by eye.

use kurbo::{Point, Rect, Size};

use super::legend::Legend;
use super::panels::Arrangement;
use super::sheet::Sheet;
use super::wrap::{shorten, wrap};
use crate::figure::marks::{Font, Page, Section, Series};
use crate::figure::style::Style;

const MOST_HEADING_LINES: usize = 2;
/// Several variants are allowed this much more height than their rows alone would get, for their captions.
const CAPTION_ALLOWANCE: f64 = 1.3;
/// The height that is allowed grows as this power of the number of views, so that each further view adds less.
const GROWTH_WITH_VIEWS: f64 = 0.6;
/// A grid's merit grows as this power of its columns, so that of two near equals the shorter page wins.
const PREFERENCE_FOR_COLUMNS: f64 = 0.15;

/// One view's panels.
pub(super) struct PanelGrid {
    heading: Vec<String>,
    captions: Vec<FittedCaption>,
    columns: usize,
    /// The height above each panel, which is that of the tallest caption.
    caption_height: f64,
    pub panel: Size,
}

struct FittedCaption {
    name: Option<String>,
    outcomes: Legend,
}

/// A grid for each view. They fill `height` if it is given, and otherwise take what they would like.
/// All have the same number of columns, so that a variant's panels line up.
pub(super) fn choose_grids(
    style: &Style,
    page: &Page,
    views: &[Box<dyn Arrangement + '_>],
    width: f64,
    height: Option<f64>,
) -> Vec<PanelGrid> {
    let budget = height.unwrap_or_else(|| default_budget(style, page, width));
    let with_columns = |columns: usize| {
        let mut grids: Vec<PanelGrid> =
            page.sections.iter().map(|section| PanelGrid::new(style, section, columns, width)).collect();
        share_height(style, &mut grids, views, budget, height.is_some());
        grids
    };
    let gap = style.panels.gap.width;
    let most_columns = page.variants.min(((width + gap) / (style.panels.narrowest + gap)) as usize);
    let merit = |grids: &[PanelGrid]| merit(style, grids, views, page.variants, budget);
    let mut best = with_columns(1);
    for columns in 2..=most_columns {
        let candidate = with_columns(columns);
        if merit(&candidate) > merit(&best) {
            best = candidate;
        }
    }
    best
}

/// The height that all the grids are allowed when the author gives none.
fn default_budget(style: &Style, page: &Page, width: f64) -> f64 {
    let variants = page.variants as f64;
    let mut rows = 1.0;
    if page.variants > 1 {
        // The grid is about twice as wide as it is high, unless its panels would then be too narrow.
        rows = (variants / 2.0).sqrt().max(variants * style.panels.narrowest / width) * CAPTION_ALLOWANCE;
    }
    style.panels.row.height(width) * rows * (page.sections.len() as f64).powf(GROWTH_WITH_VIEWS)
}

/// Gives each grid's panels the height that they would like of `budget`. With `must_fill`, all are then
/// stretched or squeezed alike to use exactly that.
fn share_height(
    style: &Style,
    grids: &mut [PanelGrid],
    views: &[Box<dyn Arrangement + '_>],
    budget: f64,
    must_fill: bool,
) {
    let spare = (budget - grids.iter().map(|grid| grid.height(style)).sum::<f64>()).max(0.0);
    let all_rows: f64 = grids.iter().map(PanelGrid::rows).sum();
    for (grid, view) in grids.iter_mut().zip(views) {
        // A view may ask for more than an even share, since the others rarely want all of theirs.
        let allowed = spare / (all_rows * grid.rows()).sqrt();
        let least = view.least_height(grid.panel.width) + style.panels.comfort;
        grid.panel.height = view.height(grid.panel.width, allowed).max(least);
    }
    if must_fill {
        let wanted: f64 = grids.iter().map(|grid| grid.rows() * grid.panel.height).sum();
        for grid in grids {
            grid.panel.height *= spare / wanted;
        }
    }
}

/// The logarithm of a product: of the views' mean scale, the share of cells that are filled, how far the
/// budget is kept, and the preference for columns.
fn merit(
    style: &Style,
    grids: &[PanelGrid],
    views: &[Box<dyn Arrangement + '_>],
    variants: usize,
    budget: f64,
) -> f64 {
    let columns = grids[0].columns;
    let filled = variants as f64 / (columns * variants.div_ceil(columns)) as f64;
    let overrun = (grids.iter().map(|grid| grid.height(style)).sum::<f64>() / budget).max(1.0);
    let scales =
        grids.iter().zip(views).map(|(grid, view)| view.scale(grid.panel).max(f64::MIN_POSITIVE).ln());
    scales.sum::<f64>() / views.len() as f64
        + (filled / overrun).ln()
        + PREFERENCE_FOR_COLUMNS * (columns as f64).ln()
}

impl PanelGrid {
    /// Its panels have no height yet.
    fn new(style: &Style, section: &Section, columns: usize, width: f64) -> Self {
        let columns = columns.min(section.captions.len());
        let panel_width = (width - style.panels.gap.width * (columns - 1) as f64) / columns as f64;
        let mut captions = Vec::new();
        let mut caption_height: f64 = 0.0;
        for caption in &section.captions {
            let name = caption.name.as_ref().and_then(|name| shorten(style, name, Font::Name, panel_width));
            let outcomes = Legend::new(style, &caption.outcomes, panel_width);
            let name_height = if name.is_some() { style.panels.name_row } else { 0.0 };
            caption_height = caption_height.max(outcomes.rows() as f64 * style.legend.row + name_height);
            captions.push(FittedCaption { name, outcomes });
        }
        let heading = section.heading.as_deref().unwrap_or_default();
        let heading = wrap(style, heading, Font::BodyBold, width, MOST_HEADING_LINES);
        Self { heading, captions, columns, caption_height, panel: Size::new(panel_width, 0.0) }
    }

    fn rows(&self) -> f64 {
        self.captions.len().div_ceil(self.columns) as f64
    }

    pub fn height(&self, style: &Style) -> f64 {
        let gap = style.panels.gap.height;
        self.heading.len() as f64 * style.panels.name_row
            + self.rows() * (self.caption_height + self.panel.height + gap)
            - gap
    }

    pub fn draw(&self, sheet: &mut Sheet<'_>, view: &dyn Arrangement, mut top_left: Point) {
        let style = sheet.context.style;
        let sizes = &style.panels;
        // A heading gives way to the names of panels.
        let series = if self.captions[0].name.is_some() { Series::Muted } else { Series::Foreground };
        for line in &self.heading {
            sheet.write(style.line(line, Font::BodyBold), top_left + (0.0, sizes.heading_middle), series);
            top_left.y += sizes.name_row;
        }
        let cell = self.panel + sizes.gap + Size::new(0.0, self.caption_height);
        for (index, caption) in self.captions.iter().enumerate() {
            let column = (index % self.columns) as f64;
            let row = (index / self.columns) as f64;
            let corner = (top_left + (column * cell.width, row * cell.height)).round();
            if let Some(name) = &caption.name {
                sheet.write(
                    style.line(name, Font::Name),
                    corner + (0.0, sizes.name_middle),
                    Series::Foreground,
                );
                caption.outcomes.draw(sheet, corner + (0.0, sizes.outcomes_top));
            }
            view.draw(sheet, index, Rect::from_origin_size(corner + (0.0, self.caption_height), self.panel));
        }
    }
}
