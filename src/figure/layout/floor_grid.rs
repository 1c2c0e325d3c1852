//! Draws the floor's grid, with its numbered edges.

use glam::DVec3;
use kurbo::{Line, ParamCurve, Point, Rect, Vec2};

use super::cells::Content;
use super::floor::Floor;
use super::sheet::Sheet;
use super::spots::Spot;
use super::ticks::{self, ticks};
use super::transform::Transform;
use crate::figure::marks::{Depth, Font, Label, Place, Priority, Series, Wording};
use crate::figure::style::Face;
use crate::geometry::Block;
use crate::motion::Axes;
use crate::scene::{Anchor, Ink, Node, Text};

/// Every so many lines of the grid is numbered: the first of these that leaves the numbers room, or else the last.
const STRIDES: [f64; 5] = [1.0, 2.0, 5.0, 10.0, 20.0];
/// The shares of an edge at which its name may stand, best first.
const NAME_SHARES: [f64; 5] = [0.5, 0.4, 0.6, 0.25, 0.75];

/// The floor's edge along one axis that is nearer the viewer.
struct Edge {
    axis: usize,
    line: Line,
    /// The unit vector on the page that leads off the floor, along the grid lines that end here.
    outward: Vec2,
}

/// Draws the grid, and text that stays within `bounds`.
pub(super) fn draw(sheet: &mut Sheet<'_>, floor: &Floor, transform: &Transform, unit: &str, bounds: Rect) {
    let context = sheet.context;
    let Block { min, max } = floor.block();
    let mut grid = Vec::new();
    let mut edges = Vec::new();
    let [x, across] = floor.level_axes();
    for (axis, other) in [(x, across), (across, x)] {
        let side = transform.projection.toward_viewer()[other].signum();
        let near = if side > 0.0 { max[other] } else { min[other] };
        let far = if side > 0.0 { min[other] } else { max[other] };
        let on_page = |along: f64, across: f64| {
            let mut point = min;
            point[axis] = along;
            point[other] = across;
            transform.point(point)
        };
        let lines = ticks::values(min[axis], max[axis], floor.step());
        let line_count = lines.len();
        grid.extend(lines.map(|value| (on_page(value, near), on_page(value, far))));
        let line = Line::new(on_page(min[axis], near), on_page(max[axis], near));
        edges.push(line);
        if context.shows_axes {
            let outward = transform.direction(DVec3::AXES[other] * side).normalize();
            let outward = if outward.is_finite() { outward } else { Vec2::new(0.0, 1.0) };
            let edge = Edge { axis, line, outward };
            let write = |&face: &Face| {
                write_numbers(sheet, floor, face, &edge, line_count, |value| on_page(value, near), bounds)
            };
            let reaches: Vec<f64> = context.style.faces.iter().map(write).collect();
            name_edge(sheet, &edge, &reaches, unit, bounds);
        }
    }
    let sizes = &context.style.axes;
    if context.shows_grid {
        for &(from, to) in &grid {
            sheet.space.note_line([from, to], Content::Faint, None);
        }
        let grid = Node::lines(grid).stroke(Ink::Axis, sizes.line_width);
        sheet.add(Depth::Grid, grid.opacity(sizes.floor.grid_opacity));
    }
    if context.shows_axes {
        sheet.add(Depth::Grid, Node::lines(edges).stroke(Ink::Axis, sizes.line_width));
    }
}

/// Writes numbers in line with their grid lines, and gives how far out from the edge they reach.
fn write_numbers(
    sheet: &mut Sheet<'_>,
    floor: &Floor,
    face: Face,
    edge: &Edge,
    line_count: usize,
    on_edge: impl Fn(f64) -> Point,
    bounds: Rect,
) -> f64 {
    let context = sheet.context;
    let sizes = &context.style.axes.floor;
    let spacing = edge.line.p0.distance(edge.line.p1) / (line_count.max(2) - 1) as f64;
    let stride = STRIDES.into_iter().find(|stride| stride * spacing > sizes.number_spacing * face.zoom());
    let step = stride.unwrap_or(STRIDES[STRIDES.len() - 1]) * floor.step();
    let mut reach: f64 = 0.0;
    for tick in ticks(context.words, floor.block().min[edge.axis], floor.block().max[edge.axis], step) {
        let text = Text { anchor: Anchor::Middle, ..face.line(tick.number, Font::Small) };
        let half_width = face.width(&text) / 2.0 * edge.outward.x.abs();
        let half = half_width.max(text.size / 2.0 * edge.outward.y.abs());
        reach = reach.max(2.0 * half + sizes.number_offset);
        let at = on_edge(tick.value) + edge.outward * (half + sizes.number_offset);
        if sheet.has_room(face, &text, at, bounds) {
            sheet.write(face, text, at, Series::Muted);
        }
    }
    reach
}

/// Names an axis beyond its numbers, which reach this far out from the edge in each lettering.
fn name_edge(sheet: &mut Sheet<'_>, edge: &Edge, reaches: &[f64], unit: &str, bounds: Rect) {
    let context = sheet.context;
    let normal = (edge.line.p1 - edge.line.p0).turn_90().normalize();
    let normal = if normal.is_finite() { normal } else { edge.outward };
    let normal = normal * normal.dot(edge.outward).signum();
    let spots = |face: Face| {
        let at_share = |share: f64| {
            let point = edge.line.eval(share) + edge.outward * reaches[usize::from(face.is_narrow())];
            context.style.axes.floor.name_gaps.map(|gap| Spot::new(point, normal * gap))
        };
        NAME_SHARES.into_iter().flat_map(at_share).collect()
    };
    let name = Wording::plain(context.words.titled(Axes::NAMES[edge.axis], unit));
    sheet.queue_label(
        &Label::new(name, Series::Muted, Place::Middle, Priority::Aside).small(),
        None,
        bounds,
        &spots,
    );
}
