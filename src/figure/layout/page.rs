//! The page: a header, a grid of panels for each view, and a legend with the time bar.

use kurbo::{Point, Size};

use super::context::LayoutContext;
use super::grid::{PanelGrid, choose_grids};
use super::header::Header;
use super::legend::Legend;
use super::panels::{self, Arrangement};
use super::sheet::Sheet;
use super::time_bar::{self, BarPlace};
use crate::color::Color;
use crate::figure::marks::Page;
use crate::figure::style::Style;
use crate::figure::warning::Warning;
use crate::scene::{Ink, Node, Scene, Shape};
use crate::words::Words;

pub(crate) struct Layout {
    pub scene: Scene,
    /// What had to be left out.
    pub warnings: Vec<Warning>,
}

/// A page of this size has no room for its panels.
pub(crate) struct NoRoom(pub Size);

pub(crate) fn lay_out(page: &Page, style: &Style, words: &Words) -> Result<Layout, NoRoom> {
    let context = LayoutContext { style, words, shows_axes: page.shows_axes, shows_grid: page.shows_grid };
    let room = page.width - 2.0 * style.page.margin;
    let header = Header::new(style, page, room);
    let footer = Footer::new(style, page, &header, room);
    let mut views: Vec<_> =
        page.sections.iter().map(|section| panels::arrange(context, &section.plots)).collect();

    let outside_grids = header.height + footer.height + style.page.between_views * (views.len() - 1) as f64;
    let fixed_height = fixed_height(style, page, outside_grids);
    let grids = choose_grids(style, page, &views, room, fixed_height.map(|height| height - outside_grids));
    let fitted_height = outside_grids + grids.iter().map(|grid| grid.height(style)).sum::<f64>();
    let size = Size::new(page.width, fixed_height.unwrap_or(fitted_height.ceil()));
    if grids.iter().zip(&views).any(|(grid, view)| grid.panel.height < view.least_height(grid.panel.width)) {
        return Err(NoRoom(size));
    }
    share_scale(&mut views, &grids);

    let mut sheet = Sheet::new(context, size);
    header.draw(&mut sheet);
    footer.draw(&mut sheet, page, size);
    let mut top = header.height;
    for (view, grid) in views.iter().zip(&grids) {
        grid.draw(&mut sheet, view.as_ref(), Point::new(style.page.margin, top));
        top += grid.height(style) + style.page.between_views;
    }
    sheet.place_labels();

    let warnings = std::mem::take(&mut sheet.warnings);
    let scene = Scene {
        width: size.width,
        height: size.height,
        duration: page.duration,
        repeat: page.repeat,
        title: page.title.clone(),
        description: page.description.clone(),
        palette: style.palette,
        dark_palette: style.dark_palette,
        nodes: background(style, size).into_iter().chain(sheet.into_nodes()).collect(),
    };
    Ok(Layout { scene, warnings })
}

/// The author's height or, for one panel at the default width, the default one if text leaves most of that free.
fn fixed_height(style: &Style, page: &Page, outside_grids: f64) -> Option<f64> {
    let default = style.page.default_size;
    let is_one_panel = page.sections.len() == 1 && page.variants == 1;
    if page.height.is_none()
        && is_one_panel
        && page.width == default.width
        && outside_grids < default.height / 2.0
    {
        return Some(default.height);
    }
    page.height
}

/// Brings the views that share a scale down to the smallest of theirs.
fn share_scale(views: &mut [Box<dyn Arrangement + '_>], grids: &[PanelGrid]) {
    let sharing = views.iter().zip(grids).filter(|(view, _)| view.shares_scale());
    let scale = sharing.map(|(view, grid)| view.scale(grid.panel)).fold(f64::INFINITY, f64::min);
    for view in views.iter_mut().filter(|view| view.shares_scale()) {
        view.limit_scale(scale);
    }
}

fn background(style: &Style, size: Size) -> Option<Node> {
    if style.palette[Ink::Background] == Color::NONE {
        return None;
    }
    Some(Node::new(Shape::Rect(size.to_rect(), style.page.corner_radius)).fill(Ink::Background))
}

/// The legend, and the time bar even if that finds room in the header.
struct Footer {
    legend: Legend,
    bar_place: Option<BarPlace>,
    height: f64,
}

impl Footer {
    fn new(style: &Style, page: &Page, header: &Header, room: f64) -> Self {
        let legend = Legend::new(style, &page.legend, room);
        let bar_place = page.time_bar.as_ref().map(|bar| BarPlace::choose(style, bar, &legend, header, room));
        let rows = if let Some(BarPlace::Legend(slot)) = bar_place { slot.row + 1 } else { legend.rows() };
        let height = if rows == 0 {
            style.page.bare_margin
        } else {
            rows as f64 * style.legend.row + style.page.above_legend + style.page.below_legend
        };
        Self { legend, bar_place, height }
    }

    fn draw(&self, sheet: &mut Sheet<'_>, page: &Page, size: Size) {
        let style = sheet.context.style;
        let margin = style.page.margin;
        let top = size.height - self.height + style.page.above_legend;
        self.legend.draw(sheet, Point::new(margin, top));
        if let Some((bar, place)) = page.time_bar.as_ref().zip(self.bar_place) {
            let start = match place {
                BarPlace::Legend(slot) => {
                    Point::new(slot.x, top + (slot.row as f64 + 0.5) * style.legend.row)
                }
                BarPlace::Header { x, y } => Point::new(x, y),
            };
            time_bar::draw(sheet, bar, margin + start.x, size.width - margin, start.y);
        }
    }
}
