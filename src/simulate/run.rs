//! All the launches of one variant, on all cores.

use rayon::prelude::*;

use super::effort::Effort;
use super::errors::{predictor_failed, target_has_no_value};
use super::launch::Launch;
use crate::diagnostic::Error;
use crate::motion::Motion;
use crate::predict::{Belief, FlightTimes, Knowledge};
use crate::scenario::Setup;
use crate::solver::Method;

/// Launches are run in batches, between which progress is shown and the effort is checked. They
/// start small, so that a hopeless run is stopped early.
const FIRST_BATCH: usize = 8;
const LARGEST_BATCH: usize = 2048;

/// One variant, simulated.
pub(crate) struct Run<'a, T = Launch> {
    pub setup: &'a Setup,
    /// What was kept of each launch, in order. There is at least one.
    pub launches: Vec<T>,
    pub warnings: Vec<Warning>,
}

/// What the reader should know before trusting a run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Warning {
    /// The search reached its bound on work in this many launches.
    WorkLimit { launches: usize },
    /// The recording ends too soon for this many launches. The target then stands still, and easy
    /// hits on it would flatter any predictor.
    RecordingEnds { at: f64, late_launches: usize },
}

/// Runs every variant, and keeps its launches whole.
pub(crate) fn runs(setups: &[Setup]) -> Result<Vec<Run<'_>>, Error> {
    setups.iter().map(|setup| run(setup, |launch, _| Ok(launch), &|_| {})).collect()
}

/// Runs every launch, and keeps what `keep` makes of it. Any more searching that `keep` does counts
/// toward the run's [`Effort`]. `progress` is told how many more launches are done.
pub(crate) fn run<'a, T: Send>(
    setup: &'a Setup,
    keep: impl Fn(Launch, &Effort) -> Result<T, Error> + Sync,
    progress: &dyn Fn(usize),
) -> Result<Run<'a, T>, Error> {
    let mut session = None;
    if let Belief::Command(command) = &setup.predictor.belief {
        session = Some(command.start().map_err(|error| error.placed(setup.predictor.place.as_ref()))?);
    }
    let effort = Effort::default();
    let mut launches = Vec::with_capacity(setup.fire.count);
    while launches.len() < setup.fire.count {
        let size = launches.len().clamp(FIRST_BATCH, LARGEST_BATCH);
        let batch = launches.len()..setup.fire.count.min(launches.len() + size);

        // A command may keep state, so it is asked in order, and only the solving is shared out.
        let mut answers = Vec::new();
        if let Some(session) = &mut session {
            for index in batch.clone() {
                answers.push(predict(setup, index, |knowledge| session.predict(knowledge))?);
            }
        }
        let simulate = |index: usize| {
            let prediction = match &setup.predictor.belief {
                Belief::Perfect => setup.target.motion.starting(setup.fire.time(index)),
                Belief::Predictor(predictor) => predict(setup, index, |known| predictor.predict(known))?,
                Belief::Command(_) => answers[index - batch.start].clone(),
            };
            let launch = Launch::new(setup, index, prediction)?;
            effort.add_launch(&launch);
            keep(launch, &effort)
        };
        let unless_spent = |index: usize| if effort.is_spent() { None } else { Some(simulate(index)) };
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
    Ok(Run { setup, launches, warnings: warnings(setup, &effort) })
}

/// Gathers what is known at a launch, and has `ask` predict from it.
fn predict(
    setup: &Setup,
    index: usize,
    ask: impl FnOnce(&Knowledge) -> Result<Motion, Error>,
) -> Result<Motion, Error> {
    let now = setup.fire.time(index);
    let weapon = setup.weapon.after(now);
    let flight_times = |last_seen| {
        let usual = weapon.horizon(last_seen);
        let chosen = setup.solver.max_time.unwrap_or(usual);
        // Stepping's `max_time` bounds its guesses, and not its shots.
        let horizon = if setup.solver.method == Method::Exact { chosen } else { chosen.max(usual) };
        FlightTimes { typical_time: weapon.typical_time(last_seen), horizon }
    };
    let truth = setup.target.motion.path();
    let Some(knowledge) =
        Knowledge::gather(truth, setup.sensor.as_ref(), setup.world.axes, now, flight_times)
    else {
        let latency = setup.sensor.map_or(0.0, |sensor| sensor.latency);
        return Err(target_has_no_value(setup, now - latency));
    };
    ask(&knowledge).map_err(|error| predictor_failed(setup, index, error))
}

fn warnings(setup: &Setup, effort: &Effort) -> Vec<Warning> {
    let mut warnings = Vec::new();
    if effort.given_up() > 0 {
        warnings.push(Warning::WorkLimit { launches: effort.given_up() });
    }
    if let Some(end) = setup.target.recorded_until {
        let last_position = setup.target.motion.path().position(end);
        let arrives_late = |time: &f64| time + setup.weapon.after(*time).typical_time(last_position) > end;
        let times = (0..setup.fire.count).map(|index| setup.fire.time(index));
        let late_launches = times.filter(arrives_late).count();
        if late_launches > 0 {
            warnings.push(Warning::RecordingEnds { at: end, late_launches });
        }
    }
    warnings
}
