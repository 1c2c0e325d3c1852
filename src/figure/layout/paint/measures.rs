//! Paints arrows, angles and pointers. Their size is chosen here, to suit the plot.

use glam::DVec3;
use kurbo::{Point, Rect, Size, Vec2};

use super::painter::{Painted, Painter};
use crate::figure::layout::plane::even_shares;
use crate::figure::layout::plot::{Edge, Plot};
use crate::figure::layout::trace::{LINE_TOLERANCE, Trace};
use crate::figure::marks::{Angle, AngleSize, Curve, Font, Mark, Pen, Pointing, Series, Timed, Vector};
use crate::figure::style::Heads;
use crate::scene::Node;

/// An arc is fitted to this many steps.
const ARC_STEPS: u32 = 16;
/// A dimension looks for what is in its way in squares of this size, at this many steps along it.
const PROBE: Size = Size::new(16.0, 16.0);
const PROBES: u32 = 8;
/// A gap lies on a path if something is drawn in a square of this size at each of these shares of it.
const LINE_PROBE: Size = Size::new(9.0, 9.0);
const MIDDLE_SHARES: [f64; 3] = [0.35, 0.5, 0.65];

/// One that is too short for its heads is a plain line, and one that would lie on a path stands beside it.
pub(super) fn gap(painter: &mut Painter<'_, '_>, mark: &Mark, from: DVec3, to: DVec3) -> Option<Painted> {
    let sizes = &painter.style.marks;
    let from = painter.point(from);
    let to = painter.point(to);
    if !painter.shows(from) && !painter.shows(to) {
        return None;
    }
    let [before, after] = sizes.gap_insets;
    let has_heads = from.distance(to) >= before + sizes.least_arrow + after;
    let is_drawn_on = |share: f64| {
        let probe = Rect::from_center_size(from.lerp(to, share), LINE_PROBE);
        painter.sheet.space.coverage(probe).occupied > 0
    };
    if has_heads && painter.shows(from) && painter.shows(to) && MIDDLE_SHARES.into_iter().all(is_drawn_on) {
        return beside(painter, mark, [from, to], sizes.gap_offset, None);
    }
    painter.occupy_line(mark, [from, to]);
    if !has_heads {
        painter.stroke(mark, Node::lines([(from, to)]), painter.style.pen(Pen::Hairline));
    } else {
        let along = (to - from).normalize();
        painter.add(
            mark,
            painter.style.arrow(from + along * before, to - along * after, Heads::Both, mark.series),
            1.0,
        );
    }
    Some(Painted::line(Trace::through([from, to])))
}

/// It is only its label if it is too short for its heads.
pub(super) fn dimension(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    from: DVec3,
    to: DVec3,
    tier: usize,
    toward: Option<DVec3>,
) -> Option<Painted> {
    let style = painter.style;
    let from = painter.point(from);
    let to = painter.point(to);
    if !painter.shows(from) || !painter.shows(to) {
        return None;
    }
    if from.distance(to) < style.marks.least_arrow {
        // A close-up may have room for the arrow, and would then have taken the label.
        let is_labelled = from != to && painter.plot.edge != Edge::Window;
        return is_labelled.then(|| Painted::line(Trace::through([from, to])));
    }
    // Between two tiers there is room for a label in either lettering.
    let pitch = style.most_pitch(Font::Body) + 2.0 * style.labels.line_gap;
    let toward = toward.map(|point| painter.point(point));
    beside(painter, mark, [from, to], style.marks.dimension_offset + pitch * tier as f64, toward)
}

