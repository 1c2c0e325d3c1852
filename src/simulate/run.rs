//! All the launches of one variant, on all cores.

use rayon::prelude::*;

use super::effort::Effort;
use super::forecast::{Forecaster, LARGEST_BATCH, forecasts};
use super::given;
use super::launch::Launch;
use super::warning::{Tally, Warning};
use crate::diagnostic::Error;
use crate::scenario::Setup;
use crate::solver::Method;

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

/// What the caller of a run is told, and can stop it by.
#[derive(Clone, Copy)]
pub(crate) struct Supervision<'a> {
    /// Is told how many more launches are done.
    pub progress: &'a (dyn Fn(usize) + Sync),
    /// Asked now and then. Once it is false, the run fails.
    pub is_wanted: &'a (dyn Fn() -> bool + Sync),
    /// The effort of all the runs, to which this one's is added.
    pub total: &'a Effort,
}

impl<'a> Supervision<'a> {
    /// It only counts the effort.
    pub fn within(total: &'a Effort) -> Self {
        Self { progress: &|_| {}, is_wanted: &|| true, total }
    }
}

/// One launch of a run, without the others.
pub(crate) fn one_launch(setup: &Setup, index: usize, total: &Effort) -> Result<Launch, Error> {
    let launch = match setup.solver.method {
        Method::Given(direction) => given::launch(setup, index, direction)?,
        _ => Launch::aimed(setup, index, forecasts(setup, &[index])?.remove(0).motion)?,
    };
    total.add_launch(&launch);
    Ok(launch)
}

/// Runs every launch, and keeps what `keep` makes of it. Any more searching that `keep` does counts
/// toward the run's [`Effort`].
pub(crate) fn run<'a, T: Send>(
    setup: &'a Setup,
    keep: impl Fn(Launch, &Effort) -> Result<T, Error> + Sync,
    Supervision { progress, is_wanted, total }: Supervision<'_>,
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
            let launch = if let Method::Given(direction) = setup.solver.method {
                given::launch(setup, index, direction)?
            } else {
                let forecast = prepared.forecast(index)?;
                let launch = Launch::aimed(setup, index, forecast.motion.clone())?;
                tally.add_forecast(setup, &launch, &forecast);
                launch
            };
            tally.add_launch(&launch);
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
    total.absorb(&effort);
    Ok(Run { setup, launches, warnings: tally.into_warnings(setup, &effort) })
}
