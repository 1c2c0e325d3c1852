//! The top level of a file, and `[[variant]]`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::color::ColorKey;
use super::control::ControlSpec;
use super::figure::FigureSpec;
use super::fire::FireSpec;
use super::note::NoteSpec;
use super::predictor::PredictorSpec;
use super::sensor::SensorSpec;
use super::solver::SolverSpec;
use super::sweep::SweepSpec;
use super::target::TargetSpec;
use super::weapon::WeaponSpec;
use super::world::WorldSpec;
use crate::spec::key::{Key, Label, List, Number};

/// A scenario: a weapon, a target, a predictor, and how to draw them.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Spec {
    /// The figure's heading.
    pub title: Key<Label>,
    /// What stands under it, in place of the parameters.
    pub subtitle: Key<Label>,
    /// The figure's alternative text.
    pub description: Key<Label>,
    /// The source of all randomness.
    pub seed: Key<Number>,
    /// The version of the format.
    pub version: Key<Number>,
    /// The files that this one is laid over.
    #[expect(dead_code, reason = "it is read before the layers are merged")]
    #[cfg_attr(test, schemars(with = "Key<List<String>>"))]
    extends: Key<IgnoredAny>,
    /// Names for numbers, which any formula can use.
    pub params: Key<ParamsSpec>,
    /// Which way is up, and what stops a shot.
    pub world: Key<WorldSpec>,
    /// What is fixed about a shot, and how it flies.
    pub weapon: Key<WeaponSpec>,
    /// How the target really moves.
    pub target: Key<TargetSpec>,
    /// What the shooter sees. Without it, the shooter knows the truth.
    pub sensor: Key<SensorSpec>,
    /// What the shooter believes.
    pub predictor: Key<PredictorSpec>,
    /// How to aim, and which shots to fire.
    pub solver: Key<SolverSpec>,
    /// When shots are launched.
    pub fire: Key<FireSpec>,
    /// What the reader sees.
    pub figure: Key<FigureSpec>,
    /// Callouts, dimensions and captions.
    pub note: Key<List<NoteSpec>>,
    /// Phrases in place of the figure's own.
    pub words: Key<WordsSpec>,
    /// Versions of the scenario to compare.
    pub variant: Key<List<VariantSpec>>,
    /// Keys that take one value after another.
    pub sweep: Key<List<SweepSpec>>,
    /// Sliders, for a live figure and for `watch`.
    pub control: Key<List<ControlSpec>>,
}

/// The author chooses its keys.
pub(crate) type ParamsSpec = BTreeMap<String, Key<Number>>;

/// Its keys are the names of phrases.
pub(crate) type WordsSpec = BTreeMap<String, Key<Label>>;

/// A name, and tables to lay over the file's.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[expect(dead_code, reason = "the tables are read as part of the merged `Spec`")]
pub(crate) struct VariantSpec {
    /// Its label, which no other variant has.
    pub name: Key<Label>,
    /// A CSS colour for its shots.
    pub color: ColorKey,
    /// Changes to `[params]`.
    #[cfg_attr(test, schemars(with = "ParamsSpec"))]
    params: Key<IgnoredAny>,
    /// Changes to `[world]`.
    #[cfg_attr(test, schemars(with = "WorldSpec"))]
    world: Key<IgnoredAny>,
    /// Changes to `[weapon]`.
    #[cfg_attr(test, schemars(with = "WeaponSpec"))]
    weapon: Key<IgnoredAny>,
    /// Changes to `[target]`.
    #[cfg_attr(test, schemars(with = "TargetSpec"))]
    target: Key<IgnoredAny>,
    /// Changes to `[sensor]`.
    #[cfg_attr(test, schemars(with = "SensorSpec"))]
    sensor: Key<IgnoredAny>,
    /// Changes to `[predictor]`.
    #[cfg_attr(test, schemars(with = "PredictorSpec"))]
    predictor: Key<IgnoredAny>,
    /// Changes to `[solver]`.
    #[cfg_attr(test, schemars(with = "SolverSpec"))]
    solver: Key<IgnoredAny>,
    /// Changes to `[fire]`.
    #[cfg_attr(test, schemars(with = "FireSpec"))]
    fire: Key<IgnoredAny>,
}
