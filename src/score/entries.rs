//! Which predictors are run against each scene.

use super::handicap::Handicap;
use crate::diagnostic::Error;
use crate::order::Order;
use crate::scenario::{NamedBelief, Scenario, Setup, Sweep};
use crate::spec::{self, PredictorKind};

/// Not leading at all, and knowing the truth, which no predictor can better.
const BASELINES: [PredictorKind; 2] = [PredictorKind::Hold, PredictorKind::Perfect];

/// One predictor to run.
pub(super) struct Entry {
    pub setup: Setup,
    pub is_baseline: bool,
    /// Whether the scenario or a flag asked for it. That may be a baseline too.
    pub is_asked_for: bool,
}

/// The runs for each scene. Setups that differ only in their predictor face one scene, and share its baselines.
pub(super) fn scenes(scenario: &Scenario) -> Result<Vec<Vec<Entry>>, Error> {
    let points = scenario.sweep.as_ref().map_or(1, Sweep::point_count);
    let sweeps_scene = scenario.sweep.as_ref().is_some_and(Sweep::changes_scene);
    let scenes_in_a_variant = if sweeps_scene { points } else { 1 };
    let mut scenes: Vec<Vec<&Setup>> = Vec::new();
    let mut shared = vec![Vec::new(); scenes_in_a_variant];
    for variant in scenario.setups.chunks(points) {
        let own_scenes = variant.chunks(points / scenes_in_a_variant);
        // Given aims have no baselines to share, so they keep their place in the order.
        if variant[0].changes_scene || variant[0].is_given() {
            scenes.extend(own_scenes.map(|setups| setups.iter().collect()));
        } else {
            shared.iter_mut().zip(own_scenes).for_each(|(scene, setups)| scene.extend(setups));
        }
    }
    scenes.extend(shared.into_iter().filter(|scene| !scene.is_empty()));
    scenes.iter().map(|setups| entries(setups, &scenario.scored, sweeps_scene)).collect()
}

/// The runs for `setups` that face one scene: these `kinds`, or else the setups' own, and then the baselines.
/// The last is the perfect predictor, unless the aim is given and no predictor has a say.
#[inline(never)]
fn entries(setups: &[&Setup], kinds: &[PredictorKind], sweeps_scene: bool) -> Result<Vec<Entry>, Error> {
    let asked_for = |setup| Entry { setup, is_baseline: false, is_asked_for: true };
    let mut scene = setups[0].clone();
    if scene.is_given() {
        return Ok(setups.iter().copied().cloned().map(asked_for).collect());
    }
    if !scene.changes_scene {
        scene.variant = None;
    }
    let mut scored = Vec::new();
    if kinds.is_empty() {
        scored.extend(setups.iter().copied().cloned());
    } else {
        let mut by_point = setups.to_vec();
        by_point.order_by_key(|setup| setup.point.as_ref().map(|point| point.index));
        for setups in by_point.chunk_by(|a, b| a.point == b.point) {
            scored.extend(of_kinds(
                setups,
                &Setup { variant: scene.variant.clone(), ..setups[0].clone() },
                kinds,
            )?);
        }
    }
    if !sweeps_scene {
        scene.point = None;
    }

    let mut baselines = Vec::new();
    for kind in BASELINES {
        // A setup that is this baseline already is not run twice, unless its own weapon is what is being judged.
        let is_it = |setup: &Setup| {
            is_of(&setup.predictor, kind)
                && setup.variant == scene.variant
                && setup.point == scene.point
                && Handicap::of(setup).is_empty()
        };
        let own = scored.iter().position(is_it);
        let setup = match own {
            Some(index) => scored.remove(index),
            None => Setup { predictor: NamedBelief::of_kind(kind)?, ..scene.clone() },
        };
        baselines.push(Entry { setup, is_baseline: true, is_asked_for: own.is_some() });
    }
    Ok(scored.into_iter().map(asked_for).chain(baselines).collect())
}

/// The setups for each kind. A kind that the file sets up keeps its settings.
fn of_kinds(setups: &[&Setup], scene: &Setup, kinds: &[PredictorKind]) -> Result<Vec<Setup>, Error> {
    let mut chosen = Vec::new();
    for &kind in kinds {
        let own = setups.iter().copied().filter(|setup| is_of(&setup.predictor, kind));
        let own: Vec<Setup> = own.cloned().collect();
        if own.is_empty() {
            let predictor = match scene.scored.iter().find(|predictor| is_of(predictor, kind)) {
                Some(predictor) => predictor.clone(),
                None => NamedBelief::of_kind(kind)?,
            };
            chosen.push(Setup { predictor, ..scene.clone() });
        }
        chosen.extend(own);
    }
    Ok(chosen)
}

fn is_of(predictor: &NamedBelief, kind: PredictorKind) -> bool {
    predictor.name == spec::name_of(kind)
}
