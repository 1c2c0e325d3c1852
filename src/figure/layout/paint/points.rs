//! Paints the shapes that are at a point.

use std::ops::Range;

use glam::DVec3;
use kurbo::{Affine, BezPath, Ellipse, ParamCurve, Point, Shape as _};

use super::painter::{Painted, Painter};
use crate::figure::layout::cells::Content;
use crate::figure::layout::plot::Edge;
use crate::figure::layout::trace::{LINE_TOLERANCE, ONE_PIXEL, Trace};
use crate::figure::marks::{Curve, Glyph, Grip, Mark, Pen, Pick};
use crate::figure::style::PenStyle;
use crate::scene::{Keyframes, LaunchSpot, Node, Shape};

pub(super) fn glyph(painter: &mut Painter<'_, '_>, mark: &Mark, at: Point, glyph: Glyph) -> Option<Painted> {
    if !painter.shows(at) {
        return None;
    }
    let has_rays = matches!(glyph, Glyph::Rays);
    let mut glyph = painter.style.glyph(glyph, mark.series, painter.plot.area.width());
    if let Shape::Path(rays) = &mut glyph.node.shape
        && has_rays
        && painter.plot.band > 0.0
    {
        // Under the axis they would run into its numbers.
        let depth = painter.plot.area.y1 + painter.style.axes.tick_length - at.y;
        *rays = BezPath::from_path_segments(rays.segments().filter(|ray| ray.end().y <= depth));
    }
    if let Some(clearance) = glyph.clearance {
        painter.occupy_around(mark, at, clearance);
    }
    painter.add(mark, glyph.node.placed(at), glyph.opacity);
    Some(Painted::point(at, glyph.label_gap))
}

pub(super) fn ghost(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    at: DVec3,
    ends: DVec3,
    symbol: Glyph,
) -> Option<Painted> {
    let at = painter.point(at);
    if at.distance(painter.point(ends)) < painter.style.marks.least_ghost_distance {
        return None;
    }
    glyph(painter, mark, at, symbol)
}

/// All are one path, since there may be hundreds.
pub(super) fn glyphs(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    at: &[DVec3],
    glyph: Glyph,
) -> Option<Painted> {
    let glyph = painter.style.glyph(glyph, mark.series, painter.plot.area.width());
    let points = shown_points(painter, at);
    let last = points.last().copied()?;
    let copies = |outline: &BezPath| -> BezPath {
        points.iter().flat_map(|point| Affine::translate(point.to_vec2()) * outline).collect()
    };
    let node = match &glyph.node.shape {
        Shape::Circle(radius) => {
            let circle = kurbo::Circle::new(Point::ZERO, radius.at(0.0)).to_path(LINE_TOLERANCE);
            Node { shape: Shape::Path(copies(&circle)), ..glyph.node }
        }
        Shape::Path(outline) => Node { shape: Shape::Path(copies(outline)), ..glyph.node },
        _ => Node::new(Shape::Group(points.iter().map(|&point| glyph.node.clone().placed(point)).collect())),
    };
    if let Some(clearance) = glyph.clearance {
        points.iter().for_each(|&point| painter.occupy_around(mark, point, clearance));
    }
    painter.add(mark, node, glyph.opacity);
    Some(Painted::point(last, glyph.label_gap))
}

pub(super) fn picks(painter: &mut Painter<'_, '_>, picks: &[Pick]) -> Option<Painted> {
    for pick in picks {
        let at = painter.point(pick.at);
        if painter.shows(at) {
            painter.sheet.launch_spots.push(LaunchSpot { launch: pick.launch, at });
        }
    }
    None
}

/// Keeps labels off the ring that a page draws there.
pub(super) fn grip(painter: &mut Painter<'_, '_>, mark: &Mark, grip: &Grip) -> Option<Painted> {
    painter.occupy_around(mark, painter.point(grip.at), painter.style.marks.handle_radius);
    None
}

fn shown_points(painter: &Painter<'_, '_>, at: &[DVec3]) -> Vec<Point> {
    at.iter().map(|&point| painter.point(point)).filter(|&point| painter.shows(point)).collect()
}

