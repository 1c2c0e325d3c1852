//! Paints a close-up: a panel's marks again, in a frame that is joined to its place in the whole scene.

use glam::DVec3;
use kurbo::{Point, Rect, Size};

use super::marks::paint_marks;
use super::painter::{Painter, WorldSetting};
use super::scale_bar::draw_scale_bar;
use crate::figure::layout::cells::Content;
use crate::figure::layout::closeup::Window;
use crate::figure::layout::plane::{bounding_box, corners_of};
use crate::figure::layout::plot::Plot;
use crate::figure::layout::sheet::Sheet;
use crate::figure::layout::trace::Trace;
use crate::figure::marks::{Depth, Glyph, Label, Mark, Pen, Place, Priority, Shape};
use crate::scene::{self, Ink, Node};

/// It takes the labels of the marks that it shows best, and adds those marks' indices to `labelled`.
pub(super) fn paint_closeup(
    sheet: &mut Sheet<'_>,
    window: &Window,
    overview: &Plot,
    setting: WorldSetting<'_>,
    marks: &[Mark],
    labelled: &mut Vec<usize>,
) {
    let area = window.plot.area;
    draw_frames(sheet, window, overview);
    let mut takes_label = |index: usize, label: &Label, outline: &Trace| {
        // A detail may stand by any part of its mark, but a shot's name belongs where its whole path is seen.
        let is_here = if label.priority >= Priority::Detail {
            outline.points().any(|point| area.contains(point))
        } else if let Place::Behind = label.place {
            area.contains(outline.first())
        } else if let Place::Arrival = label.place {
            area.contains(outline.last())
        } else {
            area.contains_rect(bounding_box(outline.points()))
        };
        let takes = is_here && !labelled.contains(&index);
        if takes {
            labelled.push(index);
        }
        takes
    };
    let inset = sheet.context.style.labels.corner_gap;
    paint_marks(
        &mut Painter::new(sheet, &window.plot, Some(setting)),
        marks,
        &is_in_closeups,
        area.inflate(-inset, -inset),
        &mut takes_label,
    );
    let inset = sheet.context.style.panels.closeup.bar_inset;
    draw_scale_bar(sheet, &window.plot, area.inflate(-inset.x, -inset.y), &setting.frame.space.unit);
    sheet.finish_plot();
}

/// What is sized to the whole scene, or reaches down to its floor, says nothing from close by.
fn is_in_closeups(shape: &Shape) -> bool {
    !matches!(
        shape,
        Shape::Shadow { .. }
            | Shape::Between { .. }
            | Shape::Envelope(_)
            | Shape::Wavefront(_)
            | Shape::Vectors(_)
            | Shape::Angle(_)
            | Shape::Notes(_)
    )
}

/// The details of an outcome that a close-up shows would only pile up in the whole scene.
pub(super) fn is_left_to(window: &Window, shape: &Shape) -> bool {
    let shows = |point: DVec3| window.plot.area.contains(window.plot.transform.point(point));
    match *shape {
        Shape::Ghost { at, .. } | Shape::Glyph { at, glyph: Glyph::AimPoint | Glyph::Rays } => shows(at),
        Shape::Gap { from, to } => shows(from) && shows(to),
        _ => false,
    }
}

/// The close-up's frame, the box that marks it in the whole scene, and the lines that join them.
fn draw_frames(sheet: &mut Sheet<'_>, window: &Window, overview: &Plot) {
    let style = sheet.context.style;
    let sizes = &style.panels.closeup;
    let area = window.plot.area;
    let pen = style.pen(Pen::Hairline);
    sheet.add(Depth::Front, pen.draw(Node::new(scene::Shape::Rect(area, sizes.corner_radius)), Ink::Axis));

    let centre = overview.transform.point(window.centre);
    if overview.clip().is_some_and(|clip| !clip.contains(centre)) {
        return;
    }
    let shrinking = overview.transform.unit_radii() / window.plot.transform.pixels_per_unit();
    let size = Size::new(area.width() * shrinking.x, area.height() * shrinking.y).max(sizes.least_box);
    let room =
        Rect { y1: overview.area.y1 + overview.band.min(sizes.least_box.height / 2.0), ..overview.area };
    let marked = Rect::from_center_size(centre, size).intersect(room);
    let corners = corners_of(marked);
    sheet.space.occupy_line(corners.into_iter().chain([corners[0]]));
    sheet.add(
        Depth::Guides,
        pen.draw(Node::new(scene::Shape::Rect(marked, sizes.corner_radius / 2.0)), Ink::Axis),
    );

    let joins = [
        (corners[0], Point::new(area.x0 + sizes.corner_radius, area.y1)),
        (corners[1], Point::new(area.x1 - sizes.corner_radius, area.y1)),
    ];
    if marked.y0 - area.y1 < sizes.longest_join {
        for (from, to) in joins {
            sheet.space.note_line([from, to], Content::Faint, None);
        }
        sheet.add(Depth::Grid, style.pen(Pen::Route).draw(Node::lines(joins), Ink::Axis));
    }
}
