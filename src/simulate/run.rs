//! All the launches of one variant, on all cores.

use rayon::prelude::*;

use super::effort::Effort;
use super::forecast::{Forecaster, LARGEST_BATCH};
use super::launch::Launch;
use super::warning::{Tally, Warning};
use crate::diagnostic::Error;
use crate::scenario::Setup;

/// Launches are run in batches, between which progress is shown and the effort is checked. They
/// start small, so that a hopeless run is stopped early.
const FIRST_BATCH: usize = 8;

/// One variant, simulated.
pub(crate) struct Run<'a, T = Launch> {
    pub setup: &'a Setup,
    /// What was kept of each launch, in order. There is at least one.
    pub launches: Vec<T>,
    pub warnings: Vec<Warning>,
}

/// Runs every variant, and keeps its launches whole. It fails as soon as it is no longer wanted.
pub(crate) fn runs<'a>(
    setups: &'a [Setup],
    is_wanted: &(dyn Fn() -> bool + Sync),
) -> Result<Vec<Run<'a>>, Error> {
    setups.iter().map(|setup| run_while(setup, |launch, _| Ok(launch), &|_| {}, is_wanted)).collect()
}

/// Runs every launch, and keeps what `keep` makes of it. Any more searching that `keep` does counts
/// toward the run's [`Effort`]. `progress` is told how many more launches are done.
pub(crate) fn run<'a, T: Send>(
    setup: &'a Setup,
    keep: impl Fn(Launch, &Effort) -> Result<T, Error> + Sync,
    progress: &dyn Fn(usize),
) -> Result<Run<'a, T>, Error> {
    run_while(setup, keep, progress, &|| true)
}

fn run_while<'a, T: Send>(
    setup: &'a Setup,
    keep: impl Fn(Launch, &Effort) -> Result<T, Error> + Sync,
    progress: &dyn Fn(usize),
    is_wanted: &(dyn Fn() -> bool + Sync),
) -> Result<Run<'a, T>, Error> {
    let mut forecaster = Forecaster::start(setup)?;
    let tally = Tally::default();
    let effort = Effort::default();
    let mut launches = Vec::with_capacity(setup.fire.count);
    while launches.len() < setup.fire.count {
        let size = launches.len().clamp(FIRST_BATCH, LARGEST_BATCH);
        let batch = launches.len()..setup.fire.count.min(launches.len() + size);
        let prepared = forecaster.prepare(batch.clone())?;
        let simulate = |index: usize| {
            let forecast = prepared.forecast(index)?;
            let launch = Launch::new(setup, index, forecast.motion.clone())?;
            tally.add(setup, &launch, &forecast);
            effort.add_launch(&launch);
            keep(launch, &effort)
        };
        let unless_spent =
            |index: usize| if effort.is_spent() || !is_wanted() { None } else { Some(simulate(index)) };
        // Starting the threads takes longer than a few launches do.
        let done: Vec<Option<Result<T, Error>>> = if batch.len() < FIRST_BATCH {
            batch.clone().map(unless_spent).collect()
        } else {
            batch.clone().into_par_iter().map(unless_spent).collect()
        };
        if !is_wanted() {
            return Err(Error::new("the run is no longer wanted"));
        }
        effort.check(setup, batch.end)?;
        for kept in done.into_iter().flatten() {
            launches.push(kept?);
        }
        progress(batch.len());
    }
    forecaster.finish()?;
    Ok(Run { setup, launches, warnings: tally.into_warnings(setup, &effort) })
}