/// An arrow that stands `wanted` pixels off the two points that it measures. It is on the side of `toward`, or else
/// where less is drawn.
fn beside(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    [from, to]: [Point; 2],
    wanted: f64,
    toward: Option<Point>,
) -> Option<Painted> {
    let style = painter.style;
    let normal = (to - from).normalize().turn_90();
    // On each side it goes as far out as it is wanted, or as the plot allows.
    let offsets = [normal, -normal]
        .map(|side| side * wanted.min(painter.plot.room(from, side)).min(painter.plot.room(to, side)));
    let crowding = |offset: &Vec2| {
        let probes = even_shares(PROBES).map(|share| from.lerp(to, share) + *offset);
        let covered =
            probes.map(|point| painter.sheet.space.coverage(Rect::from_center_size(point, PROBE)).occupied);
        covered.sum::<usize>() as f64 + PROBE.area() * (1.0 - offset.length() / wanted)
    };
    let is_allowed = |offset: &Vec2| toward.is_none_or(|point| offset.dot(point - from) >= 0.0);
    let offset = offsets.into_iter().filter(is_allowed).min_by(|a, b| crowding(a).total_cmp(&crowding(b)))?;

    let extensions = Node::lines([from, to].map(|end| (end, end + offset)));
    painter.add(mark, style.pen(Pen::Hairline).draw(extensions, style.ink(Series::Muted)), 1.0);
    painter.add(mark, style.arrow(from + offset, to + offset, Heads::Both, mark.series), 1.0);
    painter.occupy_line(mark, [from, from + offset, to + offset, to]);
    // Text right by a head would seem to be pointed at.
    for end in [from, to] {
        painter.occupy_around(mark, end + offset, style.labels.line_gap);
    }
    Some(Painted::line(Trace::through([from + offset, to + offset])))
}

/// The arrows are as long as the style allows, but short enough to stay in the plot. A label goes by the highest.
pub(super) fn vectors(painter: &mut Painter<'_, '_>, mark: &Mark, vectors: &[Vector]) -> Option<Painted> {
    let sizes = &painter.style.marks;
    let plot = painter.plot;
    let tail = |vector: &Vector| plot.transform.point(vector.from);
    let shaft = |vector: &Vector| plot.transform.direction(vector.vector);
    let longest = vectors.iter().map(|vector| shaft(vector).length()).fold(0.0, f64::max);
    let wanted = sizes.longest_vector.within(plot.area.size()) / longest;
    let before = |vector: &Vector| plot.transform.direction(vector.after);
    let rooms = vectors.iter().map(|vector| plot.room(tail(vector), before(vector) + shaft(vector)));
    let factor = rooms.filter(|&room| room > 0.0).fold(wanted, f64::min);
    let mut arrows = Vec::new();
    let mut parts = Vec::new();
    for vector in vectors.iter().filter(|vector| shaft(vector).length() * factor > sizes.shortest_vector) {
        let from = tail(vector) + before(vector) * factor;
        let arrow = arrow_on_page(painter, mark, from, from + shaft(vector) * factor);
        parts.extend(vector.label.clone().map(|label| (label, Painted::line(arrow.outline.clone()))));
        arrows.push(arrow);
    }
    let highest = arrows.into_iter().min_by(|a, b| a.outline.last().y.total_cmp(&b.outline.last().y))?;
    Some(Painted { parts, ..highest })
}

fn arrow_on_page(painter: &mut Painter<'_, '_>, mark: &Mark, from: Point, to: Point) -> Painted {
    painter.occupy_line(mark, [from, to]);
    painter.add(mark, painter.style.arrow(from, to, Heads::One, mark.series), 1.0);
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
        plot.transform.bearing(angle.zero * cos + angle.quarter * sin)
    };
    let spokes: Vec<Vec2> = (0..=ARC_STEPS).map(spoke).collect();
    let radius = spokes.iter().map(|&spoke| plot.room(vertex, spoke)).fold(radius, f64::min);
    Trace::through(spokes.into_iter().map(|spoke| vertex + spoke * radius))
}

pub(super) fn pointer(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    along: &Curve,
    directions: &[Timed<Pointing>],
) -> Option<Painted> {
    let sizes = &painter.style.marks;
    let transform = painter.plot.transform;
    let base = painter.trace(along);
    if !base.exists() {
        return None;
    }
    let tip = |&Timed { t, value: Pointing { direction, length } }: &Timed<Pointing>| {
        let least = transform.bearing(direction) * sizes.pointer_length;
        let to_scale = transform.direction(direction * length);
        Timed::new(t, if to_scale.length() > least.length() { to_scale } else { least }.to_point())
    };
    let tips = Trace::new(directions.iter().map(tip).collect(), LINE_TOLERANCE);
    painter.occupy_line(mark, [base.last(), base.last() + tips.last().to_vec2()]);
    let stub = Node::line([0.0.into(), 0.0.into()], tips.keyframes()).moving(base.keyframes());
    painter.stroke(mark, stub, sizes.pointer);
    Some(Painted::point(base.last() + tips.last().to_vec2(), painter.style.labels.line_gap))
}
