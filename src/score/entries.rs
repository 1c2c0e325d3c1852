//! Which predictors are run against a scene.

use crate::diagnostic::Error;
use crate::scenario::{NamedBelief, Setup};
use crate::spec::{self, PredictorKind};

/// Not leading at all, and knowing the truth, which no predictor can better.
const BASELINES: [PredictorKind; 2] = [PredictorKind::Hold, PredictorKind::Perfect];

/// One predictor to run.
pub(super) struct Entry {
    pub setup: Setup,
    pub is_baseline: bool,
}

/// The runs for `setups` that face one scene: these `kinds`, or else the setups' own, and then the baselines.
/// The last is the perfect predictor.
pub(super) fn entries(setups: &[&Setup], kinds: &[PredictorKind]) -> Result<Vec<Entry>, Error> {
    let mut scene = setups[0].clone();
    if !scene.changes_scene {
        scene.variant = None;
    }
    let mut scored = if kinds.is_empty() {
        setups.iter().copied().cloned().collect()
    } else {
        of_kinds(setups, &scene, kinds)?
    };
    let mut baselines = Vec::new();
    for kind in BASELINES {
        // A setup that is this baseline already is not run twice.
        let own =
            scored.iter().position(|setup| is_of(&setup.predictor, kind) && setup.variant == scene.variant);
        let setup = match own {
            Some(index) => scored.remove(index),
            None => Setup { predictor: NamedBelief::of_kind(kind)?, ..scene.clone() },
        };
        baselines.push(Entry { setup, is_baseline: true });
    }
    Ok(scored.into_iter().map(|setup| Entry { setup, is_baseline: false }).chain(baselines).collect())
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
