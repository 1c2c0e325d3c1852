//! The page: a header, a grid of panels for each view, and a legend for what no label says.

use kurbo::{Point, Rect, Size};

use super::context::LayoutContext;
use super::footnotes::Footnotes;
use super::geometry::Geometry;
use super::grid::{PanelGrid, choose_grids, have_room};
use super::header::Header;
use super::label_pass::LeftOut;
use super::legend::Legend;
use super::panels;
use super::sheet::Sheet;
use crate::color::Color;
use crate::figure::marks::{LegendEntry, Mark, Page, Wording};
use crate::figure::style::Style;
use crate::figure::warning::Warning;
use crate::scene::{Ink, Node, Scene, Shape};
use crate::words::Words;

/// However flat or tall a page is, a scene that is stretched to fit it keeps a ratio of height to width within these.
const FITTED_ASPECTS: std::ops::RangeInclusive<f64> = 0.05..=2.0;

pub(crate) struct Layout {
    pub scene: Scene,
    pub geometry: Geometry,
    /// What had to be left out.
    pub warnings: Vec<Warning>,
}

/// The size that is asked for. With no height, that is fitted.
#[derive(Clone, Copy)]
pub(crate) struct PageSize {
    pub width: f64,
    pub height: Option<f64>,
}

/// A page of this size has no room for its panels.
pub(crate) struct NoRoom(pub Size);

/// With a `held` geometry, which is that of the same views at the same width, only the legend and the captions under
/// the views may move, and the page grows if they need more room.
pub(crate) fn lay_out(
    page: &Page,
    size: PageSize,
    style: &Style,
    words: &Words,
    held: Option<&Geometry>,
) -> Result<Layout, NoRoom> {
    let context = LayoutContext {
        style,
        words,
        shows_axes: page.shows_axes,
        shows_grid: page.shows_grid,
        shows_scale: page.shows_scale,
        is_alone: page.sections.len() == 1,
        fitted_aspect: fitted_aspect(style, page, size),
    };
    let mut on_paths = labelled_entries(page);
    let mut attempt = Attempt::new(context, page, size, held, &on_paths)?;

    // What turns out to have no room on its path goes to the legend after all, if that has any.
    let count = on_paths.len();
    on_paths.retain(|&wording| !attempt.needs_entry(wording));
    if on_paths.len() < count
        && let Ok(with_entries) = Attempt::new(context, page, size, held, &on_paths)
    {
        attempt = with_entries;
    }
    Ok(attempt.into_layout())
}

fn fitted_aspect(style: &Style, page: &Page, size: PageSize) -> f64 {
    let sizes = &style.panels.world;
    let Some(height) = size.height else { return sizes.fitted_aspect };
    let panels: usize = page.sections.iter().map(|section| section.captions.len()).sum();
    let room = Size::new(size.width, height / panels as f64) - sizes.usual_surround;
    (room.height / room.width).clamp(*FITTED_ASPECTS.start(), *FITTED_ASPECTS.end())
}

/// The wordings of the entries that some label stands for. It cannot do so for what another view cannot be read without.
fn labelled_entries(page: &Page) -> Vec<&Wording> {
    let mut labelled = Vec::new();
    let mut needed = Vec::new();
    for section in &page.sections {
        let marks = || section.plots.marks().into_iter();
        let own: Vec<&Wording> = marks().flat_map(entries_of_labels).map(|entry| &entry.wording).collect();
        let essential = marks().filter_map(|mark| mark.legend.as_ref()).filter(|entry| entry.is_essential);
        needed.extend(essential.map(|entry| &entry.wording).filter(|wording| !own.contains(wording)));
        labelled.extend(own);
    }
    labelled.retain(|wording| !needed.contains(wording));
    labelled
}

fn entries_of_labels(mark: &Mark) -> impl Iterator<Item = &LegendEntry> {
    let own = if mark.label.is_some() { mark.legend.as_ref() } else { None };
    own.into_iter().chain(mark.riders().iter().map(|rider| &rider.entry))
}

/// The page, laid out once.
struct Attempt {
    layout: Layout,
    left_out: Vec<LeftOut>,
}

