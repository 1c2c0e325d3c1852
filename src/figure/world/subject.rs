//! Everything that must be in the picture, in all variants, before a view is chosen for it.

use glam::DVec3;

use super::{belief, reach};
use crate::diagnostic::Error;
use crate::figure::Context;
use crate::figure::story::Story;
use crate::scenario::{Block, Layer};
use crate::simulate::{Launch, no_value};

/// How far outside the action an obstacle, and the ground, still widen the frame, as shares of its size.
const NEARBY: f64 = 0.35;
const UNDERFOOT: f64 = 1.5;

pub(in crate::figure) struct Subject {
    /// The first variant's target, then its first launch's shots: what a camera should tell apart.
    pub leading: Vec<Vec<DVec3>>,
    /// Points of every path and mark, none of them infinite.
    pub points: Vec<DVec3>,
    /// The largest hit radius that is drawn, and the points that it goes around.
    pub halo: (f64, Vec<DVec3>),
    pub weapon: DVec3,
    /// The level direction in which the shots go, on the whole.
    pub line_of_fire: DVec3,
    /// The points that show how far the weapon reaches, in the variants where that is drawn.
    pub reach: Vec<DVec3>,
}

impl Subject {
    pub fn new<'a>(
        context: Context<'a>,
        launches: impl Fn(&'a Story<'a>) -> &'a [Launch],
    ) -> Result<Self, Error> {
        let (options, axes) = (context.options, context.stories[0].setup.world.axes);
        let (mut leading, mut points, mut halo, mut fire) =
            (Vec::new(), Vec::new(), (0.0_f64, Vec::new()), DVec3::ZERO);
        for story in context.stories {
            let (setup, is_first) = (story.setup, leading.is_empty());
            let (truth, end) = (setup.target.motion.path(), story.start + context.clock.span);
            let times = (0..=64).map(|step| story.start + context.clock.span * f64::from(step) / 64.0);
            if let Some(t) = times.into_iter().find(|&t| !truth.position(t).length().is_finite()) {
                return Err(no_value(setup, t));
            }
            let target = story.sampler.outline(truth, story.start, end);
            points.extend([story.start, end].map(|t| setup.weapon.after(t).position).iter().chain(&target));
            if options.shows(Layer::Radius) {
                halo.0 = halo.0.max(launches(story)[0].radius);
                halo.1.extend(&target);
            }
            leading.extend(is_first.then_some(target));
            for (at, launch) in launches(story).iter().enumerate() {
                let toward = |point: DVec3| axes.level(point - launch.origin).normalize_or_zero();
                fire += toward(
                    launch.shots.first().map_or(launch.truth.path().position(0.0), |shot| shot.aim.point),
                );
                for shot in &launch.shots {
                    let path = story.launch_sampler.outline(
                        shot.path.path(),
                        0.0,
                        shot.end().max(shot.aim.flight_time),
                    );
                    points.extend(path.iter().chain([&shot.aim.point]));
                    leading.extend((is_first && at == 0 && leading.len() < 4).then_some(path));
                }
                if belief::shows_prediction(options, story, launch) {
                    points.extend(story.launch_sampler.outline(
                        launch.prediction.path(),
                        0.0,
                        belief::lookahead(story, launch),
                    ));
                }
                points.extend(belief::observations(options, story, launch));
            }
        }
        points.retain(|point| point.length().is_finite());
        let line_of_fire = fire.try_normalize().unwrap_or(DVec3::X);
        let shown = context.stories.iter().filter(|story| reach::is_shown(options, story));
        let reach =
            shown.flat_map(|story| reach::landmarks(story, &launches(story)[0], line_of_fire)).collect();
        let weapon = launches(&context.stories[0])[0].origin;
        let mut subject = Self { leading, points, halo, weapon, line_of_fire, reach };
        subject.add_scenery(context);
        Ok(subject)
    }

    pub fn bounds(&self) -> Block {
        Block { min: self.weapon, max: self.weapon }.including(&self.points)
    }

    /// Takes in as much of the obstacles and the ground as is near the action.
    fn add_scenery(&mut self, context: Context<'_>) {
        let action = self.bounds();
        let size = (action.max - action.min).max_element();
        let spare = NEARBY * size;
        let near = Block { min: action.min - spare, max: action.max + spare };
        for world in context.stories.iter().map(|story| &story.setup.world) {
            let ground =
                world.ground.filter(|&ground| ground >= world.axes.height(action.min) - UNDERFOOT * size);
            self.points.extend(ground.map(|ground| world.axes.level(self.weapon) + world.axes.up() * ground));
            let visible = Block {
                min: ground.map_or(near.min, |ground| world.axes.level(near.min) + world.axes.up() * ground),
                ..near
            };
            self.points.extend(
                world
                    .obstacles
                    .iter()
                    .filter_map(|block| block.within(&visible))
                    .flat_map(|block| block.corners()),
            );
        }
    }
}
