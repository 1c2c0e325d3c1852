//! What every view and layer is described from.

use super::clock::Clock;
use super::marks::{Mark, Phrasing, Sampler, Series, Wording};
use super::replay::Replay;
use crate::scenario::{FigureOptions, World};
use crate::solver::Role;
use crate::words::{Phrase, Words};

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub options: &'a FigureOptions,
    pub words: &'a Words,
    /// One for each variant. There is at least one.
    pub replays: &'a [Replay<'a>],
    pub clock: Clock,
}

impl<'a> Context<'a> {
    /// The first variant's world. All have its axes and its unit.
    pub fn world(&self) -> &'a World {
        &self.replays[0].setup().world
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

    /// What the legend says of one variant, with its name if there are others.
    pub fn of_variant(&self, replay: &Replay<'_>, wording: Wording) -> Wording {
        match &replay.setup().variant {
            Some(name) if self.replays.len() > 1 => Wording::new(name, wording.joined()),
            _ => wording,
        }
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
        Role::Optimal => Series::Optimal,
        Role::Lob => Series::Lob,
        Role::Other => Series::Other,
    }
}
