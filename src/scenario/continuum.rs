//! A variant's setups at every value of one swept key, and not only at the sweep's points.

use super::findings::Findings;
use super::recipe::{Recipe, SetupCheck};
use super::setup::Setup;
use super::sweep::Sweep;
use super::top::Scenario;
use crate::spec::{self, Deserialized, Spec};

/// The variant is read once with its swept number left open, since reading it takes longer than checking and solving it.
pub(crate) struct Continuum<'a> {
    scenario: &'a Scenario,
    sweep: &'a Sweep,
    recipe: &'a Recipe,
    read: Deserialized<'a, Spec>,
}

impl<'a> Continuum<'a> {
    /// `None` if the scenario does not sweep just one key.
    pub fn new(scenario: &'a Scenario, variant: usize) -> Option<Self> {
        let sweep = scenario.sweep.as_ref().filter(|sweep| sweep.axes.len() == 1)?;
        let sources = &scenario.sources;
        let recipe = &sources.recipes[variant];
        let tree = recipe.open_tree(&sweep.axes[0], sources.common.components())?;
        Some(Self { scenario, sweep, recipe, read: spec::deserialize(tree) })
    }

    /// `None` if the key cannot have this value.
    pub fn setup_at(&self, value: f64) -> Option<Setup> {
        let Scenario { sources, custom_predictor, .. } = self.scenario;
        let mut files = sources.files.clone();
        let mut check = SetupCheck::new(&mut files, sources.common.clone());
        let mut findings = Findings::default();
        let setup = check.of_spec(self.recipe, &self.read, Some(value), &mut findings);
        let setup = findings.conclude(setup).ok()?;
        let predictor = custom_predictor.clone().unwrap_or(setup.predictor);
        Some(Setup { predictor, point: Some(self.sweep.point_at(value)), ..setup })
    }
}
