//! The envelope of the weapon's reach. It is found by asking the solver, so it holds for every flight.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec3;
use kurbo::{BezPath, Point};

use super::play::Play;
use crate::figure::canvas::{Canvas, Depth, along};
use crate::figure::lettering::SMALL;
use crate::figure::story::Story;
use crate::figure::trace::Trace;
use crate::scenario::{FigureOptions, Layer, View};
use crate::scene::{Ink, Keyframes, Node, Text};
use crate::simulate::{Launch, solver};
use crate::solver::{Role, Solver};

const RAYS: u32 = 96;

/// By default, only when it explains why there is no shot.
pub(super) fn is_shown(options: &FigureOptions, story: &Story<'_>) -> bool {
    story.setup.weapon.speed().is_some() && options.shows_if(Layer::Reach, story.results.shots.is_empty())
}

/// With neither gravity nor drag a shot goes on for ever, and the reach is a sphere that grows.
fn is_endless(story: &Story<'_>) -> bool {
    let flight = &story.setup.weapon.flight;
    !flight.has_gravity() && !flight.feels_air()
}

/// How far from `centre` along `direction` shots can go, if that is less than `limit`.
fn edge(solver: &Solver<'_>, centre: DVec3, direction: DVec3, limit: f64) -> Option<f64> {
    let reaches = |distance: f64| solver.aim_at(centre + direction * distance, Role::Optimal).is_some();
    let (mut near, mut far) = (0.0, Some(limit).filter(|&limit| limit > 0.0 && !reaches(limit))?);
    while far - near > 5e-4 * far && far > 1e-6 * limit {
        let middle = near.midpoint(far);
        if reaches(middle) { near = middle } else { far = middle }
    }
    Some(near)
}

/// Points of the envelope, from level to straight up, that a frame should hold.
pub(super) fn landmarks(story: &Story<'_>, launch: &Launch, line_of_fire: DVec3) -> Vec<DVec3> {
    let (solver, up) = (solver(story.setup, launch.time, &launch.prediction), story.setup.world.axes.up());
    // A reach far beyond the scene would shrink the scene to nothing.
    let limit = 4.0 * launch.origin.distance(launch.truth.path().position(0.0));
    let landmark = |step: u32| {
        let (sin, cos) = (FRAC_PI_2 * f64::from(step) / 6.0).sin_cos();
        let direction = line_of_fire * cos + up * sin;
        edge(&solver, launch.origin, direction, limit).map(|distance| launch.origin + direction * distance)
    };
    (0..=6).filter(|_| !is_endless(story)).filter_map(landmark).take_while(|_| !solver.gave_up()).collect()
}

