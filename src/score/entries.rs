//! Which predictors are run against a scene.

use crate::diagnostic::Error;
use crate::scenario::{NamedBelief, Setup};

/// Not leading at all, and knowing the truth, which no predictor can better.
const BASELINES: [&str; 2] = ["hold", NamedBelief::PERFECT];

/// One predictor to run.
pub(super) struct Entry {
    pub setup: Setup,
    pub is_baseline: bool,
}

/// The runs for `setups` that face one scene: these `kinds`, or else the setups' own, and then the baselines.
pub(super) fn entries(setups: &[&Setup], kinds: &[String]) -> Result<Vec<Entry>, Error> {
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
            scored.iter().position(|setup| setup.predictor.name == kind && setup.variant == scene.variant);
        let setup = match own {
            Some(index) => scored.remove(index),
            None => with_defaults(&scene, kind)?,
        };
        baselines.push(Entry { setup, is_baseline: true });
    }
    Ok(scored.into_iter().map(|setup| Entry { setup, is_baseline: false }).chain(baselines).collect())
}

/// The setups for each kind, once. A kind that the file sets up keeps its settings.
fn of_kinds(setups: &[&Setup], scene: &Setup, kinds: &[String]) -> Result<Vec<Setup>, Error> {
    let mut chosen = Vec::new();
    for (index, kind) in kinds.iter().enumerate() {
        if kinds[..index].iter().any(|earlier| earlier.eq_ignore_ascii_case(kind)) {
            continue;
        }
        let own = setups.iter().copied().filter(|setup| setup.predictor.name.eq_ignore_ascii_case(kind));
        let own: Vec<Setup> = own.cloned().collect();
        if own.is_empty() {
            chosen.push(with_defaults(scene, kind)?);
        }
        chosen.extend(own);
    }
    Ok(chosen)
}

fn with_defaults(scene: &Setup, kind: &str) -> Result<Setup, Error> {
    Ok(Setup { predictor: NamedBelief::of_kind(kind)?, ..scene.clone() })
}
