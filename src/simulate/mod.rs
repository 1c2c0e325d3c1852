//! Launches and what comes of them: each is predicted, aimed at the prediction, flown, and scored
//! against the truth.

mod approach;
mod collide;
mod effort;
mod launch;
mod reason;
mod results;
mod score;

use std::sync::Arc;

use rayon::prelude::*;

use crate::diagnostic::Error;
use crate::motion::Motion;
use crate::predict::{Belief, Knowledge};
use crate::scenario::Setup;
use crate::solver::{Method, Solver};
use crate::text::{seconds, trimmed};
pub(crate) use collide::Obstruction;
use effort::Effort;
pub(crate) use launch::{FiredShot, Launch};
pub use results::{Outcome, Results, Shot, Unsolved};
#[cfg(feature = "cli")]
pub(crate) use score::Progress;
pub(crate) use score::percentile;
pub use score::{Score, Scores};

/// Launches are run in batches, between which progress is shown and the effort is checked. They
/// start small, so that a hopeless run is stopped early.
const FIRST_BATCH: usize = 8;
const LARGEST_BATCH: usize = 2048;

/// What `keep` made of each launch, in order.
pub(crate) struct Run<T> {
    pub launches: Vec<T>,
    pub warnings: Vec<String>,
}

/// Runs every launch, on all cores. `progress` is told how many more are done.
pub(crate) fn run<T: Send>(
    setup: &Setup,
    keep: impl Fn(Launch) -> Result<T, Error> + Sync,
    progress: &dyn Fn(usize),
) -> Result<Run<T>, Error> {
    let mut session = match &setup.predictor.belief {
        Belief::Command(command) => Some(command.start().map_err(|error| blame_predictor(setup, error))?),
        _ => None,
    };
    let (mut launches, effort) = (Vec::with_capacity(setup.fire.count), Arc::new(Effort::default()));
    while launches.len() < setup.fire.count {
        let size = launches.len().clamp(FIRST_BATCH, LARGEST_BATCH);
        let batch = launches.len()..setup.fire.count.min(launches.len() + size);
        // A command may keep state, so it is asked in order; only the solving is shared out.
        let answers: Vec<Motion> = match &mut session {
            Some(session) => batch
                .clone()
                .map(|index| predict(setup, index, |known| session.predict(known)))
                .collect::<Result<_, _>>()?,
            None => Vec::new(),
        };
        let one = |index: usize| {
            let prediction = match &setup.predictor.belief {
                Belief::Perfect => setup.target.motion.starting(setup.fire.time(index)),
                Belief::Predictor(predictor) => predict(setup, index, |known| predictor.predict(known))?,
                Belief::Command(_) => answers[index - batch.start].clone(),
            };
            keep(Launch::new(setup, index, prediction, Arc::clone(&effort))?)
        };
        let unless_spent = |index: usize| (!effort.is_spent()).then(|| one(index));
        // Starting the threads takes longer than a few launches do.
        let done: Vec<Option<Result<T, Error>>> = if batch.len() < FIRST_BATCH {
            batch.clone().map(unless_spent).collect()
        } else {
            batch.clone().into_par_iter().map(unless_spent).collect()
        };
        effort.check(setup, batch.end)?;
        for kept in done.into_iter().flatten() {
            launches.push(kept?);
        }
        progress(batch.len());
    }
    Ok(Run { launches, warnings: effort.warning(setup).into_iter().chain(outlasts_track(setup)).collect() })
}

/// A target waits where its track ends, and easy hits on it would flatter any predictor.
fn outlasts_track(setup: &Setup) -> Option<String> {
    let end = setup.target.recorded_until?;
    let last = setup.target.motion.path().position(end);
    let times = (0..setup.fire.count).map(|index| setup.fire.time(index));
    let late = times.filter(|&time| time + setup.weapon.after(time).typical_time(last) > end).count();
    (late > 0).then(|| {
        let (variant, count, end) = (effort::of(setup), setup.fire.count, seconds(end));
        format!("the track{variant} ends at {end}, too soon for {late} of {count} launches; the target then stands still")
    })
}

fn predict(
    setup: &Setup,
    index: usize,
    ask: impl FnOnce(&Knowledge) -> Result<Motion, Error>,
) -> Result<Motion, Error> {
    let (now, truth) = (setup.fire.time(index), setup.target.motion.path());
    let weapon = setup.weapon.after(now);
    let times = |seen| {
        let usual = weapon.horizon(seen);
        // Stepping's `max_time` bounds its guesses, and not its shots.
        let least = if setup.solver.method == Method::Exact { 0.0 } else { usual };
        (weapon.typical_time(seen), setup.solver.max_time.unwrap_or(usual).max(least))
    };
    let knowledge = Knowledge::gather(truth, setup.sensor.as_ref(), setup.world.axes, now, times)
        .ok_or_else(|| no_value(setup, now - setup.sensor.map_or(0.0, |sensor| sensor.latency)))?;
    ask(&knowledge).map_err(|error| blame_predictor(setup, error.during(&name_launch(setup, index))))
}

/// The solver for one launch, as that launch used it.
pub(crate) fn solver<'a>(setup: &Setup, time: f64, prediction: &'a Motion) -> Solver<'a> {
    Solver::new(setup.weapon.after(time), prediction.path(), setup.solver.max_time)
}

fn name_launch(setup: &Setup, index: usize) -> String {
    format!("launch {}{} (t = {} s)", index + 1, effort::of(setup), trimmed(setup.fire.time(index)))
}

fn blame_predictor(setup: &Setup, error: Error) -> Error {
    error.placed(setup.predictor.place.as_ref())
}

/// The error for a target whose formula fails at a time that is needed.
pub(crate) fn no_value(setup: &Setup, t: f64) -> Error {
    let error = setup.target.place.error(format!("the target's motion has no value at t = {}", trimmed(t)));
    error
        .hint("look for a division by zero, an overflow, or the root or logarithm of a negative number")
        .into()
}
