//! Asks an envelope how far it goes along rays from its centre, and puts the answers on the page.

use std::f64::consts::TAU;

use kurbo::{Line, ParamCurveNearest, Point};

use super::painter::{Painter, WorldSetting};
use crate::figure::layout::plane::corners_of;
use crate::figure::layout::plot::Plot;
use crate::figure::layout::trace::ONE_PIXEL;
use crate::figure::marks::{Cut, Envelope, Ray};
use crate::figure::warning::Warning;
use crate::geometry::Interval;
use crate::ground::Ground;
use crate::order::Order;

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
    pub end: Point,
    /// The stretches that are a dead zone, the nearest first.
    pub dead: Vec<Stretch>,
    /// The farthest point that is allowed, if any is.
    pub farthest: Option<Point>,
    /// Whether what is allowed has an end of its own, and not merely that of the plot.
    pub is_edge: bool,
    /// Whether that end is under a hill.
    pub is_buried: bool,
}

/// A part of a ray.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// Of the way from the centre to the ray's end.
    pub shares: Interval,
    /// From its inner end to its outer.
    pub line: Line,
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
    let cut = (envelope.cutter)();
    let spokes_at = |angles: Vec<f64>| -> Option<Vec<Spoke>> {
        let spoke = |angle: f64| {
            let ray = ray(plot, world, envelope, angle);
            Some(Spoke::new(plot, world, envelope, angle, ray, cut(ray)?))
        };
        angles.into_iter().map(spoke).collect()
    };
    angles.sort_unstable_by(f64::total_cmp);
    let mut spokes = spokes_at(angles).ok_or(Warning::ReachLeftOut)?;
    for _ in 0..MOST_HALVINGS {
        let bends = spokes.windows(3).filter(|three| is_bend(three));
        let mut between: Vec<f64> =
            bends.flat_map(|three| [0, 2].map(|side| three[1].angle.midpoint(three[side].angle))).collect();
        between.dedup();
        // A coarser outline is better than none.
        let Some(finer) = spokes_at(between) else { break };
        spokes.extend(finer);
        spokes.order_by_number(|spoke| spoke.angle);
    }
    Ok(spokes)
}

/// Whether a dead zone's outline is not straight across three neighbours.
fn is_bend(three: &[Spoke]) -> bool {
    let [before, middle, after] = [0, 1, 2].map(|index| &three[index].dead);
    if before.len() != middle.len() || middle.len() != after.len() {
        return true;
    }
    let bends = |before, middle, after| Line::new(before, after).nearest(middle, 0.0).distance_sq > ONE_PIXEL;
    before.iter().zip(middle).zip(after).any(|((before, middle), after)| {
        bends(before.line.p0, middle.line.p0, after.line.p0)
            || bends(before.line.p1, middle.line.p1, after.line.p1)
    })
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
        let span = ray.direction * cut.edge.unwrap_or(ray.limit);
        let at = |share: f64| envelope.centre + span * share;
        let on_page = |share: f64| plot.transform.point(at(share));
        let stretch = |&shares: &Interval| Stretch {
            shares,
            line: Line::new(on_page(shares.low), on_page(shares.high)),
        };
        let far = match cut.dead.last() {
            Some(last) if last.high == 1.0 => last.low,
            _ => 1.0,
        };
        let hill = envelope.ground.as_ref().filter(|ground| ground.as_level().is_none());
        Self {
            angle,
            end: on_page(1.0),
            dead: cut.dead.iter().map(stretch).collect(),
            farthest: (far > 0.0).then(|| on_page(far)),
            is_edge: far > 0.0 && (cut.edge.is_some() || far < 1.0),
            is_buried: hill
                .is_some_and(|hill| world.frame.space.axes.height(at(far)) < hill.height_at(at(far).x)),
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
    let zero = plot.transform.direction(envelope.zero);
    let quarter = plot.transform.direction(envelope.quarter);
    // Under a stretch the two differ in length, so a corner is measured in multiples of each.
    let zero = zero / zero.length_squared();
    let quarter = quarter / quarter.length_squared();
    corners_of(plot.area).map(|corner| {
        let toward = corner - centre;
        toward.dot(quarter).atan2(toward.dot(zero)).rem_euclid(TAU)
    })
}
