//! Each view's panels, in a grid under their captions.

use kurbo::{Point, Rect, Size};

use super::footnotes::Footnotes;
use super::geometry::GridSize;
use super::panels::Arrangement;
use super::paragraph::Paragraph;
use super::sheet::Sheet;
use crate::figure::marks::{Font, Page, Section, Series, Timing};
use crate::figure::style::Style;

/// A caption may have to say why there is no shot.
const MOST_LINES: usize = 4;
/// Fewer variants than this fill every row. More may leave the last short, or 7 could only be one row or column.
const LEAST_WITH_A_SHORT_ROW: usize = 5;
/// A grid's merit falls as this power of its height, so a page is made twice as tall only for 1.4 times the scale.
const COST_OF_HEIGHT: f64 = 0.5;
/// Past the height that all panels together should have, it falls by this power more.
const COST_OF_EXCESS: f64 = 1.0;
/// The height that a panel is allowed is lowered in this many steps, until all fit.
const ALLOWANCE_STEPS: u32 = 24;

type Views<'a> = [Box<dyn Arrangement + 'a>];

/// One view's panels.
pub(super) struct PanelGrid<'a> {
    heading: Paragraph<'a>,
    captions: Vec<Paragraph<'a>>,
    footnotes: Vec<Footnotes<'a>>,
    pub size: GridSize,
}

/// A grid for each view. They fill `height` if it is given, and otherwise take what their scenes need.
/// All have the same number of columns, so that a variant's panels line up.
pub(super) fn choose_grids<'a>(
    style: &Style<'a>,
    page: &'a Page,
    views: &mut Views<'_>,
    width: f64,
    height: Option<f64>,
) -> Vec<PanelGrid<'a>> {
    let with_columns = |columns: usize| {
        let mut grids: Vec<PanelGrid> =
            page.sections.iter().map(|section| PanelGrid::new(style, section, columns, width)).collect();
        share_height(style, &mut grids, views, width, height);
        grids
    };
    let gap = style.panels.gap.width;
    let most_columns = page.most_panels.min(((width + gap) / (style.panels.narrowest + gap)) as usize);
    let merit =
        |grids: &[PanelGrid]| (have_room(grids, views), merit(style, grids, views, page.most_panels, width));
    let mut best = with_columns(1);
    for columns in 2..=most_columns {
        if page.most_panels.is_multiple_of(columns) || page.most_panels >= LEAST_WITH_A_SHORT_ROW {
            let candidate = with_columns(columns);
            if merit(&candidate) > merit(&best) {
                best = candidate;
            }
        }
    }
    // A view that is brought down to another's scale needs less height.
    share_scale(views, &best);
    if height.is_none() {
        share_height(style, &mut best, views, width, None);
    }
    best
}

/// Gives each grid's panels the height that they would like, under the greatest allowance at which all fit. With
/// a given `height`, what each has above its least is then stretched or squeezed alike, to use exactly that.
fn share_height(style: &Style, grids: &mut [PanelGrid], views: &Views<'_>, width: f64, height: Option<f64>) {
    let sizes = &style.panels;
    let total = |grids: &[PanelGrid]| grids.iter().map(|grid| grid.height(style)).sum::<f64>();
    let budget = height.unwrap_or(sizes.all.of(width));
    let most = height.unwrap_or(sizes.tallest.of(width));
    let narrowest = grids.iter().map(|grid| grid.size.panel.width).fold(width, f64::min);
    let least = if height.is_some() { sizes.least_height } else { sizes.crowded.of(narrowest) };
    for step in 0..=ALLOWANCE_STEPS {
        let allowed = most + (least - most) * f64::from(step) / f64::from(ALLOWANCE_STEPS);
        for (grid, view) in grids.iter_mut().zip(views) {
            let comfortable = view.least_height(grid.size.panel.width) + sizes.comfort;
            grid.size.panel.height = view.height(grid.size.panel.width, allowed).max(comfortable).ceil();
        }
        if total(grids) <= budget {
            break;
        }
    }
    if let Some(height) = height {
        let leasts: Vec<f64> =
            grids.iter().zip(views).map(|(grid, view)| view.least_height(grid.size.panel.width)).collect();
        let above_least = |(grid, least): (&PanelGrid, &f64)| grid.rows() * (grid.size.panel.height - least);
        let flexible: f64 = grids.iter().zip(&leasts).map(above_least).sum();
        let factor = 1.0 + (height - total(grids)) / flexible;
        for (grid, least) in grids.iter_mut().zip(leasts) {
            grid.size.panel.height = (least + factor * (grid.size.panel.height - least)).max(0.0);
        }
    }
}

pub(super) fn have_room(grids: &[PanelGrid], views: &Views<'_>) -> bool {
    grids
        .iter()
        .zip(views)
        .all(|(grid, view)| grid.size.panel.height >= view.least_height(grid.size.panel.width))
}

