//! Paints the ground and blocks, as far as they are in the frame.

use glam::DVec3;
use kurbo::{Point, Rect};

use super::painter::{Painted, Painter, WorldSetting};
use crate::figure::layout::trace::{Trace, bounding_box};
use crate::figure::marks::{Mark, Pen};
use crate::geometry::Block;
use crate::scene::{Node, Shape};

/// Only the side view draws it. The 3D view's floor stands for it, and from above it is everywhere.
pub(super) fn ground(painter: &mut Painter<'_, '_>, mark: &Mark) -> Option<Painted> {
    let sizes = &painter.style.marks.scenery;
    let earth = Rect { y0: surface(painter)?, ..painter.area_and_band() };
    let left = earth.origin();
    let right = Point::new(earth.x1, earth.y0);
    let ink = painter.ink(mark);
    painter.sheet.space.occupy(Rect::from_points(left, right));
    painter.sheet.add(mark.depth, Node::new(Shape::Rect(earth, 0.0)).fill(ink).opacity(sizes.earth_opacity));
    painter.sheet.add(mark.depth, sizes.surface.draw(Node::lines([(left, right)]), ink));
    Some(Painted::line(Trace::through([left, right])))
}

/// The y on the page of a side view's ground, unless that is below the plot.
fn surface(painter: &Painter<'_, '_>) -> Option<f64> {
    // A ground that is the very bottom of a chosen range still shows.
    const HALF_A_PIXEL: f64 = 0.5;
    let world = painter.world?;
    let area = painter.plot.area;
    let y = painter.plot.y_pixel(world.ground?);
    if world.frame.space.viewpoint.is_side() && y < area.y1 + HALF_A_PIXEL {
        Some(y.max(area.y0).min(area.y1))
    } else {
        None
    }
}

pub(super) fn block(painter: &mut Painter<'_, '_>, mark: &Mark, block: &Block) -> Option<Painted> {
    let world = painter.world?;
    if world.frame.floor.is_some() {
        Some(solid(painter, mark, world, &block.within(&world.frame.bounds)?))
    } else {
        flat(painter, mark, world, block)
    }
}

fn flat(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    world: WorldSetting<'_>,
    block: &Block,
) -> Option<Painted> {
    let sizes = &painter.style.marks.scenery;
    let mut corners = block.corners().to_vec();
    let mut opacity = sizes.block_opacity;
    if world.frame.space.viewpoint.is_side() {
        match section(world, block) {
            Some(section) => corners = section.to_vec(),
            None => opacity = sizes.distant_block_opacity,
        }
    }
    let outline = bounding_box(corners.into_iter().map(|corner| painter.point(corner)));
    let widening = |length: f64| ((sizes.least_block - length) / 2.0).max(0.0);
    let outline = outline.inflate(widening(outline.width()), widening(outline.height()));
    let area = painter.plot.area;
    let above_ground = Rect { y1: surface(painter).unwrap_or(area.y1), ..area };
    if !outline.overlaps(above_ground) {
        return None;
    }
    let seen = outline.intersect(above_ground);
    painter.sheet.space.occupy(seen);
    painter.sheet.add(mark.depth, Node::new(Shape::Rect(seen, 0.0)).fill(painter.ink(mark)).opacity(opacity));
    Some(Painted::line(Trace::through([seen.origin(), Point::new(seen.x1, seen.y0)])))
}

/// Opposite corners of where the side view's plane cuts a block. A long wall that is met at an
/// angle would otherwise look as thick as it is long.
fn section(world: WorldSetting<'_>, block: &Block) -> Option<[DVec3; 2]> {
    let axes = world.frame.space.axes;
    let right = world.frame.projection.right;
    let origin = axes.level(world.origin);
    let point = |along: f64, corner: DVec3| origin + right * along + axes.up() * axes.height(corner);
    let [enters, leaves] = block.crossing(point(0.0, block.min), right, DVec3::ZERO)?;
    Some([point(enters, block.min), point(leaves, block.max)])
}

/// The three faces that are toward the viewer, and their edges.
fn solid(painter: &mut Painter<'_, '_>, mark: &Mark, world: WorldSetting<'_>, block: &Block) -> Painted {
    let sizes = &painter.style.marks.scenery;
    let ink = painter.ink(mark);
    // Bit n of a corner's index says whether it is at the far end of axis n.
    let corners = block.corners();
    let toward_viewer = world.frame.projection.toward_viewer();
    let mut edges = Vec::new();
    for axis in 0..3 {
        let side = usize::from(toward_viewer[axis] > 0.0) << axis;
        let first = 1 << ((axis + 1) % 3);
        let second = 1 << ((axis + 2) % 3);
        let face = [0, first, first | second, second].map(|bits| painter.point(corners[side | bits]));
        let opacity = if axis == world.frame.space.axes.up_index() {
            sizes.top_face_opacity
        } else if axis == 0 {
            sizes.x_face_opacity
        } else {
            sizes.other_face_opacity
        };
        painter.add_at(mark.depth, Node::polygon(face).fill(ink).opacity(opacity));
        edges.extend((0..face.len()).map(|index| (face[index], face[(index + 1) % face.len()])));
    }
    for &(from, to) in &edges {
        painter.occupy_line(mark, [from, to]);
    }
    painter.add_at(mark.depth, painter.style.pen(Pen::Hairline).draw(Node::lines(edges), ink));
    Painted::point(painter.point(block.max), painter.style.labels.line_gap)
}
