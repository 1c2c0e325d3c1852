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

/// What the variants that have been checked come to together.
pub(super) struct Totals<'a> {
    sites: &'a Sites<'a>,
    /// The key that multiplies the setups.
    culprit: SiteId,
    launches: usize,
}

impl<'a> Totals<'a> {
    pub fn new(sites: &'a Sites<'a>, culprit: SiteId) -> Self {
        Self { sites, culprit, launches: 0 }
    }

    /// Adds one variant's setups, and fails once a limit is passed, so that the rest need not be checked.
    pub fn add(&mut self, setups: &[Checked<Setup>], findings: &mut Findings) -> Checked<()> {
        let mut observations = 0.0;
        for setup in setups.iter().flatten() {
            self.launches = self.launches.saturating_add(setup.fire.count);
            observations += setup.sensor.map_or(0.0, |sensor| sensor.kept() * setup.fire.count as f64);
        }
        let mut checked = Ok(());
        if self.launches > MOST_LAUNCHES {
            let is = "takes the file over the limit of 500,000 launches in all";
            let hint = "lower `fire.count`, or split the file";
            checked = Err(findings.report(self.sites.mistake(self.culprit, is, hint)));
        }
        if observations > sensor::MOST_IN_A_RUN {
            let is = "takes a variant over the limit of 100,000,000 observations";
            let hint = "take fewer steps, or lower the sensor's `rate` or `history`";
            checked = Err(findings.report(self.sites.mistake(self.culprit, is, hint)));
        }
        checked
    }
}
