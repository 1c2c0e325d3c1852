//! Paints a picture in place of a mark's glyph.

use std::sync::Arc;

use glam::DVec3;
use kurbo::{Affine, Point, Rect, Vec2};

use super::painter::{Painted, Painter};
use crate::figure::layout::cells::Content;
use crate::figure::layout::plane::FAR;
use crate::figure::layout::spots::Berth;
use crate::figure::layout::trace::Trace;
use crate::figure::marks::{Depth, Heading, Mark, Pictured, Series, Shape, Timed};
use crate::picture::{Art, Gait};
use crate::scene::{self, Keyframes, Node, Posed};

/// A picture points its way to within this many degrees.
const ANGLE_TOLERANCE: f64 = 0.8;
/// The figure's seconds in which it turns round a corner, to each side of that.
const CORNERING: f64 = 0.02;
/// A direction with less than this share of it across the page leaves a picture facing as it was.
const LEAST_SIDEWAYS: f64 = 1e-6;

/// A picture's size and footing in one plot.
struct Fitted<'p> {
    pictured: &'p Pictured,
    body: &'p Arc<Art>,
    /// Pixels for each of its own units.
    scale: f64,
    /// How far down the page from its position its origin is.
    sinking: f64,
}

pub(super) fn picture(painter: &mut Painter<'_, '_>, mark: &Mark, pictured: &Pictured) -> Option<Painted> {
    let fitted = Fitted::new(painter, pictured, matches!(mark.shape, Shape::Prop(_)));
    let ghost_opacity = painter.style.marks.pictures.ghost_opacity;
    let berth = Berth { body: fitted.swept_extent(), gap: painter.style.labels.line_gap };
    match &mark.shape {
        Shape::Marker { along, name, .. } => {
            let trace = painter.trace(along);
            if name.is_some() {
                let dot = Node::circle(painter.style.marks.pictures.marker_radius).moving(trace.keyframes());
                painter.fill(mark, Node { marker: *name, ..dot }, 1.0);
            }
            painter.note_trace(mark, &trace, Content::Solid);
            let posed = fitted.posed(painter, &trace);
            fitted.add_whole(painter, mark, posed, &trace, 1.0);
            Some(Painted::with_berth(trace, berth))
        }
        Shape::Pointer { along, directions } => {
            let art = Arc::clone(pictured.picture.arm.as_ref()?);
            let directions: Vec<_> =
                directions.iter().map(|barrel| Timed::new(barrel.t, barrel.value.direction)).collect();
            let angle = angles(&on_page(painter, &directions));
            let trace = painter.trace(along);
            fitted.add(
                painter,
                mark,
                Posed { art, scale: fitted.scale, angle, facing: 1.0.into() },
                &trace,
                1.0,
            );
            None
        }
        Shape::Start { of, .. } => {
            let trace = painter.trace(of);
            if trace.points().any(|point| fitted.is_clear(trace.first(), point)) {
                let Posed { art, scale, angle, facing } = fitted.posed(painter, &trace);
                let posed = Posed { art, scale, angle: angle.at(0.0).into(), facing: facing.at(0.0).into() };
                fitted.add_whole(painter, mark, posed, &Trace::through([trace.first()]), ghost_opacity);
            }
            Some(Painted::with_berth(trace, berth))
        }
        Shape::Ghost { at, ends, .. } if fitted.is_clear(painter.point(*at), painter.point(*ends)) => {
            fitted.stand(painter, mark, *at, ghost_opacity);
            Some(Painted::with_berth(Trace::through([painter.point(*at)]), berth))
        }
        Shape::Prop(at) => {
            fitted.stand(painter, mark, *at, 1.0);
            None
        }
        _ => None,
    }
}

