//! One run of a score, with each of its seeds, and the little that is kept of it.

use super::progress::Progress;
use crate::diagnostic::{Diagnostic, Error};
use crate::flight::Departure;
use crate::report::warning_texts;
use crate::scenario::Setup;
use crate::simulate::{Effort, Launch, Outcome, Supervision, in_parallel, of_variant, run};
use crate::solver::Role;
use crate::text::trimmed;

/// A launch that is this many seconds short of the warm-up's end is so only by rounding.
const ROUNDING: f64 = 1e-9;

/// How every trial of a score is run.
#[derive(Clone, Copy)]
pub(super) struct Bench<'a> {
    pub seeds: usize,
    pub warmup: Option<f64>,
    pub progress: &'a dyn Progress,
}

pub(super) struct Trial {
    /// Those that count, seed after seed.
    launches: Vec<LaunchSummary>,
    /// How many of them each seed has. At least 1.
    in_a_seed: usize,
    pub warnings: Vec<String>,
}

struct LaunchSummary {
    /// The optimal, or the given shot.
    first: Option<ShotSummary>,
    lob: Option<ShotSummary>,
}

#[derive(Clone, Copy)]
pub(super) struct ShotSummary {
    /// The index of its launch.
    pub launch: usize,
    pub outcome: Outcome,
    pub intended: Departure,
    pub flight_time: f64,
    pub radius: f64,
    pub miss: f64,
    pub lead_error: f64,
    pub prediction_error: f64,
}

impl Bench<'_> {
    /// Tells the progress of a trial that is to come.
    pub fn plan(&self, setup: &Setup) {
        self.progress.planned(self.seeds * setup.fire.count);
    }

    /// The times of a setup's launches that count.
    pub fn counted_times(&self, setup: &Setup) -> impl Iterator<Item = f64> {
        let start = self.warmup.map_or(f64::NEG_INFINITY, |warmup| warmup - ROUNDING);
        setup.fire.times().skip_while(move |&time| time < start)
    }

    /// Plans and runs a trial that was not foreseen.
    pub fn another_trial(&self, setup: &Setup) -> Result<Trial, Error> {
        self.plan(setup);
        self.trial(setup, &Effort::default())
    }

    /// Runs a trial that has been planned.
    pub fn trial(&self, setup: &Setup, total: &Effort) -> Result<Trial, Error> {
        let in_a_seed = self.counted_times(setup).count();
        if in_a_seed == 0 {
            let last = trimmed(setup.fire.time(setup.fire.count - 1));
            let error = Diagnostic::new(format!("--warmup leaves no launch{} to count", of_variant(setup)));
            return Err(error.hint(format!("the last is at t = {last} s")).into());
        }
        let effort = Effort::default();
        let mut trial = self.of_seed(setup, in_a_seed, &effort)?;
        if self.seeds > 1 && effort.is_on_course_to_fail(1, self.seeds) {
            let error =
                Diagnostic::new(format!("{} seeds would pass the limit on work for one run", self.seeds));
            return Err(error.hint("lower --seeds or `fire.count`").into());
        }
        let offsets: Vec<u64> = (1..self.seeds as u64).collect();
        for more in
            in_parallel(&offsets, &|&offset| self.of_seed(&setup.reseeded(offset), in_a_seed, &effort))
        {
            trial.launches.extend(more?.launches);
        }
        total.absorb(&effort);
        Ok(trial)
    }

    /// Keeps the last `counted` launches.
    fn of_seed(&self, setup: &Setup, counted: usize, total: &Effort) -> Result<Trial, Error> {
        let first_role = if setup.is_given() { Role::Given } else { Role::Optimal };
        let summarise = |launch, _: &_| {
            let of = |role| ShotSummary::of(setup, &launch, role);
            Ok(LaunchSummary { first: of(first_role), lob: of(Role::Lob) })
        };
        let progress = |done| self.progress.done(done);
        let mut run =
            run(setup, summarise, Supervision { progress: &progress, ..Supervision::within(total) })?;
        let warnings = warning_texts(&run);
        run.launches.drain(..setup.fire.count - counted);
        Ok(Trial { warnings, launches: run.launches, in_a_seed: counted })
    }
}

impl Trial {
    /// How many launches count, of all seeds.
    pub fn launch_count(&self) -> usize {
        self.launches.len()
    }

    /// Each launch's shot of this role, if it has one.
    pub fn shots(&self, role: Role) -> impl Iterator<Item = Option<ShotSummary>> {
        self.launches.iter().map(move |launch| if role == Role::Lob { launch.lob } else { launch.first })
    }

    /// The same for the scenario's own seed alone.
    pub fn of_first_seed(&self, role: Role) -> impl Iterator<Item = Option<ShotSummary>> {
        self.shots(role).take(self.in_a_seed)
    }

    /// Whether each launch hit with its shot of this role.
    pub fn hits(&self, role: Role) -> impl Iterator<Item = bool> {
        self.shots(role).map(|shot| shot.is_some_and(|shot| shot.outcome == Outcome::Hit))
    }

    pub fn hit_rate(&self, role: Role) -> f64 {
        self.hits(role).filter(|&hit| hit).count() as f64 / self.launches.len() as f64
    }
}

impl ShotSummary {
    fn of(setup: &Setup, launch: &Launch, role: Role) -> Option<Self> {
        let shot = launch.counted_shot(setup, role)?;
        Some(Self {
            launch: launch.index,
            outcome: shot.outcome,
            intended: shot.intended,
            flight_time: shot.aim.flight_time,
            radius: launch.radius,
            miss: shot.approach.distance,
            lead_error: shot.lead_error,
            prediction_error: launch.prediction_error(shot.aim.flight_time),
        })
    }
}
