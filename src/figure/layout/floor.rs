//! The 3D view's ground grid, with its numbered edges.

use glam::DVec3;
use kurbo::{Line, ParamCurve, Point, Rect, Vec2};

use super::label_space::Content;
use super::sheet::Sheet;
use super::spots::Spot;
use super::ticks::{SLACK, ticks};
use super::transform::Transform;
use crate::figure::marks::{Depth, Font, Label, Place, Priority, Series, Wording};
use crate::figure::round::round_up;
use crate::figure::style::Face;
use crate::geometry::{Block, Interval};
use crate::ground::{Corner, Ground};
use crate::motion::Axes;
use crate::scene::{Anchor, Ink, Node, Text};

/// The index of the axis that is always level.
const X: usize = 0;
/// The floor's longer side has at most about this many cells.
const CELLS: f64 = 10.0;
/// To be seen as a floor, each side is at least these shares of the scene's height and of the longer side.
const SHARE_OF_HEIGHT: f64 = 0.7;
const SHARE_OF_LENGTH: f64 = 0.3;
/// Far from the origin, it is at least this share of the distance, so that its numbers differ.
const SHARE_OF_DISTANCE: f64 = 1e-6;
/// Every so many lines of the grid is numbered: the first of these that leaves the numbers room, or else the last.
const STRIDES: [f64; 5] = [1.0, 2.0, 5.0, 10.0, 20.0];
/// The shares of an edge at which its name may stand, best first.
const NAME_SHARES: [f64; 5] = [0.5, 0.4, 0.6, 0.25, 0.75];

#[derive(Clone, Copy)]
pub(super) struct Floor {
    axes: Axes,
    /// It is flat, and its edges are on lines of the grid.
    block: Block,
    step: f64,
}

/// The floor's edge along one axis that is nearer the viewer.
struct Edge {
    axis: usize,
    line: Line,
    /// The unit vector on the page that leads off the floor, along the grid lines that end here.
    outward: Vec2,
}

impl Floor {
    /// A floor under everything in `bounds`, whose height is drawn `stretch` times as large.
    pub fn new(axes: Axes, bounds: Block, stretch: f64) -> Self {
        let size = bounds.max - bounds.min;
        let under_height = SHARE_OF_HEIGHT * axes.heights(bounds).length() * stretch.min(1.0);
        let least = (SHARE_OF_DISTANCE * bounds.max.abs().max_element()).max(under_height);
        let longest = axes.level(size).max_element().max(least);
        let longest = if longest > 0.0 { longest } else { 1.0 };
        let step = round_up(longest / CELLS);
        let mut block = bounds;
        for axis in level_axes(axes) {
            let spare = (((SHARE_OF_LENGTH * longest).max(least) - size[axis]) / 2.0).max(0.0);
            block.min[axis] = ((bounds.min[axis] - spare) / step + SLACK).floor() * step;
            block.max[axis] = ((bounds.max[axis] + spare) / step - SLACK).ceil() * step;
        }
        let [min, max] =
            [block.min, block.max].map(|corner| axes.at_height(corner, axes.heights(bounds).low));
        let block = Block { min, max };
        Self { axes, block, step }
    }

    /// The outline of as much of a ground as is over it, and no higher than the `bounds` of the scene.
    pub fn outline_of(&self, ground: &Ground, bounds: Block) -> Vec<Corner> {
        ground.within(
            self.block.along_x(),
            Interval { low: self.height(), high: self.axes.heights(bounds).high },
        )
    }

    /// The corners of that outline, over its near edge and its far one.
    pub fn edges_of(&self, ground: &Ground, bounds: Block) -> Vec<DVec3> {
        let at_each_edge = |corner: Corner| {
            [self.block.min, self.block.max]
                .map(|edge| self.axes.at_height(edge.with_x(corner.x), corner.height))
        };
        self.outline_of(ground, bounds).into_iter().flat_map(at_each_edge).collect()
    }

    pub fn corners(&self) -> [DVec3; 8] {
        self.block.corners()
    }

    pub fn block(&self) -> Block {
        self.block
    }

    pub fn height(&self) -> f64 {
        self.axes.height(self.block.min)
    }

    /// The point of the floor under `point`.
    pub fn under(&self, point: DVec3) -> DVec3 {
        self.axes.at_height(point, self.height())
    }

    /// Draws the grid, and text that stays within `bounds`.
    pub fn draw(&self, sheet: &mut Sheet<'_>, transform: &Transform, unit: &str, bounds: Rect) {
        let context = sheet.context;
        let Block { min, max } = self.block;
        let mut grid = Vec::new();
        let mut edges = Vec::new();
        for axis in level_axes(self.axes) {
            let other = if axis == X { self.axes.across_index() } else { X };
            let side = transform.projection.toward_viewer()[other].signum();
            let near = if side > 0.0 { max[other] } else { min[other] };
            let far = if side > 0.0 { min[other] } else { max[other] };
            let on_page = |along: f64, across: f64| {
                let mut point = min;
                point[axis] = along;
                point[other] = across;
                transform.point(point)
            };
            let lines = ticks(context.words, min[axis], max[axis], self.step);
            grid.extend(lines.iter().map(|tick| (on_page(tick.value, near), on_page(tick.value, far))));
            let line = Line::new(on_page(min[axis], near), on_page(max[axis], near));
            edges.push(line);
            if context.shows_axes {
                let outward = transform.direction(DVec3::AXES[other] * side).normalize();
                let outward = if outward.is_finite() { outward } else { Vec2::new(0.0, 1.0) };
                let edge = Edge { axis, line, outward };
                let write = |&face: &Face| {
                    self.write_numbers(sheet, face, &edge, lines.len(), |value| on_page(value, near), bounds)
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
        &self,
        sheet: &mut Sheet<'_>,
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
        let step = stride.unwrap_or(STRIDES[STRIDES.len() - 1]) * self.step;
        let mut reach: f64 = 0.0;
        for tick in ticks(context.words, self.block.min[edge.axis], self.block.max[edge.axis], step) {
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
}

/// The indices of the two axes that lie in the floor.
fn level_axes(axes: Axes) -> [usize; 2] {
    [X, axes.across_index()]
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
        spots,
    );
}
