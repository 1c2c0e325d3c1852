//! Layers that are off unless asked for: launch angles, velocity arrows and dots at equal times.

use glam::DVec3;
use kurbo::{Point, Vec2};

use super::play::{Play, from_time};
use super::shots::Leading;
use crate::figure::canvas::{Canvas, Depth, along, around};
use crate::figure::chart::round_up;
use crate::figure::lettering::SMALL;
use crate::figure::story::{Story, longest_span};
use crate::figure::theme::{self, TARGET};
use crate::figure::trace::Trace;
use crate::figure::{Context, glyph, page::Entry};
use crate::motion::{Path, State};
use crate::scenario::{Layer, View};
use crate::scene::{Ink, Node, Text};
use crate::text::{degrees, trimmed};

/// The seconds between dots: about 15 to 30 along the longest flight.
fn dot_interval(stories: &[Story<'_>]) -> f64 {
    round_up(longest_span(stories).max(f64::MIN_POSITIVE) / 32.0)
}

pub(super) fn legend(context: Context<'_>) -> impl Iterator<Item = Entry> {
    let dots = glyph::dots([-4.0, 1.0, 6.0].map(|x| Point::new(x, 0.0)), Ink::Muted, 3.0);
    let entries = [
        (
            Layer::Dots,
            Entry::new(dots, "Dots", &format!("every {} s", trimmed(dot_interval(context.stories)))),
        ),
        (
            Layer::Velocity,
            Entry::new(glyph::arrow(Point::new(-6.0, 0.0), Point::new(7.0, 0.0), Ink::Text), "Velocity", ""),
        ),
    ];
    entries.into_iter().filter(move |(layer, _)| context.options.shows(*layer)).map(|(_, entry)| entry)
}

impl Play<'_> {
    pub(super) fn draw_teaching(&self, canvas: &mut Canvas, shots: &[Leading<'_>]) {
        let launch = shots.first().map_or(&self.launches[0], |one| one.launch);
        let flights =
            shots.iter().map(|one| (one.shot.path.path(), one.shot.end(), theme::ink(one.shot.role)));
        let paths: Vec<(&dyn Path, f64, Ink)> =
            flights.chain([(launch.truth.path(), self.story.span(launch), TARGET)]).collect();
        let fired = self.when(launch, 0.0);
        if self.options.shows(Layer::Dots) {
            let interval = dot_interval(self.stories);
            for &(path, end, ink) in &paths {
                let times = (0..=64).map(|step| f64::from(step) * interval).take_while(|&t| t <= end);
                let points: Vec<Point> = times.map(|t| self.stage.point(path.position(t))).collect();
                // Dots that all run together would only thicken the line.
                if points.windows(2).any(|pair| pair[0].distance(pair[1]) > 8.0) {
                    canvas.add(Depth::Guides, glyph::dots(points, ink, 5.5).opacity(from_time(fired, 1.0)));
                }
            }
        }
        if self.options.shows(Layer::Velocity) {
            self.draw_velocities(canvas, &paths, fired);
        }
        if self.options.shows(Layer::Angles) {
            // Each arc's label has room before the next arc.
            let spacing = (0.18 * self.stage.plot.area.size().min_side()).min(56.0);
            for (rank, one) in shots.iter().take(3).enumerate() {
                self.draw_angle(canvas, one, spacing * (0.85 + rank as f64), fired);
            }
        }
    }

    /// Arrows at the start of each path and twice along it, all on one scale.
    fn draw_velocities(&self, canvas: &mut Canvas, paths: &[(&dyn Path, f64, Ink)], fired: f64) {
        let states =
            paths.iter().flat_map(|&(path, end, _)| [0.0, 0.3, 0.7].map(|share| path.state(share * end)));
        let on_page = |state: State| (self.stage.point(state.position), self.stage.direction(state.velocity));
        let arrows: Vec<(Point, Vec2)> = states.filter(State::is_finite).map(on_page).collect();
        let longest = arrows.iter().map(|(_, velocity)| velocity.length()).fold(0.0, f64::max);
        let wanted = (0.25 * self.stage.plot.area.size().min_side()).min(80.0) / longest;
        let fitting =
            arrows.iter().map(|&(from, velocity)| self.stage.room(from, velocity)).filter(|&room| room > 0.0);
        let seconds = fitting.fold(wanted, f64::min);
        for (from, velocity) in arrows.into_iter().filter(|(_, velocity)| velocity.length() * seconds > 3.0) {
            // Over the trails and in another ink, since each lies along one.
            let arrow = glyph::arrow(from, from + velocity * seconds, Ink::Text);
            canvas.occupy_line([from, from + velocity * seconds]);
            canvas.add(Depth::Marks, arrow.opacity(from_time(fired, 1.0)));
        }
    }

    /// The pitch above level or, from above, the yaw from +x.
    fn draw_angle(
        &self,
        canvas: &mut Canvas,
        Leading { launch, shot, .. }: &Leading<'_>,
        radius: f64,
        fired: f64,
    ) {
        let (axes, ink) = (self.stage.axes, theme::ink(shot.role));
        let (zero, quarter, angle) = match self.stage.view {
            View::Top => (DVec3::X, axes.across(), shot.aim.yaw_deg()),
            _ => (
                axes.level(shot.aim.barrel).try_normalize().unwrap_or(DVec3::X),
                axes.up(),
                shot.aim.pitch_deg(),
            ),
        };
        let arc = self.arc(launch.origin, [zero, quarter], angle.to_radians(), radius);
        let arms = [arc.part_way(0.0), arc.last()].map(|end| (self.stage.point(launch.origin), end));
        canvas.occupy_line(arc.points());
        canvas.add(Depth::Guides, Node::lines(arms).stroke(Ink::Axis, 1.0).opacity(from_time(fired, 1.0)));
        canvas.add(Depth::Guides, Node::path(arc.path()).stroke(ink, 1.5).opacity(from_time(fired, 1.0)));
        let spots = along(0.5, |share| arc.part_way(share)).chain(around(arc.part_way(0.5), 8.0));
        canvas.label(
            Text::bold(degrees(angle, 1).replace('-', "−"), SMALL),
            ink,
            from_time(fired, 1.0),
            spots,
        );
    }

    /// From the first of two perpendicular directions toward the second, at up to `radius` pixels.
    pub fn arc(&self, centre: DVec3, [zero, quarter]: [DVec3; 2], angle: f64, radius: f64) -> Trace {
        let from = self.stage.point(centre);
        let spokes = (0..=16).map(|step| (angle * f64::from(step) / 16.0).sin_cos());
        let spokes: Vec<Vec2> = spokes
            .map(|(sin, cos)| self.stage.direction(zero * cos + quarter * sin) / self.stage.scale)
            .collect();
        let radius = spokes.iter().map(|&spoke| self.stage.room(from, spoke)).fold(radius, f64::min);
        Trace::through(spokes.into_iter().map(|spoke| from + spoke * radius))
    }
}
