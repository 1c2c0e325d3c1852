//! Paints the shapes that are at a point.

use std::ops::Range;

use glam::DVec3;
use kurbo::{Ellipse, Point, Shape as _};

use super::painter::{Painted, Painter};
use crate::figure::layout::trace::LINE_TOLERANCE;
use crate::figure::marks::{Curve, Glyph, Mark, Pen};
use crate::scene::{Keyframes, Node, Shape};

pub(super) fn glyph(painter: &mut Painter<'_, '_>, mark: &Mark, at: Point, glyph: Glyph) -> Painted {
    let glyph = painter.style.glyph(glyph, mark.series, painter.plot.area.width());
    if let Some(clearance) = glyph.clearance {
        painter.occupy_around(mark, at, clearance);
    }
    painter.add(mark, glyph.node.placed(at), glyph.opacity);
    Painted::point(at, glyph.label_gap)
}

pub(super) fn start(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    of: &Curve,
    symbol: Glyph,
) -> Option<Painted> {
    let trace = painter.trace(of);
    if trace.is_visible() { Some(glyph(painter, mark, trace.first(), symbol)) } else { None }
}

pub(super) fn marker(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    along: &Curve,
    glyph: Glyph,
    name: Option<&'static str>,
) -> Option<Painted> {
    let trace = painter.trace(along);
    let glyph = painter.style.glyph(glyph, mark.series, painter.plot.area.width());
    // Labels keep off its way even where no trail shows it.
    painter.occupy_line(mark, trace.points());
    if let Some(clearance) = glyph.clearance {
        painter.occupy_around(mark, trace.last(), clearance);
    }
    painter.add(mark, Node { marker: name, ..glyph.node.moving(trace.keyframes()) }, glyph.opacity);
    Some(Painted { outline: trace, label_gap: glyph.label_gap })
}

pub(super) fn burst(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    at: DVec3,
    spreading: Range<f64>,
    pen: Pen,
) -> Option<Painted> {
    let sizes = &painter.style.marks;
    let at = painter.point(at);
    let full = painter.style.burst_radius(mark.series);
    let radius = Keyframes::through([(spreading.start, 0.0), (spreading.end, full)], LINE_TOLERANCE);
    painter.occupy_around(mark, at, sizes.burst_radius);
    painter.stroke(mark, Node::circle(radius).placed(at), painter.style.pen(pen));
    Some(Painted::point(at, sizes.burst_radius))
}

pub(super) fn samples(painter: &mut Painter<'_, '_>, mark: &Mark, at: &[DVec3]) -> Option<Painted> {
    let sizes = &painter.style.marks;
    let points: Vec<Point> = at.iter().map(|&point| painter.point(point)).collect();
    if mark.timing.lasts() {
        for &point in &points {
            painter.sheet.space.occupy_around(point, sizes.sample_clearance);
        }
    }
    let last = points.last().copied()?;
    painter.stroke(mark, Node::dots(points), sizes.sample);
    Some(Painted::point(last, painter.style.labels.line_gap))
}

pub(super) fn dots(painter: &mut Painter<'_, '_>, mark: &Mark, at: &[DVec3]) -> Option<Painted> {
    let sizes = &painter.style.marks;
    let points: Vec<Point> = at.iter().map(|&point| painter.point(point)).collect();
    if !points.windows(2).any(|pair| pair[0].distance(pair[1]) > sizes.least_dot_spacing) {
        return None;
    }
    let last = points.last().copied()?;
    painter.stroke(mark, Node::dots(points), sizes.dot);
    Some(Painted::point(last, painter.style.labels.line_gap))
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
    Some(Painted { outline: below, label_gap: painter.style.labels.line_gap })
}
