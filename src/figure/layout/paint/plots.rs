//! Paints a whole plot: its axes, and then its marks.

use glam::DVec3;
use kurbo::{Point, Rect, Size, Vec2};

use super::closeup::{is_left_to, paint_closeup};
use super::marks::paint_marks;
use super::painter::{Painter, WorldSetting};
use super::scale_bar::draw_scale_bar;
use crate::figure::layout::axes::{self, AxesLook};
use crate::figure::layout::closeup::Window;
use crate::figure::layout::floor_grid;
use crate::figure::layout::frame::Frame;
use crate::figure::layout::geometry::Pane;
use crate::figure::layout::plot::Plot;
use crate::figure::layout::sheet::Sheet;
use crate::figure::layout::spots::{Spot, corners};
use crate::figure::layout::trace::ONE_PIXEL;
use crate::figure::layout::viewport::Viewport;
use crate::figure::marks::{
    Chart, Font, Label, Place, Priority, Scatter, Series, Shape, Wording, WorldPanel,
};
use crate::figure::style::Style;
use crate::motion::Axes;
use crate::scene::Lettering;
use crate::words::Phrase;

/// Paints a chart in `area`, over a `band` for its numbers. Its text stays within `bounds`.
pub(crate) fn paint_chart(sheet: &mut Sheet<'_>, chart: &Chart, area: Rect, band: f64, bounds: Rect) {
    let plot = Plot::of_chart(chart, area, band);
    let look = AxesLook {
        baseline: Some(chart.baseline),
        has_upright_grid: false,
        has_numbers_inside: false,
        has_solid_band: false,
    };
    axes::draw(sheet, &plot, look, bounds);
    let overhang = sheet.context.style.labels.chart_overhang;
    let label_bounds = if chart.has_labels_in_margins { bounds } else { area.inflate(overhang, 0.0) };
    paint_all(sheet, &plot, chart, label_bounds);
    sheet.finish_plot();
}

fn paint_all(sheet: &mut Sheet<'_>, plot: &Plot, chart: &Chart, label_bounds: Rect) {
    paint_marks(
        &mut Painter::new(sheet, plot, None),
        &chart.marks,
        &|_| true,
        label_bounds,
        &mut |_, _, _| true,
    );
}

/// The height of the names above and below a scatter's upright axis.
pub(crate) fn scatter_names(style: &Style) -> f64 {
    2.0 * (style.most_pitch(Font::Small) + style.labels.gap_below + style.labels.text_clearance.y + ONE_PIXEL)
}

/// Paints a scatter in the middle of `room`, as large as one scale on both axes allows.
pub(crate) fn paint_scatter(sheet: &mut Sheet<'_>, scatter: &Scatter, room: Rect) {
    let style = sheet.context.style;
    let chart = &scatter.chart;
    let line = style.most_pitch(Font::Small);
    let height =
        (room.height() - scatter_names(style)).max(room.height() / 2.0).min(room.width() * scatter.aspect());
    let area = Rect::from_center_size(room.center().round(), Size::new(height / scatter.aspect(), height));
    let plot = Plot::of_chart(chart, area, 0.0);
    paint_all(sheet, &plot, chart, style.panels.text_bounds(room));
    if sheet.context.shows_axes || sheet.context.shows_scale {
        draw_scale_bar(
            sheet,
            &plot,
            area.inflate(0.0, -line / 2.0 - style.labels.text_clearance.y),
            &scatter.unit,
        );
    }
    sheet.finish_plot();
}

