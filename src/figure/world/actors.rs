//! The target and the weapon.

use glam::DVec3;
use kurbo::Point;

use super::Play;
use crate::figure::canvas::{Canvas, Depth};
use crate::figure::glyph;
use crate::figure::theme::{self, TARGET};
use crate::figure::trace::Trace;
use crate::motion::State;
use crate::scenario::{Layer, View};
use crate::scene::{Ink, Keyframes, Node, Shape};

const BARREL_LENGTH: f64 = 24.0;

impl Play<'_> {
    pub(super) fn draw_target(&self, canvas: &mut Canvas) {
        let truth = self.story.setup.target.motion.starting(self.story.start);
        let drawn = self.follow(self.story.sampler, truth.path(), self.story.start, self.clock.span);
        let position = drawn.trace.tracks();
        self.draw_trail(canvas, &drawn.trace, TARGET, 2.5, 1.0.into());
        if self.options.shows(Layer::Trails) && drawn.trace.is_visible() {
            // In a still, this says which end of its path is the start.
            canvas.add(Depth::Guides, Node::circle(3.0).fill(TARGET).placed(drawn.trace.part_way(0.0)));
        }
        self.draw_ground_track(canvas, &drawn, TARGET);
        self.draw_shadow(canvas, &drawn, TARGET, 1.0.into());
        // The default radius changes with the distance at each launch.
        let radii =
            self.launches.iter().map(|launch| (self.when(launch, 0.0), launch.radius * self.stage.scale));
        let radius = Keyframes::steps(
            self.launches[0].radius * self.stage.scale,
            radii.filter(|_| self.story.setup.target.radius.is_none()),
        );
        if self.options.shows(Layer::Radius) && radius.at(0.0) > glyph::TARGET_RADIUS + 2.5 {
            canvas
                .add(Depth::Marks, Node::circle(radius).fill(TARGET).opacity(0.16).moving(position.clone()));
        }
        canvas.occupy_around(drawn.trace.last(), glyph::TARGET_RADIUS + 2.0);
        canvas.add(Depth::Target, self.marker(glyph::target(glyph::TARGET_RADIUS), "target", position));
    }

    pub(super) fn draw_weapon(&self, canvas: &mut Canvas) {
        let weapon = self.story.setup.weapon.after(self.story.start);
        let course = State { velocity: weapon.velocity, ..State::at_rest(weapon.position) };
        let drawn = self.follow(self.story.sampler, &course, self.story.start, self.clock.span);
        if drawn.trace.is_visible() {
            canvas.add(Depth::Guides, Node::path(drawn.trace.path()).dashed(Ink::Muted, 1.5, glyph::DOTS));
        }
        if drawn.shadow.as_ref().is_some_and(|shadow| shadow.last().distance(drawn.trace.last()) > 2.0) {
            self.draw_shadow(canvas, &drawn, Ink::Muted, 1.0.into());
        }
        canvas.occupy_around(drawn.trace.last(), 9.0);
        let (body, barrels) = (glyph::weapon(self.stage.view == View::Top), self.barrels());
        let node =
            if barrels.is_empty() { body } else { Node::new(Shape::Group([barrels, vec![body]].concat())) };
        let node = node.moving(drawn.trace.tracks());
        canvas.add(if node.is_animated() { Depth::Notes } else { Depth::Front }, node);
    }

    /// One for each role, turning from each launch's solution to the next.
    fn barrels(&self) -> Vec<Node> {
        let barrel = |&role| {
            let tips = self.launches.iter().filter_map(|launch| {
                let shot = launch.shots.iter().find(|shot| shot.role == role)?;
                let tip = self.stage.direction(shot.aim.barrel.normalize_or_zero())
                    * (BARREL_LENGTH / self.stage.scale);
                Some((self.when(launch, 0.0), tip.to_point()))
            });
            let tips: Vec<(f64, Point)> = tips.collect();
            let tip = (!tips.is_empty()).then(|| Trace::new(tips, 0.2))?;
            Some(Node::line([0.0.into(), 0.0.into()], tip.tracks()).stroke(theme::ink(role), 4.5))
        };
        // A moving weapon's shot does not leave along its barrel, whose angle is the one that is labelled.
        let is_askew = self.options.shows(Layer::Angles) && self.story.setup.weapon.velocity != DVec3::ZERO;
        let roles = self.story.setup.solver.roles.iter();
        roles
            .filter(|_| self.options.shows_if(Layer::Barrels, self.is_volley() || is_askew))
            .filter_map(barrel)
            .collect()
    }
}
