//! The sweep in the world: the target at the guessed time, and the trial shots at it.

use kurbo::BezPath;

use super::{Arc, Sweep};
use crate::figure::canvas::{Canvas, Depth};
use crate::figure::glyph;
use crate::figure::search::during;
use crate::figure::theme::{self, TARGET};
use crate::figure::trace::Trace;
use crate::figure::world::{Play, from_time};
use crate::scene::{Keyframes, Node, Shape, smooth_path};
use crate::solver::Aim;

impl Sweep<'_> {
    pub(super) fn draw_guesses(&self, canvas: &mut Canvas, play: &Play<'_>) {
        let prediction = self.case.launch.prediction.path();
        let course = play.line(prediction, self.stops.last().map_or(0.0, |(_, guess)| *guess));
        canvas.occupy_line(course.points());
        canvas.add(Depth::Scenery, Node::path(course.path()).stroke(TARGET, 1.5).opacity(0.4));
        self.arcs.iter().for_each(|arc| self.draw_trial(canvas, play, arc));
        let ghost =
            self.frames().into_iter().map(|(t, guess)| (t, play.stage.point(prediction.position(guess))));
        let ghost = Trace::new(ghost.filter(|(_, point)| point.is_finite()).collect(), 0.2);
        canvas.add(Depth::Shots, glyph::ghost().moving(ghost.tracks()).opacity(during(0.0, self.end, 1.0)));
        for &(arrives, guess) in
            self.stops.iter().filter(|(_, guess)| prediction.position(*guess).is_finite())
        {
            canvas.add(
                Depth::Marks,
                Node::circle(2.5)
                    .fill(TARGET)
                    .placed(play.stage.point(prediction.position(guess)))
                    .opacity(from_time(arrives, 1.0)),
            );
        }
    }

    /// The trial shot that follows the guess, while there is one.
    fn draw_trial(&self, canvas: &mut Canvas, play: &Play<'_>, arc: &Arc) {
        let pieces = if !self.case.story.setup.weapon.flight.feels_air() { 1 } else { 4 };
        let shape = |aim: Aim| {
            let flight = self.case.flight(&aim);
            smooth_path(pieces, |share| play.stage.point(flight.path().position(share * aim.flight_time)))
        };
        let trial = |guess: f64| self.solver.trial(guess, arc.role).aim.filter(|_| guess <= arc.last);
        let frames: Vec<(f64, Option<BezPath>)> =
            self.frames().into_iter().map(|(t, guess)| (t, trial(guess).map(shape))).collect();
        let shown = frames.iter().map(|(t, shape)| (*t, if shape.is_some() { 1.0 } else { 0.0 }));
        let opacity = Keyframes::steps(0.0, shown.chain([(self.end, 0.0)]));
        let shapes: Vec<(f64, BezPath)> =
            frames.into_iter().filter_map(|(t, shape)| Some((t, shape?))).collect();
        if !shapes.is_empty() {
            canvas.add(
                Depth::Trails,
                Node::new(Shape::Morph(shapes)).stroke(theme::ink(arc.role), 2.0).opacity(opacity),
            );
        }
        for (arrives, guess) in &self.stops {
            if let Some(left) = trial(*guess).map(shape) {
                canvas.add(
                    Depth::Guides,
                    Node::path(left).stroke(theme::ink(arc.role), 1.0).opacity(from_time(*arrives, 0.22)),
                );
            }
        }
    }
}