/// Brings the views that share a scale down to the smallest of theirs.
fn share_scale(views: &mut Views<'_>, grids: &[PanelGrid]) {
    let sharing = views.iter().zip(grids).filter(|(view, _)| view.shares_scale());
    let scale = sharing.map(|(view, grid)| view.scale(grid.size.panel)).fold(f64::INFINITY, f64::min);
    for view in views.iter_mut().filter(|view| view.shares_scale()) {
        view.limit_scale(scale);
    }
}

/// The logarithm of a product: of the views' mean scale, the share of cells that are filled, and the cost of height.
fn merit(style: &Style, grids: &[PanelGrid], views: &Views<'_>, variants: usize, width: f64) -> f64 {
    let columns = grids.iter().map(|grid| grid.size.columns).max().unwrap_or(1);
    let filled = variants as f64 / (columns * variants.div_ceil(columns)) as f64;
    let height: f64 = grids.iter().map(|grid| grid.height(style)).sum();
    let scales =
        grids.iter().zip(views).map(|(grid, view)| view.scale(grid.size.panel).max(f64::MIN_POSITIVE).ln());
    let excess = (height / style.panels.all.of(width)).max(1.0);
    let cost = COST_OF_HEIGHT * height.ln() + COST_OF_EXCESS * excess.ln();
    scales.sum::<f64>() / views.len() as f64 + filled.ln() - cost
}

impl<'a> PanelGrid<'a> {
    /// Its panels have no height yet.
    fn new(style: &Style<'a>, section: &'a Section, columns: usize, width: f64) -> Self {
        let columns = columns.min(section.captions.len());
        let panel_width = (width - style.panels.gap.width * (columns - 1) as f64) / columns as f64;
        let mut grid = Self::worded(style, section, width, GridSize::unlimited(columns, panel_width));
        grid.size = GridSize {
            heading_height: grid.heading.height(),
            caption_height: grid.captions.iter().map(Paragraph::height).fold(0.0, f64::max),
            footnote_height: grid.footnotes.iter().map(Footnotes::height).fold(0.0, f64::max),
            ..grid.size
        };
        grid
    }

    /// A grid of this size, whose heading and captions say as much as fits.
    pub fn worded(style: &Style<'a>, section: &'a Section, width: f64, size: GridSize) -> Self {
        let paragraph = |phrasing, width: f64, height: f64| {
            let lines = (height / style.wide().pitch(Font::Body)).round() as usize;
            Paragraph::new(style, phrasing, Font::Body, width, lines.clamp(1, MOST_LINES))
        };
        let caption =
            |caption: &'a Option<_>| paragraph(caption.as_ref(), size.panel.width, size.caption_height);
        Self {
            heading: paragraph(section.heading.as_ref(), width, size.heading_height),
            captions: section.captions.iter().map(caption).collect(),
            footnotes: section
                .footnotes
                .iter()
                .map(|notes| Footnotes::new(style, notes, size.panel.width))
                .collect(),
            size,
        }
    }

    fn rows(&self) -> f64 {
        self.captions.len().div_ceil(self.size.columns) as f64
    }

    pub fn height(&self, style: &Style) -> f64 {
        let gap = style.panels.gap.height;
        self.size.heading_height
            + self.rows()
                * (self.size.caption_height + self.size.panel.height + self.size.footnote_height + gap)
            - gap
    }

    pub fn draw(&self, sheet: &mut Sheet<'_>, view: &dyn Arrangement, mut top_left: Point) {
        // A heading gives way to the names of panels.
        let series = if self.size.caption_height > 0.0 { Series::Muted } else { Series::Foreground };
        let zone = Rect::from_origin_size(top_left, (0.0, self.size.heading_height));
        self.heading.draw(sheet, zone, series, &Timing::Always);
        top_left.y = zone.y1;

        let cell = self.size.panel
            + sheet.context.style.panels.gap
            + Size::new(0.0, self.size.caption_height + self.size.footnote_height);
        for (index, caption) in self.captions.iter().enumerate() {
            let row = index / self.size.columns;
            // A short row stands in the middle.
            let empty_cells = ((row + 1) * self.size.columns).saturating_sub(self.captions.len());
            let column = (index % self.size.columns) as f64 + empty_cells as f64 / 2.0;
            let corner = (top_left + (column * cell.width, row as f64 * cell.height)).round();
            let zone = Rect::from_origin_size(corner, (0.0, self.size.caption_height));
            caption.draw(sheet, zone, Series::Foreground, &Timing::Always);
            let panel = Rect::from_origin_size((corner.x, zone.y1), self.size.panel);
            if let Some(footnotes) = self.footnotes.get(index) {
                footnotes
                    .draw(sheet, Rect { y0: panel.y1, y1: panel.y1 + self.size.footnote_height, ..panel });
            }
            view.draw(sheet, index, panel);
        }
    }
}
