//! Paints the ground and blocks, as far as they are in the frame.

use glam::DVec3;
use kurbo::{Point, Rect};

use super::morph;
use super::painter::{Painted, Painter, WorldSetting};
use crate::figure::layout::plane::{bounding_box, corners_of};
use crate::figure::layout::trace::Trace;
use crate::figure::marks::{Mark, Pen, Timed};
use crate::geometry::Block;
use crate::scene::{Node, Shape};

/// A level one. Only the side view draws it. The 3D view's floor stands for it, and from above it is everywhere.
pub(super) fn ground(painter: &mut Painter<'_, '_>, mark: &Mark, heights: &[Timed<f64>]) -> Option<Painted> {
    let sizes = &painter.style.marks.scenery;
    let whole = painter.area_and_band();
    let earth = |height: &Timed<f64>| {
        Some(Timed::new(height.t, Rect { y0: surface(painter, height.value)?, ..whole }))
    };
    let earths: Vec<Timed<Rect>> = heights.iter().filter_map(earth).collect();
    let top = |earth: Rect| vec![earth.origin(), Point::new(earth.x1, earth.y0)];
    let last = top(earths.last()?.value);
    let ink = painter.ink(mark);
    painter.sheet.space.occupy(bounding_box(last.clone()));
    painter
        .sheet
        .add(mark.depth, rectangle(&earths).fill(ink).opacity(mark.timing.opacity(sizes.earth_opacity)));
    let line = changing(&earths, top, |ends| Node::lines([(ends[0], ends[1])]));
    painter.sheet.add(mark.depth, sizes.surface.draw(line, ink).opacity(mark.timing.opacity(1.0)));
    Some(Painted::line(Trace::through(last)))
}

/// The y on the page of a side view's ground, unless that is below the plot.
fn surface(painter: &Painter<'_, '_>, ground: f64) -> Option<f64> {
    // A ground that is the very bottom of a chosen range still shows.
    const HALF_A_PIXEL: f64 = 0.5;
    let area = painter.plot.area;
    let space = painter.world?.frame.space;
    let y = painter.plot.y_pixel(space.axes.coordinate(ground));
    if space.viewpoint.is_side() && y < area.y1 + HALF_A_PIXEL {
        Some(y.max(area.y0).min(area.y1))
    } else {
        None
    }
}

fn rectangle(frames: &[Timed<Rect>]) -> Node {
    changing(
        frames,
        |area| corners_of(area).into(),
        |corners| match frames {
            [only] => Node::new(Shape::Rect(only.value, 0.0)),
            _ => Node::polygon(corners.iter().copied()),
        },
    )
}

/// The node that `draw` makes of the `points` of each frame, changing steadily from one to the next.
fn changing<T: Copy>(
    frames: &[Timed<T>],
    points: impl Fn(T) -> Vec<Point>,
    draw: impl Fn(&[Point]) -> Node,
) -> Node {
    let frames: Vec<_> = frames.iter().map(|frame| Timed::new(frame.t, points(frame.value))).collect();
    morph::through(&frames, &|points| draw(points).shape)
}

pub(super) fn block(painter: &mut Painter<'_, '_>, mark: &Mark, places: &[Timed<Block>]) -> Option<Painted> {
    let world = painter.world?;
    if world.frame.floor.is_none() {
        return flat(painter, mark, world, places);
    }
    let bounds = world.frame.bounds;
    places.iter().find_map(|place| place.value.within(&bounds))?;
    let held = |corner: DVec3| corner.max(bounds.min).min(bounds.max);
    let seen = |place: &Timed<Block>| {
        Timed::new(place.t, Block { min: held(place.value.min), max: held(place.value.max) })
    };
    solid(painter, mark, world, &places.iter().map(seen).collect::<Vec<_>>())
}

fn flat(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    world: WorldSetting<'_>,
    places: &[Timed<Block>],
) -> Option<Painted> {
    let sizes = &painter.style.marks.scenery;
    let is_side = world.frame.space.viewpoint.is_side();
    let outline = |block: &Block| {
        let section = if is_side { section(world, block) } else { None };
        let corners = section.map_or_else(|| block.corners().to_vec(), Vec::from);
        let outline = bounding_box(corners.into_iter().map(|corner| painter.point(corner)));
        let widening = |length: f64| ((sizes.least_block - length) / 2.0).max(0.0);
        outline.inflate(widening(outline.width()), widening(outline.height()))
    };
    let area = painter.plot.area;
    let above_ground = Rect {
        y1: world.ground.and_then(|ground| surface(painter, ground.lowest())).unwrap_or(area.y1),
        ..area
    };
    places.iter().find(|place| outline(&place.value).overlaps(above_ground))?;
    let seen = |place: &Timed<Block>| Timed::new(place.t, outline(&place.value).intersect(above_ground));
    let seen: Vec<Timed<Rect>> = places.iter().map(seen).collect();
    let last = seen.last()?.value;
    let is_distant = is_side && section(world, &places.last()?.value).is_none();
    let opacity = if is_distant { sizes.distant_block_opacity } else { sizes.block_opacity };
    painter.sheet.space.occupy(last);
    painter
        .sheet
        .add(mark.depth, rectangle(&seen).fill(painter.ink(mark)).opacity(mark.timing.opacity(opacity)));
    Some(Painted::line(Trace::through([last.origin(), Point::new(last.x1, last.y0)])))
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
fn solid(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    world: WorldSetting<'_>,
    places: &[Timed<Block>],
) -> Option<Painted> {
    let sizes = &painter.style.marks.scenery;
    let transform = painter.plot.transform;
    let toward_viewer = world.frame.projection.toward_viewer();
    let face = |block: Block, axis: usize| {
        // Bit n of a corner's index says whether it is at the far end of axis n.
        let side = usize::from(toward_viewer[axis] > 0.0) << axis;
        let first = 1 << ((axis + 1) % 3);
        let second = 1 << ((axis + 2) % 3);
        [0, first, first | second, second].map(|bits| transform.point(block.corners()[side | bits]))
    };
    for axis in 0..3 {
        let opacity = if axis == world.frame.space.axes.up_index() {
            sizes.top_face_opacity
        } else if axis == 0 {
            sizes.x_face_opacity
        } else {
            sizes.other_face_opacity
        };
        let node = changing(
            places,
            |block| face(block, axis).into(),
            |corners| Node::polygon(corners.iter().copied()),
        );
        painter.fill(mark, node, opacity);
    }
    let edge_ends = |block: Block| -> Vec<Point> {
        (0..3).map(|axis| face(block, axis)).flat_map(|[a, b, c, d]| [a, b, b, c, c, d, d, a]).collect()
    };
    let last = places.last()?.value;
    for ends in edge_ends(last).chunks(2) {
        painter.occupy_line(mark, ends.iter().copied());
    }
    let edges =
        changing(places, edge_ends, |ends| Node::lines(ends.chunks(2).map(|ends| (ends[0], ends[1]))));
    painter.stroke(mark, edges, painter.style.pen(Pen::Hairline));
    Some(Painted::point(painter.point(last.max), painter.style.labels.line_gap))
}