pub(super) fn start(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    of: &Curve,
    symbol: Glyph,
) -> Option<Painted> {
    let trace = painter.trace(of);
    if trace.is_visible() {
        glyph(painter, mark, trace.first(), symbol);
    }
    let label_gap = painter.style.glyph(symbol, mark.series, painter.plot.area.width()).label_gap;
    Some(Painted::around(trace, label_gap))
}

pub(super) fn marker(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    along: &Curve,
    glyph: Glyph,
    name: Option<&'static str>,
) -> Option<Painted> {
    let trace = painter.trace(along);
    let is_in_closeup = painter.plot.edge == Edge::Window;
    if is_in_closeup && !trace.exists() {
        return None;
    }
    // Programs expect each name once in a panel, and at the scale of the whole scene.
    let name = if is_in_closeup { None } else { name };
    let glyph = painter.style.glyph(glyph, mark.series, painter.plot.area.width());
    // Labels keep off its way even where no trail shows it.
    painter.note_trace(mark, &trace, Content::Solid);
    if let Some(clearance) = glyph.clearance {
        painter.occupy_around(mark, trace.last(), clearance);
    }
    painter.add(mark, Node { marker: name, ..glyph.node.moving(trace.keyframes()) }, glyph.opacity);
    Some(Painted::around(trace, glyph.label_gap))
}

pub(super) fn burst(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    at: DVec3,
    spreading: Range<f64>,
) -> Option<Painted> {
    let sizes = &painter.style.marks;
    let at = painter.point(at);
    if !painter.shows(at) {
        return None;
    }
    let radius = Keyframes::through([(spreading.start, 0.0), (spreading.end, sizes.burst_radius)], ONE_PIXEL);
    painter.stroke(mark, Node::circle(radius).placed(at), painter.style.pen(Pen::Flash));
    Some(Painted::point(at, sizes.burst_radius))
}

pub(super) fn samples(painter: &mut Painter<'_, '_>, mark: &Mark, at: &[DVec3]) -> Option<Painted> {
    let sizes = &painter.style.marks;
    // Dots that touched would be taken for a line.
    let mut apart: Vec<Point> = Vec::new();
    for point in shown_points(painter, at) {
        if apart.iter().all(|kept| kept.distance(point) >= sizes.least_dot_spacing) {
            apart.push(point);
        }
    }
    if mark.timing.lasts() {
        painter.sheet.space.false_starts.extend(apart.last());
    }
    dotted(painter, mark, apart, sizes.sample)
}

/// A label goes along them.
fn dotted(painter: &mut Painter<'_, '_>, mark: &Mark, points: Vec<Point>, pen: PenStyle) -> Option<Painted> {
    if points.is_empty() {
        return None;
    }
    for &point in &points {
        painter.occupy_around(mark, point, pen.width / 2.0);
    }
    painter.stroke(mark, Node::dots(points.iter().copied()), pen);
    Some(Painted::line(Trace::through(points)))
}

pub(super) fn dots(painter: &mut Painter<'_, '_>, mark: &Mark, at: &[DVec3]) -> Option<Painted> {
    let sizes = &painter.style.marks;
    let points = shown_points(painter, at);
    if !points.windows(2).any(|pair| pair[0].distance(pair[1]) > sizes.least_dot_spacing) {
        return None;
    }
    dotted(painter, mark, points, sizes.dot)
}

pub(super) fn shadow(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    curve: &Curve,
    only_if_raised: bool,
) -> Option<Painted> {
    let sizes = &painter.style.marks;
    let above = painter.trace(curve);
    let below = painter.trace(&curve.on_floor());
    let rests_on_floor = above.last().distance(below.last()) <= sizes.least_drop;
    if only_if_raised && rests_on_floor {
        return None;
    }
    let ink = painter.ink(mark);
    let drop = sizes.shadow.draw(Node::line(above.keyframes(), below.keyframes()), ink);
    let spot = Node::path(Ellipse::new(Point::ZERO, sizes.shadow_radii, 0.0).to_path(LINE_TOLERANCE));
    let spot = spot.fill(ink).opacity(sizes.shadow.opacity).moving(below.keyframes());
    painter.occupy_line(mark, [above.last(), below.last()]);
    painter.add(mark, Node::new(Shape::Group(vec![drop, spot])), 1.0);
    Some(Painted::around(below, painter.style.labels.line_gap))
}