impl Attempt {
    /// The legend leaves out the entries that are said `on_paths`.
    fn new(
        context: LayoutContext<'_>,
        page: &Page,
        asked: PageSize,
        held: Option<&Geometry>,
        on_paths: &[&Wording],
    ) -> Result<Self, NoRoom> {
        let style = context.style;
        let sizes = &style.page;
        let room = asked.width - 2.0 * sizes.margin;
        let mut header = match held {
            Some(held) => Header::held(style, page, asked.width, held.header_height),
            None => Header::new(style, page, page.subheading.as_deref(), asked.width),
        };
        let mut lost_subheading = None;
        if held.is_none() && asked.height.is_some_and(|height| header.height > sizes.header_share * height) {
            header = Header::new(style, page, None, asked.width);
            lost_subheading = page.subheading.clone();
        }
        let entries: Vec<&LegendEntry> =
            page.legend.iter().filter(|entry| !on_paths.contains(&&entry.wording)).collect();
        let legend = Legend::new(style, &entries, room);
        let footer = if entries.is_empty() {
            sizes.bare_margin
        } else {
            sizes.above_legend + legend.height() + sizes.margin / 2.0
        };
        let mut views: Vec<_> =
            page.sections.iter().map(|section| panels::arrange(context, &section.plots)).collect();

        let footnotes = Footnotes::new(style, &page.footnotes, room);
        let outside_grids =
            header.height + footnotes.height() + footer + sizes.between_views * (views.len() - 1) as f64;
        let grids = match held {
            Some(held) => {
                let sections = page.sections.iter().zip(&held.grids);
                sections.map(|(section, &size)| PanelGrid::worded(style, section, room, size)).collect()
            }
            None => {
                choose_grids(style, page, &mut views, room, asked.height.map(|height| height - outside_grids))
            }
        };
        let fitted_height = outside_grids + grids.iter().map(|grid| grid.height(style)).sum::<f64>();
        let height = match held {
            Some(held) => held.height.max(fitted_height.round()),
            None => asked.height.unwrap_or(fitted_height.ceil()),
        };
        let size = Size::new(asked.width, height);
        if held.is_none() && !have_room(&grids, &views) {
            return Err(NoRoom(size));
        }

        let mut sheet = Sheet::new(context, size);
        sheet.held_panes = held.map_or(&[], |held| &held.panes);
        header.draw(&mut sheet);
        let legend_corner = Point::new(sizes.margin, size.height - footer + sizes.above_legend);
        legend.draw(&mut sheet, Rect::from_origin_size(legend_corner, (room, legend.height())));
        let footnotes_corner = Point::new(sizes.margin, size.height - footer - footnotes.height());
        footnotes.draw(&mut sheet, Rect::from_origin_size(footnotes_corner, (room, footnotes.height())));
        let mut top = header.height;
        for (view, grid) in views.iter().zip(&grids) {
            grid.draw(&mut sheet, view.as_ref(), Point::new(sizes.margin, top));
            top += grid.height(style) + sizes.between_views;
        }
        let mut left_out = sheet.place_labels();
        let is_in_legend = |wording: &Wording| entries.iter().any(|entry| entry.wording == *wording);
        left_out.retain(|label| !(label.is_key && label.entry.as_ref().is_some_and(is_in_legend)));

        left_out.extend(lost_subheading.map(|words| LeftOut {
            words,
            is_narrow: false,
            is_key: false,
            entry: None,
        }));

        let warnings = std::mem::take(&mut sheet.warnings);
        let geometry = Geometry {
            height,
            header_height: header.height,
            grids: grids.iter().map(|grid| grid.size).collect(),
            panes: std::mem::take(&mut sheet.panes),
        };
        let scene = Scene {
            width: size.width,
            height: size.height,
            duration: page.duration,
            repeat: page.repeat,
            title: page.title.clone(),
            description: page.description.clone(),
            language: context.words.language.clone(),
            typeface: style.typeface.clone(),
            palette: style.palette,
            dark_palette: style.dark_palette,
            narrow: style.narrow,
            launch_spots: std::mem::take(&mut sheet.launch_spots),
            nodes: background(style, size).into_iter().chain(sheet.into_nodes()).collect(),
        };
        Ok(Self { layout: Layout { scene, geometry, warnings }, left_out })
    }

    fn needs_entry(&self, wording: &Wording) -> bool {
        self.left_out.iter().any(|label| label.entry.as_ref() == Some(wording))
    }

    fn into_layout(mut self) -> Layout {
        let words = |is_narrow: bool| {
            let mut words: Vec<String> = Vec::new();
            for label in self.left_out.iter().filter(|label| label.is_narrow == is_narrow) {
                if !words.contains(&label.words) {
                    words.push(label.words.clone());
                }
            }
            if words.is_empty() { None } else { Some(words) }
        };
        self.layout.warnings.extend(words(false).map(Warning::LabelsLeftOut));
        self.layout.warnings.extend(words(true).map(Warning::LabelsLeftOutOnPhones));
        self.layout
    }
}

fn background(style: &Style, size: Size) -> Option<Node> {
    let mut palettes = std::iter::once(&style.palette).chain(&style.dark_palette);
    if palettes.all(|palette| palette.color(Ink::Background) == Color::NONE) {
        return None;
    }
    Some(Node::new(Shape::Rect(size.to_rect(), style.page.corner_radius)).fill(Ink::Background))
}
