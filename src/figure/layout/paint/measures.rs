//! Paints arrows, angles and pointers. Their size is chosen here, to suit the plot.

use glam::DVec3;
use kurbo::{Point, Vec2};

use super::painter::{Painted, Painter};
use crate::figure::layout::plot::Plot;
use crate::figure::layout::trace::{LINE_TOLERANCE, Trace};
use crate::figure::marks::{Angle, AngleSize, Curve, Mark, Pen, Series, Timed, Vector};
use crate::scene::Node;

/// An arc is fitted to this many steps.
const ARC_STEPS: u32 = 16;

pub(super) fn arrow(painter: &mut Painter<'_, '_>, mark: &Mark, from: DVec3, to: DVec3) -> Option<Painted> {
    Some(arrow_on_page(painter, mark, painter.point(from), painter.point(to)))
}

/// The arrows are as long as the style allows, but short enough to stay in the plot. A label goes by the last.
pub(super) fn vectors(painter: &mut Painter<'_, '_>, mark: &Mark, vectors: &[Vector]) -> Option<Painted> {
    let sizes = &painter.style.marks;
    let plot = painter.plot;
    let tail = |vector: &Vector| plot.transform.point(vector.from);
    let shaft = |vector: &Vector| plot.transform.direction(vector.vector);
    let longest = vectors.iter().map(|vector| shaft(vector).length()).fold(0.0, f64::max);
    let wanted = sizes.longest_vector.within(plot.area.size()) / longest;
    let rooms = vectors.iter().map(|vector| plot.room(tail(vector), shaft(vector)));
    let factor = rooms.filter(|&room| room > 0.0).fold(wanted, f64::min);
    let mut last = None;
    for vector in vectors {
        if shaft(vector).length() * factor > sizes.shortest_vector {
            last = Some(arrow_on_page(painter, mark, tail(vector), tail(vector) + shaft(vector) * factor));
        }
    }
    last
}

fn arrow_on_page(painter: &mut Painter<'_, '_>, mark: &Mark, from: Point, to: Point) -> Painted {
    painter.occupy_line(mark, [from, to]);
    painter.add(mark, painter.style.arrow(from, to, mark.series), 1.0);
    Painted::line(Trace::through([from, to]))
}

pub(super) fn angle(painter: &mut Painter<'_, '_>, mark: &Mark, angle: &Angle) -> Option<Painted> {
    let style = painter.style;
    let vertex = painter.point(angle.vertex);
    let radius = match angle.size {
        AngleSize::Nested(index) => {
            style.marks.angle_spacing.within(painter.plot.area.size())
                * (style.marks.first_angle_share + index as f64)
        }
        AngleSize::Reaching(point) => vertex
            .distance(painter.point(point))
            .clamp(style.marks.least_angle_radius, style.marks.greatest_angle_radius),
    };
    let arc = arc(painter.plot, angle, radius);
    if let AngleSize::Nested(_) = angle.size {
        let arms = Node::lines([(vertex, arc.first()), (vertex, arc.last())]);
        painter.add(mark, style.pen(Pen::Hairline).draw(arms, style.ink(Series::Scenery)), 1.0);
    }
    painter.occupy_line(mark, arc.points());
    painter.stroke(mark, Node::path(arc.path().clone()), style.pen(angle.pen));
    Some(Painted::line(arc))
}

/// An angle's arc, with a radius of `radius` pixels or as much of that as fits in the plot.
fn arc(plot: &Plot, angle: &Angle, radius: f64) -> Trace {
    let vertex = plot.transform.point(angle.vertex);
    let spoke = |step: u32| {
        let (sin, cos) = (angle.radians * f64::from(step) / f64::from(ARC_STEPS)).sin_cos();
        plot.transform.direction(angle.zero * cos + angle.quarter * sin) / plot.transform.pixels_per_unit()
    };
    let spokes: Vec<Vec2> = (0..=ARC_STEPS).map(spoke).collect();
    let radius = spokes.iter().map(|&spoke| plot.room(vertex, spoke)).fold(radius, f64::min);
    Trace::through(spokes.into_iter().map(|spoke| vertex + spoke * radius))
}

pub(super) fn pointer(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    along: &Curve,
    directions: &[Timed<DVec3>],
) -> Option<Painted> {
    let sizes = &painter.style.marks;
    let transform = painter.plot.transform;
    let length = sizes.pointer_length / transform.pixels_per_unit();
    let tip = |direction: &Timed<DVec3>| {
        Timed::new(direction.t, (transform.direction(direction.value) * length).to_point())
    };
    let tips = Trace::new(directions.iter().map(tip).collect(), LINE_TOLERANCE);
    let base = painter.trace(along);
    let stub = Node::line([0.0.into(), 0.0.into()], tips.keyframes()).moving(base.keyframes());
    painter.stroke(mark, stub, sizes.pointer);
    Some(Painted::point(base.last() + tips.last().to_vec2(), painter.style.labels.line_gap))
}
