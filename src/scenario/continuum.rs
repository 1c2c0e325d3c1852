//! A variant's setups at every value of one swept key, and not only at the sweep's points.

use std::borrow::Cow;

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
        let mut check = SetupCheck::new(&mut files, Cow::Borrowed(&sources.common));
        let mut findings = Findings::default();
        let setup = check.of_spec(self.recipe, &self.read, Some(value), &mut findings);
        let setup = findings.conclude(setup).ok()?;
        let predictor = custom_predictor.clone().unwrap_or(setup.predictor);
        Some(Setup { predictor, point: Some(self.sweep.point_at(value)), ..setup })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn setup_at(key: &str, value: f64) -> Option<Setup> {
        let text = format!(
            "params.v = 10
            weapon = {{ speed = '2*v', gravity = 10 }}
            target.position = [50, 8]
            fire = {{ count = 2, every = 1 }}
            sweep = {{ key = '{key}', from = 1, to = 3, steps = 3 }}"
        );
        Continuum::new(&Scenario::parse(&text).unwrap(), 0)?.setup_at(value)
    }

    #[test]
    fn a_value_reaches_its_key_its_component_or_the_formulas_that_use_it() {
        assert_eq!(setup_at("weapon.speed", 1.25).unwrap().weapon.speed(), Some(1.25));
        assert_eq!(setup_at("params.v", 1.25).unwrap().weapon.speed(), Some(2.5));
        let target = setup_at("target.velocity.y", 1.25).unwrap().target.unwrap();
        assert_eq!(target.motion().path().position(2.0).to_array(), [50.0, 10.5, 0.0]);
    }

    #[test]
    fn a_value_is_checked_as_a_written_one_is() {
        assert!(setup_at("weapon.speed", -1.0).is_none());
        assert!(setup_at("fire.count", 1.25).is_none());
    }
}
