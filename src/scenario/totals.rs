//! The limits on all of a file's setups together.

use super::checker::Checker;
use super::findings::{Checked, Findings};
use super::recipe::{MOST_CHECKED_VALUES, Recipe};
use super::sensor;
use super::setup::Setup;
use super::sweep::Sweep;
use crate::spec::{SiteId, Sites, SweptValue};

/// The launches of all variants together, whose results must fit in memory.
pub(crate) const MOST_LAUNCHES: usize = 500_000;

/// Every variant is kept at every point of a sweep.
const MOST_SETUPS: usize = 100_000;

/// Refuses a sweep that would copy too much, and warns of a flag that it overrides.
pub(super) fn check_sweep(checker: &mut Checker<'_>, sweep: Sweep, recipes: &[Recipe]) -> Checked<Sweep> {
    for axis in sweep.axes.iter().filter(|axis| axis.key.is_set_by_flag(&recipes[0].tree)) {
        checker.warn(format!(
            "--set has no effect on `{}`, which is swept; --set 'sweep=[]' ends the sweep",
            axis.name
        ));
    }
    let swept: usize =
        sweep.axes.iter().filter_map(|axis| axis.values.iter().map(SweptValue::size).max()).sum();
    let values: usize = recipes.iter().map(|recipe| recipe.tree.size() + swept).sum();
    let message = if recipes.len() * sweep.point_count() > MOST_SETUPS {
        "the variants × the sweep's points are over the limit of 100,000"
    } else if values.saturating_mul(sweep.point_count()) > MOST_CHECKED_VALUES {
        "the values in this file × the sweep's points are over the limit of 5,000,000"
    } else {
        return Ok(sweep);
    };
    Err(checker
        .report(sweep.place.error(message).hint("take fewer steps, or move a long path to a track file")))
}

/// Holds all the setups together to their limits. `culprit` is what multiplies them.
pub(super) fn check_totals(sites: &Sites<'_>, culprit: SiteId, setups: &[&Setup], findings: &mut Findings) {
    if setups.iter().map(|setup| setup.fire.count).sum::<usize>() > MOST_LAUNCHES {
        let is = "takes the file over the limit of 500,000 launches in all";
        findings.report(sites.mistake(culprit, is, "lower `fire.count`, or split the file"));
    }
    let observations =
        |setup: &&Setup| setup.sensor.map_or(0.0, |sensor| sensor.kept() * setup.fire.count as f64);
    let mut variants = setups.chunk_by(|a, b| a.point.is_some() && a.variant == b.variant);
    if variants.any(|points| points.iter().map(observations).sum::<f64>() > sensor::MOST_IN_A_RUN) {
        let is = "takes a variant over the limit of 100,000,000 observations";
        findings.report(sites.mistake(
            culprit,
            is,
            "take fewer steps, or lower the sensor's `rate` or `history`",
        ));
    }
}
