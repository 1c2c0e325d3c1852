//! What one variant's setups are made from, at any point of a sweep.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::checker::Checker;
use super::dimension_source;
use super::dimensions::Dimensions;
use super::files::Files;
use super::findings::{Checked, Findings, IdleTally, Reported};
use super::setup::{self, Setup};
use super::sweep::{Assignment, Sweep, SweepAxis};
use super::variant::Variant;
use super::world::World;
use crate::diagnostic::{Diagnostic, MOST_REPORTED};
use crate::spec::{self, Deserialized, Layers, Node, PredictorKind, Spec, SweptValue};

/// Every variant is checked at every point of a sweep and each end of a control, with all the values that are written for it.
pub(super) const MOST_CHECKED_VALUES: usize = 5_000_000;

/// A variant, merged with the file and the flags.
#[derive(Clone)]
pub(super) struct Recipe {
    pub tree: Node,
    /// The same with the swept number left open, made when it is first needed.
    open_tree: OnceLock<Option<Node>>,
    variant: Option<Variant>,
    scored: Vec<PredictorKind>,
}

/// What the setups that have been checked have in common, with which the next one must agree.
#[derive(Clone, Default)]
pub(super) struct Common {
    /// Those of the first setup that has any.
    pub dimensions: Option<Dimensions>,
    /// That of the first sound one.
    world: Option<World>,
}

impl Common {
    /// How many components a vector has.
    pub fn components(&self) -> usize {
        self.dimensions.as_ref().map_or(2, |dimensions| dimensions.count)
    }
}

/// Checks setups one after another.
pub(super) struct SetupCheck<'a> {
    pub files: &'a mut Files,
    pub common: Cow<'a, Common>,
    pub idle: IdleTally,
}

/// A mistake, and at which of a sweep's points it was met.
struct Recurring {
    mistake: Diagnostic,
    first_point: String,
    points: usize,
}

impl Recipe {
    pub fn new(layers: &Layers, variant: Option<Variant>) -> Self {
        let tree = layers.of_variant(variant.as_ref().map(|variant| &variant.layer));
        Self { tree, open_tree: OnceLock::new(), variant, scored: layers.scored.clone() }
    }

    /// The same variant over layers in which a control has changed a number. The variants must be unchanged.
    pub fn over(&self, layers: &Layers) -> Self {
        Self::new(layers, self.variant.clone())
    }

    /// Its tree with an open number at the key of the sweep's only axis. A vector has so many `components`.
    pub fn open_tree(&self, axis: &SweepAxis, components: usize) -> Option<&Node> {
        let opened = || {
            let mut tree = self.tree.clone();
            SweptValue::open(axis.values[0].place()).assign(&axis.key, &mut tree, components).ok()?;
            Some(tree)
        };
        self.open_tree.get_or_init(opened).as_ref()
    }
}

impl<'a> SetupCheck<'a> {
    pub fn new(files: &'a mut Files, common: Cow<'a, Common>) -> Self {
        Self { files, common, idle: IdleTally::default() }
    }

    /// A recipe's setup at the first point, or its only one.
    pub fn first(
        &mut self,
        recipe: &Recipe,
        sweep: Option<&Sweep>,
        findings: &mut Findings,
    ) -> Checked<Setup> {
        match sweep {
            Some(sweep) => self.at(recipe, &sweep.assignment(0), findings),
            None => self.of_tree(recipe, &recipe.tree, findings),
        }
    }

    /// A recipe's setup at each point, or its only one. A mistake that some point does not have names the first that does.
    pub fn all(
        &mut self,
        recipe: &Recipe,
        sweep: Option<&Sweep>,
        findings: &mut Findings,
    ) -> Vec<Checked<Setup>> {
        let Some(sweep) = sweep else { return vec![self.of_tree(recipe, &recipe.tree, findings)] };
        let mut setups = Vec::with_capacity(sweep.point_count());
        let mut mistakes: Vec<Recurring> = Vec::new();
        for index in 0..sweep.point_count() {
            let assignment = sweep.assignment(index);
            let mut own = Findings::default();
            setups.push(self.at(recipe, &assignment, &mut own));
            own.warnings.into_iter().for_each(|warning| findings.warn(warning));
            for mistake in own.mistakes {
                let is_same = |known: &&mut Recurring| {
                    known.mistake.place == mistake.place && known.mistake.message == mistake.message
                };
                match mistakes.iter_mut().find(is_same) {
                    Some(known) => known.points += 1,
                    None => mistakes.push(Recurring {
                        mistake,
                        first_point: assignment.point.to_string(),
                        points: 1,
                    }),
                }
            }
            // The first two points are enough to tell whether that many mistakes are due to the sweep.
            if mistakes.len() > MOST_REPORTED && index > 0 {
                break;
            }
        }
        for Recurring { mut mistake, first_point, points } in mistakes {
            if points < setups.len() {
                mistake = mistake.during(&format!("at {first_point}"));
            }
            findings.report(mistake);
        }
        setups
    }

    /// A recipe's setup at one point.
    pub fn at(
        &mut self,
        recipe: &Recipe,
        assignment: &Assignment<'_>,
        findings: &mut Findings,
    ) -> Checked<Setup> {
        let components = self.components(recipe, assignment);
        let tree = assignment.over(&recipe.tree, components).map_err(|mistake| findings.report(mistake))?;
        let setup = self.of_tree(recipe, &tree, findings)?;
        Ok(Setup { point: Some(assignment.point.clone()), ..setup })
    }

    /// How many components a vector gets that only the sweep writes: as many as the others have, or else as it needs.
    fn components(&mut self, recipe: &Recipe, assignment: &Assignment<'_>) -> usize {
        if let Some(dimensions) = &self.common.dimensions {
            return dimensions.count;
        }
        let Deserialized { top, sites } = spec::deserialize::<Spec>(&recipe.tree);
        let written = top.value.and_then(|spec| {
            dimension_source::of_file(&sites, &spec, self.files)
                .or(dimension_source::of_aim(&sites, &spec).filter(|found| found.count == 3))
        });
        written.map_or_else(|| assignment.least_components(), |dimensions| dimensions.count)
    }

    fn of_tree(&mut self, recipe: &Recipe, tree: &Node, findings: &mut Findings) -> Checked<Setup> {
        self.of_spec(recipe, &spec::deserialize(tree), None, findings)
    }

    /// The setup of a recipe's tree as it has been read, with a value for any `open_number` in it.
    pub fn of_spec(
        &mut self,
        recipe: &Recipe,
        Deserialized { top, sites }: &Deserialized<'_, Spec>,
        open_number: Option<f64>,
        findings: &mut Findings,
    ) -> Checked<Setup> {
        // Every layer is a table, so their merge is one too.
        let spec = top.value.as_ref().ok_or(Reported)?;
        if self.common.dimensions.is_none() {
            self.common.to_mut().dimensions = dimension_source::of_file(sites, spec, self.files)
                .or_else(|| dimension_source::of_aim(sites, spec));
        }
        let Common { dimensions, world } = &*self.common;
        let mut checker = Checker::new(sites, dimensions.as_ref(), findings);
        checker.open_number = open_number;
        // A sweep may have brought a key of its own to the top level.
        checker.table(top)?;
        let setup = setup::check(
            &mut checker,
            spec,
            recipe.variant.as_ref(),
            world.as_ref(),
            &recipe.scored,
            self.files,
        );
        self.idle.add(checker.into_idle_keys());
        if world.is_none() {
            self.common.to_mut().world = setup.as_ref().ok().map(|setup| setup.world.clone());
        }
        setup
    }
}
