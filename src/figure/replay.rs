//! A run as its figure plays it.

use std::f64::consts::SQRT_2;
use std::ops::Range;

use crate::diagnostic::Error;
use crate::motion::Motion;
use crate::report::{Results, warning_texts};
use crate::scenario::{LaunchChoice, Scenario, Setup, Target};
use crate::simulate::{Effort, FiredShot, Launch, NoShot, Outcome, Run, Supervision, across, explain, run};
use crate::solver::Role;
use crate::spec::LayoutName;
use crate::statistics::percentile;
use crate::words::Words;

/// The run of one variant at one point of any sweep, and the launches of it that are played.
pub(super) struct Replay<'a> {
    run: Run<'a>,
    /// Its place among the figure's runs.
    pub index: usize,
    played: Range<usize>,
    /// For each played launch, the shots that it lacks.
    missing: Vec<Vec<NoShot>>,
    /// The scenario's time when the figure's clock starts.
    pub start: f64,
}

/// Runs every setup. Once `is_wanted` is false, it fails.
pub(super) fn replays<'a>(
    scenario: &'a Scenario,
    is_wanted: &(dyn Fn() -> bool + Sync),
) -> Result<Vec<Replay<'a>>, Error> {
    let Scenario { setups, sweep, figure, .. } = scenario;
    let indices: Vec<usize> = (0..setups.len()).collect();
    let simulate = |index: usize, total: &Effort| {
        run(&setups[index], |launch, _| Ok(launch), Supervision { is_wanted, ..Supervision::within(total) })
    };
    let mut choice = figure.launch;
    // Runs that share a plot are compared on one launch, though each has its own worst.
    if figure.layout != LayoutName::Panels && choice == LaunchChoice::Worst && setups[0].fire.count > 1 {
        choice = LaunchChoice::One(worst(&simulate(0, &Effort::default())?.launches));
    }
    let earliest = setups.iter().map(|setup| setup.fire.start).fold(f64::INFINITY, f64::min);
    across(&indices, sweep.as_ref(), |&index, total| {
        let run = simulate(index, total)?;
        let chosen = match choice {
            LaunchChoice::All => None,
            LaunchChoice::One(launch) => Some(launch.min(run.launches.len() - 1)),
            LaunchChoice::Worst => Some(worst(&run.launches)),
        };
        let played = chosen.map_or(0..run.launches.len(), |launch| launch..launch + 1);
        let start = chosen.map_or(earliest, |launch| run.setup.fire.time(launch));
        let explained = run.launches[played.clone()].iter().map(|launch| explain(run.setup, launch, total));
        let missing = explained.collect::<Result<_, _>>()?;
        Ok(Replay { run, index, played, missing, start })
    })
}

/// The earliest launch whose first shot misses by most. One with no shot has nothing to show, and comes last.
fn worst(launches: &[Launch]) -> usize {
    let miss =
        |launch: &Launch| launch.shots.first().map_or(f64::NEG_INFINITY, |shot| shot.approach.distance);
    launches.iter().rev().max_by(|a, b| miss(a).total_cmp(&miss(b))).map_or(0, |launch| launch.index)
}

impl<'a> Replay<'a> {
    pub fn setup(&self) -> &'a Setup {
        self.run.setup
    }

    /// How the target moves on the scenario's clock or, with none, where the first shot lands.
    pub fn truth(&self) -> &Motion {
        self.setup().target.as_ref().map_or(&self.launches()[0].truth, Target::motion)
    }

    /// Every launch, played or not. There is at least one.
    pub fn launches(&self) -> &[Launch] {
        &self.run.launches
    }

    /// There is at least one.
    pub fn played(&self) -> &[Launch] {
        &self.run.launches[self.played.clone()]
    }

    /// The first of those, alone.
    pub fn first_played(&self) -> &[Launch] {
        &self.played()[..1]
    }

    pub fn plays_all(&self) -> bool {
        self.played.len() == self.run.launches.len()
    }

    /// Whether the launch at `index` is played while others are not.
    pub fn picks(&self, index: usize) -> bool {
        !self.plays_all() && index == self.played()[0].index
    }

    /// The hit radius of a usual launch, since the default radius changes with the distance.
    pub fn median_radius(&self) -> Option<f64> {
        percentile(&mut self.launches().iter().map(|launch| launch.radius).collect::<Vec<_>>(), 0.5)
    }

    pub fn played_shots(&self) -> impl Iterator<Item = &FiredShot> {
        self.played().iter().flat_map(|launch| &launch.shots)
    }

    /// The shots that the played launches lack.
    pub fn missing(&self) -> impl Iterator<Item = &NoShot> {
        self.missing.iter().flatten()
    }

    /// How many of those have this role.
    pub fn missing_count(&self, role: Role) -> usize {
        self.missing().filter(|missing| missing.role == role).count()
    }

    /// How many of all the launches hit with their shot of this role.
    pub fn hits(&self, role: Role) -> usize {
        let shots = self.launches().iter().filter_map(|launch| launch.counted_shot(self.setup(), role));
        shots.filter(|shot| shot.outcome == Outcome::Hit).count()
    }

    /// The same as a share of the launches.
    pub fn hit_rate(&self, role: Role) -> f64 {
        self.hits(role) as f64 / self.launches().len() as f64
    }

    /// The time that a launch concerns. With no shot, that is about as long as one would fly.
    pub fn span(&self, launch: &Launch) -> f64 {
        if let Some(last_end) = launch.shots.iter().map(FiredShot::end).reduce(f64::max) {
            return last_end;
        }
        let weapon = self.setup().weapon_at(launch.time);
        let target = launch.true_position(0.0);
        // The shot of greatest range leaves at 45°, and is up for √2·v/g.
        let farthest = SQRT_2 * weapon.typical_speed(target) / weapon.flight.gravity;
        if farthest.is_normal() { farthest } else { 2.0 * weapon.typical_time(target) }
    }

    /// The scenario's time when the last of these launches is over.
    pub fn end(&self, launches: &[Launch]) -> f64 {
        let ends = launches.iter().zip(self.watched_spans(launches)).map(|(launch, span)| launch.time + span);
        ends.fold(self.start, f64::max)
    }

    /// How long each launch is worth watching. Among others that fire, one with no shot is not waited for.
    fn watched_spans(&self, launches: &[Launch]) -> impl Iterator<Item = f64> {
        let has_shots = launches.iter().any(|launch| !launch.shots.is_empty());
        launches
            .iter()
            .map(move |launch| if has_shots && launch.shots.is_empty() { 0.0 } else { self.span(launch) })
    }

    /// Adds the shots of the played launches, and those that they lack.
    pub fn add_results(&self, results: &mut Results, words: &Words) {
        for (launch, missing) in self.played().iter().zip(&self.missing) {
            let more = Results::of_launch(self.setup(), launch, missing, words, &Effort::default());
            results.extend(more, self.setup());
        }
    }

    /// Those of the whole run.
    pub fn warnings(&self) -> Vec<String> {
        warning_texts(&self.run)
    }
}

/// Picks the launches of a run that a view plays.
pub(super) type LaunchPicker<'a> = fn(&'a Replay<'a>) -> &'a [Launch];

/// The last of some launches that has any shot, or else the first.
pub(super) fn featured(launches: &[Launch]) -> &Launch {
    launches.iter().rfind(|launch| !launch.shots.is_empty()).unwrap_or(&launches[0])
}

/// The longest that any played launch is worth watching.
pub(super) fn longest_span(replays: &[Replay<'_>]) -> f64 {
    replays.iter().flat_map(|replay| replay.watched_spans(replay.played())).fold(0.0, f64::max)
}
