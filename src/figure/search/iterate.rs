//! `iterate`: each round aims where the target will be when the last round's shot would arrive.

use glam::DVec3;
use kurbo::{Point, Rect, Vec2};

use super::{Case, Working, during};
use crate::figure::canvas::{Canvas, Depth, around};
use crate::figure::chart::{Axis, Plot, titled};
use crate::figure::lettering::SMALL;
use crate::figure::page::{Entry, Swatch};
use crate::figure::theme::{self, PREDICTION, TARGET};
use crate::figure::world::{Play, from_time};
use crate::figure::{glyph, words};
use crate::scenario::FigureOptions;
use crate::scene::{Ink, Keyframes, Node, Shape, Text};
use crate::solver::{Aim, Role, Step};
use crate::text::{rounded, seconds};

/// The figure's seconds for one round.
const ROUND: f64 = 2.4;
/// Of a longer run, the first few rounds are shown and then the last.
const MOST_ROUNDS: usize = 7;

pub(super) struct Rounds<'a> {
    case: Case<'a>,
    role: Role,
    /// Each with its number.
    rounds: Vec<(usize, Step)>,
}

impl<'a> Rounds<'a> {
    pub fn new(case: Case<'a>) -> Self {
        let (settings, mut rounds, mut count) = (&case.story.setup.solver, Vec::new(), 0..);
        let role = settings.roles[0];
        // A failure is in the steps too: it is a last one with no aim.
        let _ = case.solver().steps(settings.method, role, |step| {
            rounds.truncate(MOST_ROUNDS - 1);
            rounds.extend(count.next().map(|number| (number, step)));
        });
        Self { case, role, rounds }
    }

    /// Where the target is believed to be when a round's shot arrives, and how far that is from its aim point.
    fn arrival(&self, step: &Step) -> Option<(DVec3, f64)> {
        let point = self.case.launch.prediction.path().position(step.aim?.flight_time);
        Some((point, point.distance(step.point))).filter(|(_, gap)| gap.is_finite())
    }

    fn timed(&self) -> impl Iterator<Item = (f64, usize, &Step)> {
        self.rounds.iter().enumerate().map(|(at, (number, step))| (at as f64 * ROUND, *number, step))
    }
}