impl<'p> Fitted<'p> {
    fn new(painter: &Painter<'_, '_>, pictured: &'p Pictured, is_prop: bool) -> Self {
        let sizes = &painter.style.marks.pictures;
        let picture = &pictured.picture;
        let is_from_above = painter.world.is_some_and(|world| world.frame.space.viewpoint.is_top());
        let body = picture.body_seen(is_from_above);
        let usual = picture.pixels * sizes.zoom(painter.plot.area.width());
        let sized = |size: f64| (size * painter.plot.transform.pixels_per_unit()).clamp(sizes.least, FAR);
        let mut scale = picture.size.map_or(usual, sized) / Art::SIDE;
        let mut sinking = 0.0;
        if is_prop && !is_from_above {
            sinking = -body.bounds.y1 * scale;
        } else if picture.gait == Gait::Stands
            && let Some(clearance) = clearance(painter, pictured.footing)
        {
            let just_reaching = clearance / body.bounds.y1;
            if picture.size.is_none() && sizes.fitting.contains(&(just_reaching / scale)) {
                scale = just_reaching;
            } else if clearance <= body.bounds.height() * scale {
                sinking = clearance - body.bounds.y1 * scale;
            }
        }
        Self { pictured, body, scale, sinking }
    }

    /// The box that its body takes around its position, whichever way it faces.
    fn extent(&self) -> Rect {
        let bounds = self.body.bounds.scale_from_origin(self.scale);
        bounds.union(Affine::FLIP_X.transform_rect_bbox(bounds)) + Vec2::new(0.0, self.sinking)
    }

    /// The same, however it turns.
    fn swept_extent(&self) -> Rect {
        let extent = self.extent();
        if self.pictured.picture.gait != Gait::Turns {
            return extent;
        }
        let side = extent.size().max_side();
        Rect::from_center_size(Point::ZERO, (side, side))
    }

    /// Whether it can be told at one point from itself at another.
    fn is_clear(&self, one: Point, other: Point) -> bool {
        /// Two may overlap by the rest of their size, since a silhouette does not fill its box.
        const APART: f64 = 0.65;
        let size = self.extent().size() * APART;
        (one.x - other.x).abs() > size.width || (one.y - other.y).abs() > size.height
    }

    /// Its body as it goes along a trace.
    fn posed(&self, painter: &Painter<'_, '_>, trace: &Trace) -> Posed {
        let turns = self.pictured.picture.gait == Gait::Turns;
        let directions = match &self.pictured.heading {
            Heading::Toward(directions) => on_page(painter, directions),
            Heading::Along(otherwise) => {
                let own = if turns {
                    tangents(trace)
                } else {
                    strides(trace, painter.style.marks.pictures.turning_back)
                };
                if own.is_empty() { on_page(painter, &[Timed::new(0.0, *otherwise)]) } else { own }
            }
        };
        let still =
            Posed { art: Arc::clone(self.body), scale: self.scale, angle: 0.0.into(), facing: 1.0.into() };
        if turns {
            Posed { angle: angles(&directions), ..still }
        } else {
            Posed { facing: facings(&directions), ..still }
        }
    }

    fn stand(&self, painter: &mut Painter<'_, '_>, mark: &Mark, at: DVec3, opacity: f64) {
        let trace = Trace::through([painter.point(at)]);
        let posed = self.posed(painter, &trace);
        self.add_whole(painter, mark, posed, &trace, opacity);
    }

    /// Adds its body and, unless it is a weapon's that is aimed, its arm.
    fn add_whole(
        &self,
        painter: &mut Painter<'_, '_>,
        mark: &Mark,
        body: Posed,
        trace: &Trace,
        opacity: f64,
    ) {
        let arm = if self.pictured.is_aimed { None } else { self.pictured.picture.arm.clone() };
        let arm = arm.map(|art| Posed { art, ..body.clone() });
        for part in [body].into_iter().chain(arm) {
            self.add(painter, mark, part, trace, opacity);
        }
    }

