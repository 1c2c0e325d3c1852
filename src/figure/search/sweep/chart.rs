//! The sweep as a chart: the shot's time against the guess, which agree on the diagonal.

use kurbo::{Point, Rect};

use super::{Arc, Sweep};
use crate::figure::canvas::{Canvas, Depth, along, around};
use crate::figure::chart::{Axis, Plot};
use crate::figure::lettering::{BODY, SMALL};
use crate::figure::search::during;
use crate::figure::trace::Trace;
use crate::figure::world::from_time;
use crate::figure::{glyph, theme};
use crate::scenario::FigureOptions;
use crate::scene::{Ink, Keyframes, Node, Shape, Text};
use crate::solver::Step;
use crate::text::seconds;

impl Sweep<'_> {
    pub(super) fn draw_times(&self, canvas: &mut Canvas, options: &FigureOptions, area: Rect) {
        let times = self
            .arcs
            .iter()
            .flat_map(|arc| arc.curve.iter().chain(&arc.answers))
            .filter_map(|step| Some(step.aim?.flight_time));
        let y = Axis::new((0.0, 1.08 * times.fold(self.horizon, f64::max)), "s");
        let plot = Plot::within(options, area, Axis::new((0.0, self.horizon), "s"), y);
        plot.draw_axes(canvas, options, Some(0.0));
        canvas.bounds = plot.area.inflate(5.0, 0.0);
        let (top, bottom, x) = (plot.area.y0, plot.area.y1, |guess: f64| plot.point(guess, 0.0).x);
        let diagonal = [0.0, self.horizon].map(|t| plot.point(t, t));
        canvas.occupy_line(diagonal);
        canvas.add(Depth::Scenery, Node::lines([diagonal.into()]).dashed(Ink::Muted, 1.0, glyph::DASHES));
        self.arcs.iter().for_each(|arc| self.draw_curve(canvas, &plot, arc));
        if self.solver.gave_up() {
            canvas.warn("the search view reached its limit on work, so trials that are in range may show as out of it");
        }
        let cursor = Keyframes::through(self.frames().into_iter().map(|(t, guess)| (t, x(guess))), 0.2);
        let cursor = Node::line([cursor.clone(), top.into()], [cursor, bottom.into()]).stroke(Ink::Text, 1.0);
        canvas.add(Depth::Marks, cursor.opacity(during(0.0, self.end, 1.0)));
        let answers = self.arcs.iter().flat_map(|arc| {
            arc.answers.iter().filter_map(|step| Some((theme::ink(arc.role), step.guess, step.aim?)))
        });
        for (ink, guess, aim) in answers {
            let (at, opacity) = (plot.point(guess, aim.flight_time), from_time(self.reached(guess), 1.0));
            canvas.occupy_around(at, 6.0);
            canvas.add(
                Depth::Target,
                Node::circle(5.5).fill(Ink::Background).stroke(ink, 2.0).placed(at).opacity(opacity.clone()),
            );
            canvas.label(Text::bold(seconds(guess), BODY), ink, opacity, around(at, 9.0));
        }
        for stretch in self.arcs[0].curve.split(|step| step.aim.is_some()).filter(|stretch| stretch.len() > 1)
        {
            let shaded = Rect::new(x(stretch[0].guess), top, x(stretch[stretch.len() - 1].guess), bottom);
            canvas.add(Depth::Grid, Node::new(Shape::Rect(shaded, 0.0)).fill(Ink::Axis).opacity(0.18));
            let middle = |share: f64| Point::new(shaded.center().x, top + share * shaded.height());
            let spots = [0.1, 0.3, 0.5, 0.85].map(|share| (middle(share), kurbo::Vec2::new(0.0, 1.0)));
            let edge = along(0.1, |share| {
                Point::new(
                    if shaded.x0 > plot.area.x0 + 1.0 { shaded.x1 } else { shaded.x0 },
                    middle(share).y,
                )
            });
            canvas.label(
                Text::plain("out of range", SMALL),
                Ink::Muted,
                1.0.into(),
                spots.into_iter().chain(edge),
            );
        }
        canvas.label(
            Text::plain("time = guess", SMALL),
            Ink::Muted,
            1.0.into(),
            along(0.2, |share| diagonal[0].lerp(diagonal[1], share)),
        );
    }

    fn draw_curve(&self, canvas: &mut Canvas, plot: &Plot<'_>, arc: &Arc) {
        let (ink, point) =
            (theme::ink(arc.role), |step: &Step| Some(plot.point(step.guess, step.aim?.flight_time)));
        for stretch in arc.curve.split(|step| step.aim.is_none()).filter(|stretch| stretch.len() > 1) {
            let trace = Trace::through(stretch.iter().filter_map(point));
            canvas.occupy_line(trace.points());
            canvas.add(Depth::Guides, Node::path(trace.path()).stroke(ink, 2.0));
        }
        let frames = self
            .frames()
            .into_iter()
            .map(|(t, guess)| (t, point(&self.solver.trial(guess, arc.role)).filter(|_| guess <= arc.last)));
        let frames: Vec<(f64, Option<Point>)> = frames.collect();
        let opacity = Keyframes::steps(
            0.0,
            frames.iter().map(|(t, at)| (*t, f64::from(at.is_some()))).chain([(self.end, 0.0)]),
        );
        let position =
            Trace::new(frames.into_iter().filter_map(|(t, at)| Some((t, at?))).collect(), 0.2).tracks();
        canvas.add(Depth::Shots, glyph::shot(arc.role, 4.0).moving(position).opacity(opacity));
    }
}
