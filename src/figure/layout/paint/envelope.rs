//! Paints the regions that may run out of the frame: a shaded area, and its dashed edge.

use std::f64::consts::TAU;

use kurbo::{BezPath, Point, Vec2};

use super::painter::{Painted, Painter};
use super::regions::sphere;
use crate::figure::layout::plot::Plot;
use crate::figure::layout::trace::{FAR, LINE_TOLERANCE, ONE_PIXEL, Trace};
use crate::figure::marks::{Depth, Envelope, Mark, Ray, Series, Wavefront};
use crate::scene::{Keyframes, Node};

/// This many rays make a whole turn.
const RAYS: u32 = 96;
/// A ray that is seen end on never leaves the plot, so it ends after the length of this many pixels.
const LONGEST_RAY: f64 = 1e4;
/// A ray that falls more slowly than this never meets the ground.
const LEVEL: f64 = 1e-9;
/// A wavefront's label goes along an arc of this many steps to each side of the forward direction.
const LABEL_STEPS: i32 = 8;
const LABEL_STEP_RADIANS: f64 = 0.1;

/// Where a ray ends on the page.
struct RayEnd {
    point: Point,
    /// Whether the region ends there, and not merely the plot.
    is_edge: bool,
}

/// A label goes by the longest stretch of its edge.
pub(super) fn envelope(painter: &mut Painter<'_, '_>, mark: &Mark, envelope: &Envelope) -> Option<Painted> {
    let sizes = &painter.style.marks;
    let rays = rays(painter, envelope)?;
    let distances = match (envelope.edges)(&rays) {
        Ok(distances) => distances,
        Err(warning) => {
            painter.sheet.warnings.push(warning);
            return None;
        }
    };
    let end = |(ray, distance): (&Ray, Option<f64>)| RayEnd {
        point: painter.point(envelope.centre + ray.direction * distance.unwrap_or(ray.limit)),
        is_edge: distance.is_some(),
    };
    let ends: Vec<RayEnd> = rays.iter().zip(distances).map(end).collect();
    let through = |ends: &[RayEnd]| Trace::through(ends.iter().map(|end| end.point));

    if ends.iter().any(|end| end.point.distance(ends[0].point) > ONE_PIXEL) {
        let area = Node::path(through(&ends).path().clone()).fill(painter.style.ink(Series::Scenery));
        painter.add_at(Depth::Scenery, area.opacity(mark.timing.opacity(sizes.envelope_opacity)));
    }
    let edges: Vec<Trace> =
        ends.split(|end| !end.is_edge).filter(|edge| edge.len() > 1).map(through).collect();
    for edge in &edges {
        painter.occupy_line(mark, edge.points());
    }
    let outline: BezPath = edges.iter().flat_map(Trace::path).collect();
    let longest = edges.into_iter().max_by_key(|edge| edge.points().len())?;
    painter.stroke(mark, Node::path(outline), sizes.envelope_edge);
    Some(Painted::line(longest))
}

/// Rays from the centre to the edge of the plot, the floor or the ground. `None` if the centre is not in the plot.
fn rays(painter: &Painter<'_, '_>, envelope: &Envelope) -> Option<Vec<Ray>> {
    let plot = painter.plot;
    let frame = painter.world?.frame;
    let centre = painter.point(envelope.centre);
    if !plot.area.inflate(ONE_PIXEL, ONE_PIXEL).contains(centre) {
        return None;
    }
    // In 3D only the forward half is drawn, like a firing plane.
    let count = if frame.floor.is_some() { RAYS / 2 } else { RAYS };
    let mut angles: Vec<f64> = (0..=count).map(|ray| TAU * f64::from(ray) / f64::from(RAYS)).collect();
    if frame.floor.is_none() {
        angles.extend(corner_angles(plot, envelope, centre).into_iter().filter(|angle| angle.is_finite()));
        angles.sort_by(f64::total_cmp);
    }
    let axes = frame.space.axes;
    let bottom = frame.floor.map(|floor| floor.height()).or(envelope.ground);
    let ray = |angle: f64| {
        let direction = envelope.zero * angle.cos() + envelope.quarter * angle.sin();
        let mut limit = plot.room(centre, plot.transform.direction(direction));
        if let Some(bottom) = bottom
            && axes.height(direction) < -LEVEL
        {
            // A weapon that has moved under the ground reaches nothing below it.
            limit = limit.min(((bottom - axes.height(envelope.centre)) / axes.height(direction)).max(0.0));
        }
        Ray { direction, limit: limit.min(LONGEST_RAY / plot.transform.pixels_per_unit()) }
    };
    Some(angles.into_iter().map(ray).collect())
}

/// Rays through the plot's corners keep the shading from cutting them off.
fn corner_angles(plot: &Plot, envelope: &Envelope, centre: Point) -> [f64; 4] {
    let area = plot.area;
    let zero = plot.transform.direction(envelope.zero);
    let quarter = plot.transform.direction(envelope.quarter);
    // Under a stretch the two differ in length, so a corner is measured in multiples of each.
    let zero = zero / zero.length_squared();
    let quarter = quarter / quarter.length_squared();
    [(area.x0, area.y0), (area.x1, area.y0), (area.x1, area.y1), (area.x0, area.y1)].map(|corner| {
        let toward = Point::from(corner) - centre;
        toward.dot(quarter).atan2(toward.dot(zero)).rem_euclid(TAU)
    })
}

/// It is always clipped to the plot. A label goes by its forward part, as that is in the last frame.
pub(super) fn wavefront(painter: &mut Painter<'_, '_>, mark: &Mark, front: &Wavefront) -> Option<Painted> {
    let style = painter.style;
    let transform = painter.plot.transform;
    let bearing = transform.direction(painter.world?.frame.space.forward).angle();
    let from = painter.point(front.from.value);
    let to = painter.point(front.to.value);
    let radii = transform.unit_radii();
    let radius = |scale: f64| (front.radius * scale).min(FAR);
    let steadily =
        |from: f64, to: f64| Keyframes::through([(front.from.t, from), (front.to.t, to)], LINE_TOLERANCE);
    let circle = sphere(radii, |scale| steadily(0.0, radius(scale)))
        .moving([steadily(from.x, to.x), steadily(from.y, to.y)]);
    let circle = Node { clip: Some(painter.plot.area), ..circle };
    painter.add(mark, circle.clone().fill(style.ink(Series::Scenery)), style.marks.envelope_opacity);
    painter.stroke(mark, circle, style.marks.envelope_edge);

    let on_edge = |step: i32| {
        let spoke = Vec2::from_angle(bearing + LABEL_STEP_RADIANS * f64::from(step));
        to + (spoke.x * radius(radii.x), spoke.y * radius(radii.y))
    };
    let arc = Trace::through((-LABEL_STEPS..=LABEL_STEPS).map(on_edge));
    painter.occupy_line(mark, arc.points());
    Some(Painted::line(arc))
}
