//! Asks an envelope how far it goes along rays from its centre, and puts the answers on the page.

use std::f64::consts::TAU;

use kurbo::{Line, ParamCurveNearest, Point};

use super::painter::{Painter, WorldSetting};
use crate::figure::layout::plot::Plot;
use crate::figure::layout::trace::ONE_PIXEL;
use crate::figure::marks::{Cut, Envelope, Ray};
use crate::figure::warning::Warning;
use crate::ground::Ground;

/// This many rays make a whole turn.
const RAYS: u32 = 96;
/// A dead zone has corners, so where its outline bends the step between rays is halved, at most this often.
const MOST_HALVINGS: usize = 4;
/// A ray that is seen end on never leaves the plot, so it ends after the length of this many pixels.
const LONGEST_RAY: f64 = 1e4;
/// A ray that falls more slowly than this never meets the ground.
const LEVEL: f64 = 1e-9;

/// One ray on the page.
pub(super) struct Spoke {
    angle: f64,
    /// Where what is allowed begins and ends, if anything is.
    pub allowed: Option<[Point; 2]>,
    pub end: Point,
    /// Whether what is allowed has an end of its own, and not merely that of the plot.
    pub is_edge: bool,
    /// Whether that end is under a hill.
    pub is_buried: bool,
    is_limited: bool,
}

/// In order of angle. There are none if the centre is not in the plot.
pub(super) fn spokes(
    painter: &Painter<'_, '_>,
    world: WorldSetting<'_>,
    envelope: &Envelope,
) -> Result<Vec<Spoke>, Warning> {
    let plot = painter.plot;
    let centre = painter.point(envelope.centre);
    if !plot.area.inflate(ONE_PIXEL, ONE_PIXEL).contains(centre) {
        return Ok(Vec::new());
    }
    // In 3D only the forward half is drawn, like a firing plane.
    let is_3d = world.frame.floor.is_some();
    let count = if is_3d { RAYS / 2 } else { RAYS };
    let mut angles: Vec<f64> = (0..=count).map(|ray| TAU * f64::from(ray) / f64::from(RAYS)).collect();
    if !is_3d {
        angles.extend(corner_angles(plot, envelope, centre).into_iter().filter(|angle| angle.is_finite()));
    }
    let mut spokes = Vec::new();
    for _ in 0..=MOST_HALVINGS {
        let rays: Vec<Ray> = angles.iter().map(|&angle| ray(plot, world, envelope, angle)).collect();
        let cuts = (envelope.edges)(&rays)?;
        let found = angles.iter().zip(rays).zip(cuts);
        spokes.extend(found.map(|((&angle, ray), cut)| Spoke::new(plot, world, envelope, angle, ray, cut)));
        spokes.sort_by(|a, b| a.angle.total_cmp(&b.angle));
        let bends = spokes.windows(3).filter(|three| is_bend(three));
        angles =
            bends.flat_map(|three| [0, 2].map(|side| three[1].angle.midpoint(three[side].angle))).collect();
        angles.dedup();
    }
    Ok(spokes)
}

/// Whether a dead zone's outline is not straight across three neighbours.
fn is_bend(three: &[Spoke]) -> bool {
    if !three.iter().any(|spoke| spoke.is_limited) {
        return false;
    }
    match [0, 1, 2].map(|index| three[index].allowed) {
        [Some(before), Some(middle), Some(after)] => (0..2)
            .any(|end| Line::new(before[end], after[end]).nearest(middle[end], 0.0).distance_sq > ONE_PIXEL),
        [None, None, None] => false,
        _ => true,
    }
}

impl Spoke {
    fn new(
        plot: &Plot,
        world: WorldSetting<'_>,
        envelope: &Envelope,
        angle: f64,
        ray: Ray,
        cut: Cut,
    ) -> Self {
        let at = |distance: f64| envelope.centre + ray.direction * distance;
        let end = cut.edge.unwrap_or(ray.limit);
        let far = cut.allowed.map_or(0.0, |allowed| allowed.high);
        let hill = envelope.ground.as_ref().filter(|ground| ground.as_level().is_none());
        Self {
            angle,
            allowed: cut
                .allowed
                .map(|allowed| [allowed.low, allowed.high].map(|end| plot.transform.point(at(end)))),
            end: plot.transform.point(at(end)),
            is_edge: cut.allowed.is_some() && (cut.edge.is_some() || far < end),
            is_buried: hill
                .is_some_and(|hill| world.frame.space.axes.height(at(far)) < hill.height_at(at(far).x)),
            is_limited: cut.allowed.is_none_or(|allowed| allowed.length() < end),
        }
    }
}

/// The ray from the centre to the edge of the plot, the floor or the ground.
fn ray(plot: &Plot, world: WorldSetting<'_>, envelope: &Envelope, angle: f64) -> Ray {
    let axes = world.frame.space.axes;
    let direction = envelope.zero * angle.cos() + envelope.quarter * angle.sin();
    let mut limit = plot.room(plot.transform.point(envelope.centre), plot.transform.direction(direction));
    if let Some(bottom) =
        world.frame.floor.map(|floor| floor.height()).or(envelope.ground.as_ref().map(Ground::lowest))
        && axes.height(direction) < -LEVEL
    {
        // A weapon that has moved under the ground reaches nothing below it.
        limit = limit.min(((bottom - axes.height(envelope.centre)) / axes.height(direction)).max(0.0));
    }
    Ray { direction, limit: limit.min(LONGEST_RAY / plot.transform.pixels_per_unit()) }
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