impl Working for Rounds<'_> {
    fn narration(&self) -> Vec<(f64, String)> {
        let setup = self.case.story.setup;
        let say = |(from, number, step): (f64, usize, &Step)| {
            let place =
                if number == 0 { "is now".into() } else { format!("will be at {}", seconds(step.guess)) };
            let result = match step.aim.zip(self.arrival(step)) {
                Some((aim, (_, gap))) => format!(
                    "The shot takes {}, and by then the target is {} away.",
                    seconds(aim.flight_time),
                    words::length(setup, gap)
                ),
                None => "That is out of range.".into(),
            };
            (from, format!("Round {number}: aim where the target {place}. {result}"))
        };
        let ending = "Each round aims where the target will be when the last round’s shot would arrive.";
        let ending = (self.rounds.len() as f64 * ROUND, self.case.failure().unwrap_or_else(|| ending.into()));
        self.timed().map(say).chain([ending]).collect()
    }

    fn trials(&self) -> (Vec<Aim>, Vec<DVec3>) {
        let steps = self.rounds.iter().map(|(_, step)| step);
        let points = steps
            .clone()
            .flat_map(|step| [Some(step.point), self.arrival(step).map(|(point, _)| point)])
            .flatten();
        (steps.filter_map(|step| step.aim).collect(), points.collect())
    }

    fn legend(&self) -> Vec<Entry> {
        vec![
            Entry::new(Node::circle(3.5).fill(PREDICTION), "Aim points", ""),
            Entry::new(glyph::ghost(), "Target on arrival", ""),
            Entry::new(Swatch::Line(TARGET, Some(glyph::DASHES)), "Hit radius", ""),
        ]
    }

    fn draw_world(&self, canvas: &mut Canvas, play: &Play<'_>) {
        let ink = theme::ink(self.role);
        for (from, _, step) in self.timed().filter(|(.., step)| step.point.is_finite()) {
            let at = play.stage.point(step.point);
            canvas.occupy_around(at, 4.0);
            canvas.add(
                Depth::Marks,
                Node::circle(3.5).fill(PREDICTION).placed(at).opacity(from_time(from, 1.0)),
            );
            let Some((aim, (arrival, _))) = step.aim.zip(self.arrival(step)) else { continue };
            let (flight, arrival) =
                (play.line(self.case.flight(&aim).path(), aim.flight_time), play.stage.point(arrival));
            canvas.occupy_line(flight.points());
            canvas.add(
                Depth::Trails,
                Node::path(flight.path())
                    .stroke(ink, 1.5)
                    .opacity(Keyframes::steps(0.0, [(from, 1.0), (from + ROUND, 0.25)])),
            );
            let shown = during(from + 0.3 * ROUND, from + ROUND, 1.0);
            canvas.add(
                Depth::Marks,
                Node::lines([(at, arrival)]).stroke(Ink::Text, 1.5).opacity(shown.clone()),
            );
            canvas.add(Depth::Shots, glyph::ghost().placed(arrival).opacity(shown));
        }
        // Once the rounds have converged, further numbers would only crowd the same spot.
        let mut labelled: Vec<Point> = Vec::new();
        for (from, number, step) in self.timed() {
            let at = play.stage.point(step.point);
            if at.is_finite() && labelled.iter().all(|other| other.distance(at) > 9.0) {
                labelled.push(at);
                canvas.label(
                    Text::bold(number.to_string(), SMALL),
                    PREDICTION,
                    from_time(from, 1.0),
                    around(at, 10.0),
                );
            }
        }
    }

    fn chart_title(&self) -> String {
        titled("The gap after each round", &self.case.story.setup.world.unit)
    }

    fn draw_chart(&self, canvas: &mut Canvas, options: &FigureOptions, area: Rect) {
        let gap = |step: &Step| self.arrival(step).map(|(_, gap)| gap);
        let radius = self.case.launch.radius;
        let highest = self.rounds.iter().filter_map(|(_, step)| gap(step)).fold(radius, f64::max);
        // Rounds are named under their bars, so the axis has no ticks of its own.
        let x = Axis { step: Some(1e3), ..Axis::new((0.5, self.rounds.len() as f64 + 0.5), "") };
        let plot = Plot::within(options, area, x, Axis::spanning([0.0, 1.15 * highest], 0.0, ""));
        plot.draw_axes(canvas, options, Some(0.0));
        let level = [plot.area.x0, plot.area.x1].map(|x| Point::new(x, plot.point(0.0, radius).y));
        canvas.add(Depth::Scenery, Node::lines([level.into()]).dashed(TARGET, 1.0, glyph::DASHES));
        canvas.occupy_line(level);
        let half = (0.3 * plot.area.width() / self.rounds.len() as f64).min(22.0);
        for (slot, (from, number, step)) in self.timed().enumerate() {
            let (foot, shown) = (plot.point(slot as f64 + 1.0, 0.0), from_time(from + 0.3 * ROUND, 1.0));
            canvas.label(
                Text::plain(number.to_string(), SMALL),
                Ink::Muted,
                1.0.into(),
                [(foot, Vec2::new(0.0, 5.0))],
            );
            let Some(gap) = gap(step) else { continue };
            let bar =
                Rect::new(foot.x - half, plot.point(0.0, gap).y.min(foot.y - 1.0), foot.x + half, foot.y);
            canvas.occupy(bar);
            canvas.add(
                Depth::Marks,
                Node::new(Shape::Rect(bar, 0.0)).fill(theme::ink(self.role)).opacity(shown.clone()),
            );
            let spots = [3.0, 17.0].map(|gap| (Point::new(foot.x, bar.y0), Vec2::new(0.0, -gap)));
            canvas.label(Text::plain(rounded(gap), SMALL), Ink::Text, shown, spots);
        }
    }
}
