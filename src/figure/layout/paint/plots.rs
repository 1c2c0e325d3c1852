//! Paints a whole plot: its axes, and then its marks.

use glam::DVec3;
use kurbo::{Point, Rect};

use super::marks::paint_marks;
use super::painter::{Painter, WorldSetting};
use crate::figure::layout::axes;
use crate::figure::layout::frame::Frame;
use crate::figure::layout::plot::Plot;
use crate::figure::layout::sheet::Sheet;
use crate::figure::layout::viewport::Viewport;
use crate::figure::marks::{Chart, Font, Series, WorldPanel};
use crate::motion::Axes;
use crate::scene::{Anchor, Text};
use crate::words::Phrase;

/// Paints a chart in `area`. The numbers of its axes stay within `bounds`.
pub(crate) fn paint_chart(sheet: &mut Sheet<'_>, chart: &Chart, area: Rect, bounds: Rect) {
    let plot = Plot::of_chart(chart, area);
    axes::draw(sheet, &plot, Some(chart.baseline), bounds);
    let overhang = sheet.context.style.labels.chart_overhang;
    let label_bounds = if chart.has_labels_in_margins { bounds } else { area.inflate(overhang, 0.0) };
    paint_marks(&mut Painter::new(sheet, &plot, None), &chart.marks, label_bounds);
    sheet.finish_plot();
}

/// Paints the world in `outer`, which holds its axes too.
pub(crate) fn paint_world(sheet: &mut Sheet<'_>, viewport: &Viewport<'_>, panel: &WorldPanel, outer: Rect) {
    let style = sheet.context.style;
    let frame = &viewport.frame;
    let plot = viewport.plot(outer);
    let overhang = style.panels.overhang;
    let bounds = outer.inflate(overhang.x, overhang.y);
    if let Some(floor) = &frame.floor {
        let origin = plot.transform.point(panel.origin);
        sheet.space.reserve(Rect::from_center_size(origin, style.axes.floor.origin_area));
        floor.draw(sheet, &plot.transform, &frame.space.unit, bounds);
    } else {
        let is_side = frame.space.viewpoint.is_side();
        // Where there is a ground, it is the line that things stand on.
        let baseline = if is_side && panel.ground().is_none() { Some(0.0) } else { None };
        axes::draw(sheet, &plot, baseline, bounds);
        let axes_are_obvious = is_side && frame.space.axes == Axes::Plane;
        if sheet.context.shows_axes && !axes_are_obvious {
            name_axes(sheet, frame, plot.area, bounds);
        }
    }
    let setting = WorldSetting { frame, origin: panel.origin, ground: panel.ground() };
    let label_bounds = plot.area.inflate(0.0, overhang.y);
    paint_marks(&mut Painter::new(sheet, &plot, Some(setting)), &panel.marks, label_bounds);
    sheet.finish_plot();
}

/// Says in two corners which way the axes of a flat view run.
fn name_axes(sheet: &mut Sheet<'_>, frame: &Frame<'_>, area: Rect, bounds: Rect) {
    let context = sheet.context;
    let is_along_x = frame.projection.right == DVec3::X;
    let across = if is_along_x { Axes::NAMES[0].into() } else { context.words.say(Phrase::AlongLineOfFire) };
    let across = Text {
        anchor: Anchor::End,
        ..context.style.line(context.words.pointing(&across, "→"), Font::Small)
    };
    let at = Point::new(area.x1, area.y1) + context.style.axes.across_name_offset;
    sheet.write_if_free(across, at, Series::Muted, bounds);

    let axes = frame.space.axes;
    let axis = if frame.space.viewpoint.is_side() { axes.up_index() } else { axes.across_index() };
    let arrow = if frame.projection.up_sign() > 0.0 { "↑" } else { "↓" };
    let up = context.style.line(context.words.pointing(Axes::NAMES[axis], arrow), Font::Small);
    sheet.write_if_free(up, area.origin() + context.style.axes.up_name_offset, Series::Muted, bounds);
}
