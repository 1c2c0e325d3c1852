//! What every view and layer is described from.

use super::clock::Clock;
use super::marks::{Curve, Mark, PathPart, Phrasing, RunLook, Sampler, Series, Tint, Wording};
use super::replay::Replay;
use super::sweep::Study;
use super::swept::{Swept, run_name};
use crate::motion::Motion;
use crate::scenario::note::Note;
use crate::scenario::{FigureOptions, Handle, Setup, World};
use crate::solver::Role;
use crate::spec::LayoutName;
use crate::words::{Phrase, Words};

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub options: &'a FigureOptions,
    pub words: &'a Words,
    pub notes: &'a [Note],
    pub liveness: Liveness<'a>,
    /// One for each variant at each point of any sweep. There is at least one.
    pub replays: &'a [Replay<'a>],
    /// The keys that are swept.
    pub keys: &'a [Swept],
    /// There is one if the sweep is animated or plotted.
    pub study: Option<&'a Study<'a>>,
    pub clock: Clock,
}

/// What a live figure asks for. Any other has the default.
#[derive(Clone, Copy, Default)]
pub(super) struct Liveness<'a> {
    /// Those of every variant.
    pub handles: &'a [Handle],
    /// Whether it is being dragged, so that only its last instant will be shown.
    pub is_held: bool,
}

impl<'a> Context<'a> {
    /// The first variant's world. All have its axes and its unit.
    pub fn world(&self) -> &'a World {
        &self.replays[0].setup().world
    }

    /// The study of the sweep, if that is animated.
    pub fn animation(&self) -> Option<&'a Study<'a>> {
        self.study.filter(|study| study.schedule.is_some())
    }

    /// A measured length, with its unit.
    pub fn length(&self, length: f64) -> String {
        self.words.length(length, &self.world().unit)
    }

    /// A dimension's label: a phrase with a `{length}`, or else the length alone.
    pub fn measure(&self, phrase: Phrase, length: f64) -> Phrasing {
        let length = self.length(length);
        Wording::bold(self.words.fill(phrase, &[("length", &length)])).or(Wording::bold(length))
    }

    /// What tells a run from the others, unless there are neither variants nor a sweep.
    pub fn name(&self, replay: &Replay<'_>) -> Option<String> {
        run_name(replay.setup(), self.keys, self.words, false)
    }

    /// The same, for a label on a path.
    pub fn brief_name(&self, replay: &Replay<'_>) -> Option<String> {
        run_name(replay.setup(), self.keys, self.words, true)
    }

    /// What the legend says of one run, with its name if there are others.
    pub fn of_variant(&self, replay: &Replay<'_>, wording: Wording) -> Wording {
        match self.name(replay) {
            Some(name) if self.replays.len() > 1 => Wording::new(name, wording.joined()),
            _ => wording,
        }
    }

    /// Whether several runs share each view of the world.
    pub fn is_overlay(&self) -> bool {
        self.options.layout == LayoutName::Overlay && self.replays.len() > 1
    }

    /// The series of a run's shots in the world.
    pub fn series(&self, replay: &Replay<'_>, role: Role) -> Series {
        self.series_among(replay.setup(), role, self.is_overlay().then_some(replay.index))
    }

    /// The series of a setup's shots, which has this `rank` among any others in the same plot.
    pub fn series_among(&self, setup: &Setup, role: Role, rank: Option<usize>) -> Series {
        let tint = match (setup.color, rank) {
            _ if role == Role::Other => return Series::Other,
            (Some(color), _) => Tint::Chosen(color),
            (None, None) => return series_of(role),
            (None, Some(_)) if self.has_both_roles() => Tint::OfRole,
            (None, Some(rank)) => Tint::Cycled(rank),
        };
        Series::Run(RunLook { tint, is_lob: role == Role::Lob, pattern: rank.unwrap_or(0) })
    }

    /// Whether both lobs and other shots are fired, so that colour is needed to tell those apart.
    pub fn has_both_roles(&self) -> bool {
        let shots = || self.replays.iter().flat_map(Replay::played_shots);
        shots().any(|shot| shot.role == Role::Lob) && shots().any(|shot| shot.role != Role::Lob)
    }

    /// Whether all shots have one role, whose name then tells none of them apart.
    pub fn has_one_role(&self) -> bool {
        let mut roles = self.replays.iter().flat_map(Replay::played_shots).map(|shot| shot.role);
        let first = roles.next();
        roles.all(|role| Some(role) == first)
    }

    /// Whether the author has named a layer in `figure.hide`.
    pub fn hides(&self, layer: &str) -> bool {
        !self.options.shows(layer, true)
    }

    /// The marks and labels of the layers that are not hidden.
    pub fn without_hidden(&self, mut marks: Vec<Mark>) -> Vec<Mark> {
        let is_hidden = |layer: Option<&str>| layer.is_some_and(|layer| self.hides(layer));
        marks.retain(|mark| !is_hidden(mark.layer));
        for mark in &mut marks {
            mark.label.take_if(|label| is_hidden(label.layer));
        }
        marks
    }

    /// A path of one variant, which is followed for as long as the clock runs.
    pub fn throughout(&self, motion: Motion) -> Curve {
        let part = PathPart { motion, duration: self.clock.span, sampler: self.variant_sampler() };
        Curve::played(part, self.clock, 0.0)
    }

    /// The sampler for a path that each variant has one of.
    pub fn variant_sampler(&self) -> Sampler {
        Sampler::among(self.replays.len())
    }

    /// The sampler for a path that each played launch has.
    pub fn launch_sampler(&self) -> Sampler {
        Sampler::among(self.replays.iter().map(|replay| replay.played().len()).sum())
    }
}

pub(super) fn series_of(role: Role) -> Series {
    match role {
        Role::Optimal | Role::Given => Series::Optimal,
        Role::Lob => Series::Lob,
        Role::Other => Series::Other,
    }
}