    /// Adds a part that goes along a trace, and keeps labels off where that ends.
    fn add(&self, painter: &mut Painter<'_, '_>, mark: &Mark, posed: Posed, trace: &Trace, opacity: f64) {
        let down = Vec2::new(0.0, self.sinking);
        let at_rest = Affine::translate(trace.last().to_vec2() + down)
            * Affine::rotate(posed.angle.at(f64::MAX).to_radians())
            * Affine::scale_non_uniform(posed.facing.at(f64::MAX) * self.scale, self.scale);
        let area = at_rest.transform_rect_bbox(posed.art.bounds);
        let is_large = area.size().max_side() > painter.style.marks.pictures.largest_obstacle;
        let is_backdrop = is_large && mark.depth < Depth::Details;
        if is_backdrop || !mark.timing.lasts() {
            painter.sheet.space.shade(area);
        } else {
            for piece in posed.art.pieces() {
                painter.sheet.space.occupy(at_rest.transform_rect_bbox(piece));
            }
        }
        let mut node = Node::new(scene::Shape::Picture(Box::new(posed)));
        if self.sinking != 0.0 {
            node = Node::new(scene::Shape::Group(vec![node.placed(down.to_point())]));
        }
        let is_lost = self.pictured.picture.is_slender && mark.depth == Depth::Shots;
        let ink = painter.style.ink(if is_lost { Series::Foreground } else { mark.series });
        painter.add(mark, node.moving(trace.keyframes()).fill(ink), opacity);
    }
}

/// The pixels from a point down to what things stand on, if the view shows that and the point is not under it.
fn clearance(painter: &Painter<'_, '_>, point: DVec3) -> Option<f64> {
    /// What is no further than this under the ground is on it but for rounding.
    const SUNK: f64 = 0.5;
    let world = painter.world.filter(|world| !world.frame.space.viewpoint.is_top())?;
    let frame = world.frame;
    let ground = world.ground.map(|ground| ground.height_at(point.x));
    let bases = frame.floor.map(|floor| floor.height()).into_iter().chain(ground);
    let base = bases.reduce(f64::max).or(frame.is_standing.then_some(0.0))?;
    Some(painter.point(frame.space.axes.at_height(point, base)).y - painter.point(point).y)
        .filter(|&pixels| pixels > -SUNK)
}

fn on_page(painter: &Painter<'_, '_>, directions: &[Timed<DVec3>]) -> Vec<Timed<Vec2>> {
    let drawn =
        |direction: &Timed<DVec3>| Timed::new(direction.t, painter.plot.transform.direction(direction.value));
    directions.iter().map(drawn).filter(|direction| direction.value.length().is_normal()).collect()
}

/// The direction of each of a trace's steps, from just after it begins until just before it ends.
fn tangents(trace: &Trace) -> Vec<Timed<Vec2>> {
    let mut tangents = Vec::new();
    for pair in
        trace.samples().windows(2).filter(|pair| pair[0].value != pair[1].value && pair[0].t < pair[1].t)
    {
        let step = pair[1].value - pair[0].value;
        let half = (pair[1].t - pair[0].t) / 2.0;
        tangents.push(Timed::new(pair[0].t + half.min(CORNERING), step));
        if half > CORNERING {
            tangents.push(Timed::new(pair[1].t - CORNERING, step));
        }
    }
    tangents
}

/// Right or left, from each time at which a trace starts to go further than `least` that way.
fn strides(trace: &Trace, least: f64) -> Vec<Timed<Vec2>> {
    let mut strides: Vec<Timed<Vec2>> = Vec::new();
    let mut furthest = trace.samples()[0];
    for &sample in trace.samples() {
        let gone = sample.value.x - furthest.value.x;
        if strides.last().is_some_and(|stride| stride.value.x * gone >= 0.0) {
            furthest = sample;
        } else if gone.abs() > least {
            strides.push(Timed::new(furthest.t, Vec2::new(gone, 0.0)));
            furthest = sample;
        }
    }
    strides
}

/// It takes the short way round from each direction to the next.
fn angles(directions: &[Timed<Vec2>]) -> Keyframes {
    let mut angles: Vec<(f64, f64)> = Vec::new();
    for direction in directions {
        let angle = direction.value.angle().to_degrees();
        let turns = angles.last().map_or(0.0, |(_, last)| ((last - angle) / 360.0).round());
        angles.push((direction.t, angle + 360.0 * turns));
    }
    Keyframes::fit(&angles, ANGLE_TOLERANCE)
}

fn facings(directions: &[Timed<Vec2>]) -> Keyframes {
    let sideways = directions
        .iter()
        .filter(|direction| direction.value.x.abs() > LEAST_SIDEWAYS * direction.value.length());
    let facings: Vec<(f64, f64)> =
        sideways.map(|direction| (direction.t, direction.value.x.signum())).collect();
    Keyframes::steps(facings.first().map_or(1.0, |(_, facing)| *facing), facings)
}