impl Play<'_> {
    /// Gives the longest stretch of its edge, for the label.
    pub(super) fn draw_reach(&self, canvas: &mut Canvas) -> Option<Trace> {
        if !is_shown(self.options, self.story) {
            return None;
        }
        if is_endless(self.story) {
            return self.draw_wavefront(canvas);
        }
        // One solver for all the rays, so that they share one bound on work.
        let solver = solver(self.story.setup, self.launches[0].time, &self.launches[0].prediction);
        let rays = self.rays(&solver);
        if solver.gave_up() {
            canvas.warn("the weapon's reach is left out: finding it reached the limit on work");
            return None;
        }
        if rays.iter().any(|(point, _)| point.distance(rays[0].0) > 1.0) {
            let corners = Trace::through(rays.iter().map(|(point, _)| *point));
            canvas.add(Depth::Scenery, Node::path(corners.path()).fill(Ink::Axis).opacity(0.1));
        }
        let stretches = rays.split(|(_, is_edge)| !is_edge).filter(|stretch| stretch.len() > 1);
        let edges: Vec<Trace> =
            stretches.map(|stretch| Trace::through(stretch.iter().map(|(point, _)| *point))).collect();
        edges.iter().for_each(|edge| canvas.occupy_line(edge.points()));
        let outline: BezPath = edges.iter().flat_map(Trace::path).collect();
        if !edges.is_empty() {
            canvas.add(Depth::Guides, Node::path(outline).dashed(Ink::Muted, 1.25, [3.0, 5.0]));
        }
        edges.into_iter().max_by_key(|edge| edge.points().count())
    }

    /// The reach along rays from the weapon, each with whether it ended there or at the frame. From
    /// above it is cut at the target's height, and otherwise by the plane of fire.
    fn rays(&self, solver: &Solver<'_>) -> Vec<(Point, bool)> {
        let (stage, launch, up) = (self.stage, &self.launches[0], self.stage.axes.up());
        let (centre, first, second) = match stage.view {
            View::Top => (
                launch.origin + up * (launch.truth.path().position(0.0) - launch.origin).dot(up),
                -stage.line_of_fire,
                up.cross(stage.line_of_fire),
            ),
            _ => (launch.origin, -up, stage.line_of_fire),
        };
        let ground = self.story.setup.world.ground.map(|ground| up * ground);
        let floor =
            stage.floor.map(|floor| floor.under(centre)).or(ground).filter(|_| stage.view != View::Top);
        let from = stage.point(centre);
        if !stage.plot.area.contains(from) {
            return Vec::new();
        }
        // Rays through the plot's corners keep the shading from cutting them off.
        let area = stage.plot.area;
        let corners =
            [(area.x0, area.y0), (area.x1, area.y0), (area.x1, area.y1), (area.x0, area.y1)].map(|corner| {
                let toward = Point::from(corner) - from;
                toward.dot(stage.direction(second)).atan2(toward.dot(stage.direction(first))).rem_euclid(TAU)
            });
        let even = (0..=if stage.floor.is_some() { RAYS / 2 } else { RAYS })
            .map(|ray| TAU * f64::from(ray) / f64::from(RAYS));
        let mut angles: Vec<f64> =
            even.chain(corners.into_iter().filter(|_| stage.floor.is_none())).collect();
        angles.sort_by(f64::total_cmp);
        let ray = |angle: f64| {
            let direction = first * angle.cos() + second * angle.sin();
            let to_floor = floor
                .filter(|_| direction.dot(up) < -1e-9)
                .map(|floor| (floor - centre).dot(up) / direction.dot(up));
            let limit = stage
                .room(from, stage.direction(direction))
                .min(to_floor.unwrap_or(f64::INFINITY))
                .min(1e4 / stage.scale);
            let distance = edge(solver, centre, direction, limit);
            (stage.point(centre + direction * distance.unwrap_or(limit)), distance.is_some())
        };
        angles.into_iter().map(ray).collect()
    }

    fn draw_wavefront(&self, canvas: &mut Canvas) -> Option<Trace> {
        let (launch, weapon) = (&self.launches[0], &self.story.setup.weapon);
        let (fired, flown) = (self.when(launch, 0.0), self.story.start + self.clock.span - launch.time);
        let (from, to) =
            (self.stage.point(launch.origin), self.stage.point(launch.origin + weapon.velocity * flown));
        let radius = (weapon.speed()? * flown * self.stage.scale).min(1e7);
        let track = |from: f64, to: f64| Keyframes::through([(fired, from), (self.clock.end(), to)], 0.2);
        let front = Node::circle(track(0.0, radius)).moving([track(from.x, to.x), track(from.y, to.y)]);
        let clip = canvas.clip.replace(self.stage.plot.area);
        canvas.add(Depth::Guides, front.clone().fill(Ink::Axis).opacity(0.1));
        canvas.add(Depth::Guides, front.dashed(Ink::Muted, 1.25, [3.0, 5.0]));
        canvas.clip = clip;
        let bearing = self.stage.direction(self.stage.line_of_fire).angle();
        let arc = Trace::through(
            (-8..=8).map(|step| to + kurbo::Vec2::from_angle(bearing + 0.1 * f64::from(step)) * radius),
        );
        canvas.occupy_line(arc.points());
        Some(arc)
    }

    pub(super) fn label_reach(&self, canvas: &mut Canvas, edge: Option<Trace>) {
        if let Some(edge) = edge.filter(|_| self.options.shows(Layer::Labels)) {
            let since = if is_endless(self.story) { self.clock.end() } else { 0.0 };
            canvas.label(
                Text::plain("reach", SMALL),
                Ink::Muted,
                super::from_time(since, 1.0),
                along(0.45, |share| edge.part_way(share)),
            );
        }
    }
}