/// Paints the world in `outer`, which holds its axes too, and again in each of its close-ups' `windows`.
pub(crate) fn paint_world(
    sheet: &mut Sheet<'_>,
    viewport: &Viewport<'_>,
    panel: &WorldPanel,
    outer: Rect,
    windows: &[Window],
) {
    let style = sheet.context.style;
    let held = sheet.held_pane();
    let held_frame = held.map(|pane| pane.frame(&viewport.frame));
    let frame = held_frame.as_ref().unwrap_or(&viewport.frame);
    let plot = held.map_or_else(|| viewport.plot(outer), Pane::clipped_plot);
    let overhang = style.panels.overhang;
    let bounds = style.panels.text_bounds(outer);
    let ground = panel.grounds().min_by(|a, b| a.lowest().total_cmp(&b.lowest()));
    let setting = WorldSetting { frame, origin: panel.origin, ground };
    sheet.warnings.extend(frame.warning.clone());

    let mut labelled = Vec::new();
    for window in windows {
        paint_closeup(sheet, window, &plot, setting, &panel.marks, &mut labelled);
    }
    if let Some(floor) = &frame.floor {
        let origin = plot.transform.point(panel.origin);
        sheet.space.reserve(Rect::from_center_size(origin, style.axes.floor.origin_area), Lettering::Both);
        floor_grid::draw(sheet, floor, &plot.transform, &frame.space.unit, bounds);
    } else {
        draw_axes(sheet, frame, panel, &plot, bounds);
    }
    if sheet.context.shows_scale {
        let half_line = (style.most_pitch(Font::Small) + style.panels.world.around_scale) / 2.0;
        draw_scale_bar(
            sheet,
            &plot,
            plot.area.inflate(-style.panels.closeup.bar_inset.x, -half_line),
            &frame.space.unit,
        );
    }
    if frame.projection.stretch != 1.0 {
        note_stretch(sheet, frame.projection.stretch, plot.area, bounds);
    }
    // A label may use the sides of a panel that the plot does not fill.
    let label_bounds = Rect { y0: plot.area.y0 - overhang.y, y1: plot.area.y1 + overhang.y, ..bounds };
    let mut painter = Painter::new(sheet, &plot, Some(setting));
    let is_shown = |shape: &Shape| !windows.iter().any(|window| is_left_to(window, shape));
    paint_marks(&mut painter, &panel.marks, &is_shown, label_bounds, &mut |index, _, _| {
        !labelled.contains(&index)
    });
    sheet.finish_plot();
    sheet.panes.push(Pane::new(frame, plot, outer, panel.grips().cloned().collect()));
}

fn draw_axes(sheet: &mut Sheet<'_>, frame: &Frame<'_>, panel: &WorldPanel, plot: &Plot, bounds: Rect) {
    let is_side = frame.space.viewpoint.is_side();
    // A ground that things stand on draws its own line and earth.
    let is_on_ground = frame.is_standing && panel.grounds().next().is_some();
    let look = AxesLook {
        baseline: if frame.space.is_upright() && !is_on_ground { Some(plot.y.start) } else { None },
        has_upright_grid: !frame.space.is_upright(),
        has_numbers_inside: true,
        has_solid_band: frame.is_standing && !is_on_ground,
    };
    axes::draw(sheet, plot, look, bounds);
    let axes_are_obvious = is_side && frame.space.axes == Axes::Plane;
    if sheet.context.shows_axes && !axes_are_obvious {
        name_axes(sheet, frame, plot.area, bounds);
    }
}

/// Angles and shapes are not true under a stretch, so it is said in both letterings, whatever is hidden.
fn note_stretch(sheet: &mut Sheet<'_>, stretch: f64, area: Rect, bounds: Rect) {
    let context = sheet.context;
    let say =
        |phrase| Wording::plain(context.words.fill(phrase, &[("factor", &context.words.trimmed(stretch))]));
    let phrasing = say(Phrase::Stretched).wide_only().or(say(Phrase::StretchedBriefly));
    let label = Label::new(phrasing, Series::Muted, Place::Inside, Priority::Name).small();
    sheet.queue_label(&label, None, bounds, &|_| corners(context.style, area));
}

/// Says in two corners which way the axes of a flat view run.
fn name_axes(sheet: &mut Sheet<'_>, frame: &Frame<'_>, area: Rect, bounds: Rect) {
    let context = sheet.context;
    let gap = context.style.axes.name_gap;
    let mut name = |name: &str, arrow: &str, spots: &[Spot]| {
        let wording = Wording::plain(context.words.pointing(name, arrow));
        let label = Label::new(wording.wide_only(), Series::Muted, Place::Inside, Priority::Aside);
        sheet.queue_label(&label.small(), None, bounds, &|_| spots.to_vec());
    };
    let is_along_x = frame.projection.right == DVec3::X;
    let across = if is_along_x { Axes::NAMES[0].into() } else { context.words.say(Phrase::AlongLineOfFire) };
    let above_axis = |x: f64| Spot::new(Point::new(x, area.y1 - gap), Vec2::new(-gap, -gap));
    name(&across, "→", &[above_axis(area.x1), above_axis(area.center().x)]);

    let axes = frame.space.axes;
    let axis = if frame.space.viewpoint.is_side() { axes.up_index() } else { axes.across_index() };
    let arrow = if frame.projection.per_unit_up() > 0.0 { "↑" } else { "↓" };
    let past_numbers = context.style.panels.world.side_padding.most;
    let under_top = |x: f64| Spot::new(Point::new(x, area.y0), Vec2::new(gap, gap));
    name(
        Axes::NAMES[axis],
        arrow,
        &[area.x0 - gap, area.x0 + past_numbers, area.x0 + area.width() / 4.0, area.center().x]
            .map(under_top),
    );
}
