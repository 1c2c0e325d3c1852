//! Paints the regions that may run out of the frame: a shaded area, and its dashed edge.

use kurbo::{BezPath, Vec2};

use super::dead_zones::{DeadZone, dead_zones};
use super::painter::{Painted, Painter};
use super::regions::sphere;
use super::spokes::{Spoke, spokes};
use crate::figure::layout::plane::FAR;
use crate::figure::layout::trace::{LINE_TOLERANCE, ONE_PIXEL, Trace};
use crate::figure::marks::{Depth, Envelope, Mark, Series, Wavefront};
use crate::scene::{Keyframes, Node};

/// A wavefront's label goes along an arc of this many steps to each side of the forward direction.
const LABEL_STEPS: i32 = 8;
const LABEL_STEP_RADIANS: f64 = 0.1;

/// A label goes by the longest stretch of its edge that is in sight.
#[inline(never)]
pub(super) fn envelope(painter: &mut Painter<'_, '_>, mark: &Mark, envelope: &Envelope) -> Option<Painted> {
    let sizes = &painter.style.marks;
    let spokes = match spokes(painter, painter.world?, envelope) {
        Ok(spokes) => spokes,
        Err(warning) => {
            painter.sheet.warnings.push(warning);
            return None;
        }
    };
    let far_edge = |spokes: &[Spoke]| Trace::through(spokes.iter().filter_map(|spoke| spoke.farthest));

    let dead_zones = dead_zones(&spokes);
    if spokes.iter().any(|spoke| spoke.end.distance(spokes[0].end) > ONE_PIXEL) {
        let whole = Trace::through(spokes.iter().map(|spoke| spoke.end));
        let area = Node::path(whole.path().clone()).fill(painter.style.ink(Series::Scenery));
        painter.add_at(Depth::Scenery, area.opacity(mark.timing.opacity(sizes.envelope_opacity)));
    }
    if !dead_zones.is_empty() {
        let area = Node::path(dead_zones.iter().flat_map(DeadZone::outline).collect())
            .fill(painter.style.ink(Series::Miss));
        painter.add_at(Depth::Scenery, area.opacity(mark.timing.opacity(sizes.dead_zone_opacity)));
    }
    let stretches =
        |is_break: fn(&Spoke) -> bool| spokes.split(is_break).filter(|edge| edge.len() > 1).map(far_edge);
    let outline: BezPath = stretches(|spoke| !spoke.is_edge).flat_map(|edge| edge.path().clone()).collect();
    let edges: Vec<Trace> = stretches(|spoke| !spoke.is_edge || spoke.is_buried).collect();
    for edge in &edges {
        painter.occupy_line(mark, edge.points());
    }

    let longest = edges.into_iter().max_by_key(|edge| edge.points().len());
    if longest.is_some() {
        painter.stroke(mark, Node::path(outline), sizes.envelope_edge);
    }
    let middle = dead_zones.iter().find_map(DeadZone::middle).map(|middle| Painted::point(middle, 0.0));
    let parts = Vec::from_iter(envelope.dead_zone_label.clone().zip(middle));
    Some(Painted { parts, ..Painted::line(longest.unwrap_or_else(|| Trace::through([]))) })
}

/// It is always clipped to the plot. A label goes by its forward part, as that is in the last frame.
pub(super) fn wavefront(painter: &mut Painter<'_, '_>, mark: &Mark, front: &Wavefront) -> Option<Painted> {
    let style = painter.style;
    let transform = painter.plot.transform;
    let bearing = transform.direction(painter.world?.frame.space.forward).angle();
    let from = painter.point(front.from.value);
    let to = painter.point(front.to.value);
    let radii = transform.unit_radii();
    let scaled = |radius: f64, scale: f64| (radius * scale).min(FAR);
    let radius = |scale: f64| scaled(front.radii[1], scale);
    let steadily =
        |from: f64, to: f64| Keyframes::through([(front.from.t, from), (front.to.t, to)], LINE_TOLERANCE);
    let circle = sphere(radii, |scale| steadily(scaled(front.radii[0], scale), radius(scale)))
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
