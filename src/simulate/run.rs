//! All the launches of one variant, on all cores.

use super::aiming::Aimed;
use super::effort::Effort;
use super::forecast::{Forecaster, LARGEST_BATCH, forecasts};
use super::launch::Launch;
use super::orders::Orders;
use super::parallel::in_parallel;
use super::turret::Turning;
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

/// One launch of a run. The earlier ones are only aimed, and only if a turret has to follow them.
pub(crate) fn one_launch(setup: &Setup, index: usize, total: &Effort) -> Result<Launch, Error> {
    let mut turning = Turning::start(setup);
    let first = if turning.is_some() { 0 } else { index };
    let indices: Vec<usize> = (first..=index).collect();
    let forecasts = if setup.is_given() { Vec::new() } else { forecasts(setup, &indices)? };
    let orders = Orders::start(setup)?.map(|mut orders| orders.next(0..index + 1)).transpose()?;
    let mut aim = |index: usize| {
        let mut aimed = match &orders {
            Some(orders) => Aimed::as_given(orders[index], setup, index)?,
            None => Aimed::at(forecasts[index - first].motion.clone(), setup, index)?,
        };
        total.add_aiming(&aimed);
        if let Some(turning) = &mut turning {
            turning.follow(&mut aimed);
        }
        Ok::<_, Error>(aimed)
    };
    for earlier in first..index {
        aim(earlier)?;
    }
    total.fire(setup, aim(index)?)
}

/// Runs every launch, and keeps what `keep` makes of it. Any more searching that `keep` does counts
/// toward the run's [`Effort`].
pub(crate) fn run<'a, T: Send + Sync>(
    setup: &'a Setup,
    keep: impl Fn(Launch, &Effort) -> Result<T, Error> + Sync,
    Supervision { progress, is_wanted, total }: Supervision<'_>,
) -> Result<Run<'a, T>, Error> {
    let mut forecaster = Forecaster::start(setup)?;
    let mut orders = Orders::start(setup)?;
    let mut turning = Turning::start(setup);
    let tally = Tally::default();
    let effort = Effort::default();
    let mut launches = Vec::with_capacity(setup.fire.count);
    while launches.len() < setup.fire.count {
        let size = launches.len().clamp(FIRST_BATCH, LARGEST_BATCH);
        let batch = launches.len()..setup.fire.count.min(launches.len() + size);
        let prepared = forecaster.prepare(batch.clone())?;
        let given = orders.as_mut().map(|orders| orders.next(batch.clone())).transpose()?;
        let aim = |&index: &usize| {
            let aimed = if let Some(given) = &given {
                Aimed::as_given(given[index - batch.start], setup, index)?
            } else {
                let forecast = prepared.forecast(index)?;
                let aimed = Aimed::at(forecast.motion.clone(), setup, index)?;
                tally.add_forecast(setup, &aimed, &forecast);
                aimed
            };
            effort.add_aiming(&aimed);
            Ok(aimed)
        };
        let fire = |aimed: Result<Aimed, Error>| {
            let launch = effort.fire(setup, aimed?)?;
            tally.add_launch(&launch);
            keep(launch, &effort)
        };
        let checkpoint = effort.checkpoint(&batch, setup.fire.count);
        let goes_on = || !checkpoint.is_sure_to_fail() && is_wanted();
        let indices: Vec<usize> = batch.clone().collect();
        let done = if let Some(turning) = &mut turning {
            // Where a barrel has got to depends on every earlier aim, so that step alone is taken in order.
            let mut aimed = each(&indices, &goes_on, &aim);
            aimed.iter_mut().flatten().for_each(|aimed| turning.follow(aimed));
            each(&aimed, &goes_on, &|aimed| fire(aimed.clone()))
        } else {
            each(&indices, &goes_on, &|index| fire(aim(index)))
        };
        if !is_wanted() {
            return Err(Error::new("the run is no longer wanted"));
        }
        checkpoint.check(setup)?;
        for kept in done {
            launches.push(kept?);
        }
        progress(batch.len());
    }
    forecaster.finish()?;
    orders.map_or(Ok(()), Orders::finish)?;
    total.absorb(&effort);
    Ok(Run { setup, launches, warnings: tally.into_warnings(setup, &effort) })
}

/// What `work` makes of each item, in order. Once the run no longer `goes_on`, items are left out.
fn each<Item: Sync, T: Send + Sync>(
    items: &[Item],
    goes_on: &(dyn Fn() -> bool + Sync),
    work: &(dyn Fn(&Item) -> T + Sync),
) -> Vec<T> {
    // Starting the threads takes longer than a few launches do.
    if items.len() < FIRST_BATCH {
        return items.iter().take_while(|_| goes_on()).map(work).collect();
    }
    in_parallel(items, &|item| goes_on().then(|| work(item))).into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;
    use crate::scenario::Scenario;
    use crate::simulate::across;

    const SHOT: &str = "weapon = { speed = 30, gravity = 10 }\ntarget.position = [50, 8]\n";
    /// Seventy of these are the 20 million evaluations after which the pace is judged. Their batch ends at 128.
    const WORK: usize = 286_000;

    fn on_one_thread(work: impl FnOnce() -> Option<Error> + Send) -> String {
        rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work).unwrap().to_string()
    }

    #[test]
    fn a_run_and_a_sweep_stop_as_soon_as_their_refusal_is_certain() {
        let done = AtomicUsize::new(0);
        let spend = |effort: &Effort| {
            done.fetch_add(1, Relaxed);
            effort.add_work(WORK);
            Ok(())
        };
        let many = Scenario::parse(&format!("{SHOT}fire.count = 100000")).unwrap();
        let total = Effort::default();
        let refusal = on_one_thread(|| {
            run(&many.setups[0], |_, effort| spend(effort), Supervision::within(&total)).err()
        });
        assert!(refusal.contains("launches would pass the limit on work"), "{refusal}");
        assert_eq!(done.swap(0, Relaxed), 70);

        let swept =
            Scenario::parse(&format!("{SHOT}sweep = {{ key = 'weapon.speed', values = [30, 40] }}")).unwrap();
        let refusal =
            on_one_thread(|| across(&[(); 100_000], swept.sweep.as_ref(), |_, effort| spend(effort)).err());
        assert!(refusal.contains("this sweep would pass the limit on work"), "{refusal}");
        assert_eq!(done.load(Relaxed), 70);
    }
}
