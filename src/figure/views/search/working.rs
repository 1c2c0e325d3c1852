//! What each method's part of the search view starts from, and what it makes.

use crate::figure::context::Context;
use crate::figure::layers::names::BARRELS;
use crate::figure::marks::{
    Chart, Curve, Depth, Mark, PathPart, Phrasing, Pointing, Series, Shape, Timed, Timing, Wording,
};
use crate::figure::replay::Replay;
use crate::figure::warning::Warning;
use crate::report::reason_text;
use crate::scenario::Setup;
use crate::simulate::Launch;
use crate::solver::{Aim, Solver, Weapon};
use crate::words::Phrase;

/// One method's working on one launch.
pub(super) struct Working {
    /// What is said, each from its time until the next. The last stays while the shots fly.
    pub narration: Vec<Timed<String>>,
    /// What it adds to the world.
    pub marks: Vec<Mark>,
    pub chart: Chart,
    pub warning: Option<Warning>,
}

/// The launch that is explained.
#[derive(Clone, Copy)]
pub(super) struct SearchInput<'a> {
    pub context: Context<'a>,
    pub replay: &'a Replay<'a>,
    pub setup: &'a Setup,
    pub launch: &'a Launch,
}

impl<'a> SearchInput<'a> {
    pub fn new(context: Context<'a>, replay: &'a Replay<'a>) -> Self {
        Self { context, replay, setup: replay.setup(), launch: &replay.played()[0] }
    }

    /// The launch's solver, with a fresh budget of work.
    pub fn solver(&self) -> Solver<'a> {
        self.launch.solver(self.setup)
    }

    /// The weapon as the search takes it to be.
    pub fn weapon(&self) -> Weapon {
        self.setup.assumed_weapon_at(self.launch.time)
    }

    /// The flight of a trial shot, as far as its aim point.
    pub fn flight(&self, aim: &Aim) -> PathPart {
        let motion = self.weapon().path(aim.departure, aim.flight_time, aim.flight_time);
        PathPart { motion, duration: aim.flight_time, sampler: self.context.launch_sampler() }
    }

    /// A barrel that turns from each of these trials to the next.
    pub fn barrel(
        &self,
        aims: impl Iterator<Item = Timed<Aim>>,
        series: Series,
        timing: Timing,
    ) -> Option<Mark> {
        let directions: Vec<_> =
            aims.map(|aim| Timed::new(aim.t, Pointing::of(&aim.value, &self.weapon()))).collect();
        if directions.is_empty() {
            return None;
        }
        let barrel = Shape::Pointer { along: Curve::through([self.launch.origin]), directions };
        Some(Mark::new(barrel, series, Depth::Front).timed(timing).in_layer(BARRELS))
    }

    /// The last thing said: why there is no shot to fire, or else `summary`.
    pub fn ending(&self, summary: String) -> String {
        let words = self.context.words;
        match self.replay.missing().next() {
            Some(missing) if self.launch.shots.is_empty() => {
                let reason = reason_text(words, missing.reason, &self.setup.world.unit);
                words.fill(Phrase::SearchFailed, &[("reason", &reason)])
            }
            _ => summary,
        }
    }
}

/// A chart's title, which has little room on a phone.
pub(super) fn title(full: String, brief: String) -> Phrasing {
    Wording::plain(full).or(Wording::plain(brief))
}
