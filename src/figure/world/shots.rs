//! The shots: their markers and trails, and what marks their ends.

use kurbo::Point;

use super::play::{Drawn, Play, from_time};
use crate::figure::canvas::{Canvas, Depth, along, around};
use crate::figure::lettering::BODY;
use crate::figure::{glyph, theme, trace, words};
use crate::scenario::Layer;
use crate::scene::{Ink, Keyframes, Node, Text};
use crate::simulate::{FiredShot, Launch, Outcome};
use crate::solver::Role;

const RING_RADIUS: f64 = 15.0;
/// The figure's seconds for a ring to spread, or a spent shot to fade.
const SETTLING: f64 = 0.25;

/// A shot of the last launch that has any. A volley's earlier shots fade, and go without labels.
pub(super) struct Leading<'a> {
    pub launch: &'a Launch,
    pub shot: &'a FiredShot,
    pub drawn: Drawn,
}

impl<'a> Play<'a> {
    pub(super) fn draw_shots(&self, canvas: &mut Canvas) -> Vec<Leading<'a>> {
        let last = self.launches.iter().rfind(|launch| !launch.shots.is_empty()).map(|launch| launch.index);
        let mut leading = Vec::new();
        for (launch, shot) in
            self.launches.iter().flat_map(|launch| launch.shots.iter().map(move |shot| (launch, shot)))
        {
            let (drawn, ink) = (
                self.follow(self.story.launch_sampler, shot.path.path(), launch.time, shot.end()),
                theme::ink(shot.role),
            );
            let (fired, spent, leads) =
                (self.when(launch, 0.0), self.when(launch, shot.end()), Some(launch.index) == last);
            let fading = |to: f64| {
                if leads {
                    1.0.into()
                } else {
                    Keyframes::through([(spent, 1.0), (self.settled(spent), to)], 0.02)
                }
            };
            let faintest = (4.0 / self.launches.len() as f64).clamp(0.08, 0.25);
            self.draw_trail(
                canvas,
                &drawn.trace,
                ink,
                if self.is_volley() { 1.5 } else { 2.5 },
                fading(faintest),
            );
            self.draw_shadow(
                canvas,
                &drawn,
                ink,
                Keyframes::steps(0.0, [(fired, 1.0), (if leads { f64::INFINITY } else { spent }, 0.0)]),
            );
            let resting = if leads || shot.outcome == Outcome::Hit { 1.0 } else { 0.0 };
            let glyph = glyph::shot(shot.role, if self.is_volley() { 4.0 } else { 5.0 });
            let marker = self.marker(glyph, shot.role.name(), drawn.trace.tracks());
            canvas.add(
                Depth::Shots,
                marker.opacity(Keyframes::steps(0.0, [(fired, 1.0), (self.settled(spent), resting)])),
            );
            canvas.occupy_around(drawn.trace.last(), 7.0);
            if self.options.shows(Layer::Impacts) {
                self.draw_end(canvas, launch, shot, leads);
            }
            if leads {
                self.draw_ground_track(canvas, &drawn, ink);
                self.draw_plane(canvas, &drawn, ink, fired);
                leading.push(Leading { launch, shot, drawn });
            }
        }
        leading
    }

    /// When what begins at `t` is over. The loop's last frame is the poster, so that is no later.
    fn settled(&self, t: f64) -> f64 {
        (t + SETTLING).min(self.clock.end() + self.options.pause)
    }

    /// In 3D, the upright surface under a shot: its firing plane, within which the problem is 2D.
    fn draw_plane(&self, canvas: &mut Canvas, drawn: &Drawn, ink: Ink, fired: f64) {
        let Some(shadow) = drawn.shadow.as_ref().filter(|_| self.options.shows(Layer::Planes)) else {
            return;
        };
        let surface = trace::between(&drawn.trace.path(), &shadow.path());
        canvas.add(Depth::Scenery, Node::path(surface).fill(ink).opacity(from_time(fired, 0.09)));
    }

    fn draw_end(&self, canvas: &mut Canvas, launch: &Launch, shot: &FiredShot, leads: bool) {
        let (ink, end) = (theme::ink(shot.role), self.stage.point(shot.path.path().position(shot.end())));
        let (spent, nearest) = (self.when(launch, shot.end()), self.when(launch, shot.approach.time));
        match shot.outcome {
            Outcome::Hit => {
                let at = self.stage.point(shot.path.path().position(shot.approach.time));
                // Two sizes, so that both show where both shots hit one spot.
                let full = if shot.role == Role::Lob { RING_RADIUS - 3.0 } else { RING_RADIUS };
                let radius = Keyframes::through([(nearest, 0.0), (self.settled(nearest), full)], 0.2);
                let opacity = if leads {
                    0.6.into()
                } else {
                    Keyframes::through([(nearest, 0.8), (self.settled(nearest + SETTLING), 0.0)], 0.02)
                };
                canvas.occupy_around(at, if leads { RING_RADIUS } else { 0.0 });
                canvas.add(Depth::Marks, Node::circle(radius).stroke(ink, 1.5).opacity(opacity).placed(at));
            }
            _ if !leads => {
                canvas.add(Depth::Marks, glyph::cross(ink, 3.0).opacity(from_time(spent, 0.8)).placed(end))
            }
            Outcome::Blocked => {
                let rest =
                    self.line(shot.path.starting(shot.end()).path(), shot.aim.flight_time - shot.end());
                canvas.occupy_line(rest.points());
                canvas.add(
                    Depth::Marks,
                    Node::path(rest.path()).dashed(ink, 1.5, glyph::DOTS).opacity(from_time(spent, 0.6)),
                );
                canvas.add(Depth::Marks, glyph::cross(ink, 7.0).opacity(from_time(spent, 1.0)).placed(end));
            }
            Outcome::Miss => {
                let (from, to) = self.nearest_points(launch, shot);
                let opacity = from_time(nearest, 1.0);
                canvas.occupy_line([from, to]);
                canvas.occupy_around(to, glyph::TARGET_RADIUS);
                canvas.add(
                    Depth::Marks,
                    Node::lines([(from, to)]).stroke(Ink::Text, 1.0).opacity(opacity.clone()),
                );
                canvas.add(Depth::Marks, Node::circle(2.5).fill(ink).opacity(opacity.clone()).placed(from));
                canvas.add(Depth::Marks, glyph::ghost().opacity(opacity).placed(to));
            }
        }
    }

    /// Where the shot and the target are at their closest.
    fn nearest_points(&self, launch: &Launch, shot: &FiredShot) -> (Point, Point) {
        let [shot, target] = [&shot.path, &launch.truth]
            .map(|motion| self.stage.point(motion.path().position(shot.approach.time)));
        (shot, target)
    }

    pub(super) fn label_shots(&self, canvas: &mut Canvas, shots: &[Leading<'_>]) {
        let setup = self.story.setup;
        for Leading { launch, shot, drawn } in shots.iter().filter(|_| self.options.shows(Layer::Impacts)) {
            let ink = theme::ink(shot.role);
            if shot.outcome == Outcome::Blocked {
                let opacity = from_time(self.when(launch, shot.end()), 1.0);
                canvas.label(Text::bold("blocked", BODY), ink, opacity, around(drawn.trace.last(), 12.0));
            } else if shot.outcome == Outcome::Miss {
                let (from, to) = self.nearest_points(launch, shot);
                let text = Text::bold(format!("miss {}", words::length(setup, shot.approach.distance)), BODY);
                let beside = along(0.5, |share| from.lerp(to, share)).take(if from.distance(to) > 18.0 {
                    18
                } else {
                    0
                });
                let spots = beside.chain(around(to, 12.0).take(8)).chain(around(from.midpoint(to), 14.0));
                canvas.label(text, ink, from_time(self.when(launch, shot.approach.time), 1.0), spots);
            }
        }
        let is_named =
            self.options.shows_if(Layer::Labels, self.options.shows(Layer::Trails) && shots.len() > 1);
        for Leading { launch, shot, drawn } in
            shots.iter().filter(|one| is_named && one.shot.role != Role::Other)
        {
            let spots = along(drawn.trace.summit(), |share| drawn.trace.part_way(share));
            canvas.label(
                Text::bold(shot.role.name(), BODY),
                theme::ink(shot.role),
                from_time(self.when(launch, 0.0), 1.0),
                spots,
            );
        }
        self.label_leads(canvas, shots);
    }
}
