//! What a figure tells of one variant: its launches, and which of them are played.

use std::ops::Range;

use super::trace::Sampler;
use crate::diagnostic::Error;
use crate::scenario::{LaunchChoice, Scenario, Setup, View};
use crate::simulate::{FiredShot, Launch, Outcome, Results, run};
use crate::solver::Role;

const MOST_SHOTS: usize = 1000;

pub(super) struct Story<'a> {
    pub setup: &'a Setup,
    /// Never empty.
    pub launches: Vec<Launch>,
    played: Range<usize>,
    /// The scenario's time when the figure's clock starts.
    pub start: f64,
    /// Of the played launches.
    pub results: Results,
    pub warnings: Vec<String>,
    /// For a path that a variant has one of, and for those that each played launch has.
    pub sampler: Sampler,
    pub launch_sampler: Sampler,
}

/// Runs every variant.
pub(super) fn tell(scenario: &Scenario) -> Result<Vec<Story<'_>>, Error> {
    let (options, setups) = (&scenario.figure, &scenario.setups);
    // Refuse before the work is done, and again once `shots = "all"` has shown how many there are.
    check_count(scenario, setups.iter().map(|setup| (setup.fire.count, setup.solver.roles.len() as f64)))?;
    let first = setups.iter().map(|setup| setup.fire.start).fold(f64::INFINITY, f64::min);
    let plays_all = options.launch == LaunchChoice::All;
    let played = setups.iter().map(|setup| if plays_all { setup.fire.count } else { 1 }).sum();
    let (sampler, launch_sampler) = (Sampler::among(setups.len()), Sampler::among(played));
    // Flights are most of a launch's memory, and only world views and the timeline draw many.
    let keeps_flights = options.views.contains(&View::Timeline)
        || (plays_all && options.views.iter().any(|view| view.is_world()));
    let mut stories = Vec::new();
    for setup in setups {
        let mut run =
            run(setup, |launch| Ok(if keeps_flights { launch } else { launch.without_flights() }), &|_| {})?;
        let chosen = match options.launch {
            LaunchChoice::All => None,
            LaunchChoice::One(index) => Some(index),
            LaunchChoice::Worst => Some(worst(&run.launches)),
        };
        let played = chosen.map_or(0..run.launches.len(), |index| index..index + 1);
        if !keeps_flights {
            run.launches[played.start].restore_flights(setup)?;
        }
        let mut results = Results::empty();
        for launch in &run.launches[played.clone()] {
            results.extend(Results::of_launch(setup, launch)?);
        }
        let start = chosen.map_or(first, |index| setup.fire.time(index));
        stories.push(Story {
            setup,
            launches: run.launches,
            played,
            start,
            results,
            warnings: run.warnings,
            sampler,
            launch_sampler,
        });
    }
    let mean = |story: &Story<'_>| story.results.shots.len() as f64 / story.played.len() as f64;
    check_count(scenario, stories.iter().map(|story| (story.launches.len(), mean(story))))?;
    Ok(stories)
}

/// Each variant gives its number of launches, and of shots in each.
fn check_count(scenario: &Scenario, variants: impl Iterator<Item = (usize, f64)>) -> Result<(), Error> {
    let options = &scenario.figure;
    let plays_all = options.launch == LaunchChoice::All && options.views.iter().any(|view| view.is_world());
    let drawn = |(launches, each): (usize, f64)| {
        let whiskers = if options.views.contains(&View::Timeline) { launches as f64 } else { 0.0 };
        (each * if plays_all { launches as f64 } else { 1.0 }).max(whiskers)
    };
    let count = variants.map(drawn).sum::<f64>().round();
    if count <= MOST_SHOTS as f64 {
        return Ok(());
    }
    let error = options.place.error(format!("this figure would draw {count} shots, over the limit of 1,000"));
    Err(error
        .hint("lower `fire.count`, or play one launch with `figure.launch` and leave out the timeline")
        .into())
}

/// The launch whose first shot misses by most. One with no shot has nothing to show, and comes last.
fn worst(launches: &[Launch]) -> usize {
    let miss = |launch: &&Launch| launch.shots.first().map_or(-1.0, |shot| shot.approach.distance);
    launches.iter().rev().max_by(|a, b| miss(a).total_cmp(&miss(b))).map_or(0, |launch| launch.index)
}

/// The longest that any played launch is worth watching.
pub(super) fn longest_span(stories: &[Story<'_>]) -> f64 {
    let spans = stories.iter().flat_map(|story| story.played().iter().map(|launch| story.span(launch)));
    spans.fold(0.0, f64::max)
}

impl Story<'_> {
    /// Never empty.
    pub fn played(&self) -> &[Launch] {
        &self.launches[self.played.clone()]
    }

    pub fn played_shots(&self) -> impl Iterator<Item = &FiredShot> {
        self.played().iter().flat_map(|launch| &launch.shots)
    }

    /// How many of all the launches hit with their shot of this role.
    pub fn hits(&self, role: Role) -> usize {
        let shots = self.launches.iter().flat_map(|launch| &launch.shots);
        shots.filter(|shot| shot.role == role && shot.outcome == Outcome::Hit).count()
    }

    /// How long a launch is worth watching. With no shot, that is about as long as one would fly.
    pub fn span(&self, launch: &Launch) -> f64 {
        let weapon = self.setup.weapon.after(launch.time);
        let unsolved = || {
            let target = launch.truth.path().position(0.0);
            let farthest =
                std::f64::consts::SQRT_2 * weapon.typical_speed(target) / weapon.flight.gravity.length();
            if farthest.is_normal() { farthest } else { 2.0 * weapon.typical_time(target) }
        };
        launch.shots.iter().map(FiredShot::end).reduce(f64::max).unwrap_or_else(unsolved)
    }

    /// The scenario's time when the last of these launches is over.
    pub fn end(&self, launches: &[Launch]) -> f64 {
        launches.iter().map(|launch| launch.time + self.span(launch)).fold(self.start, f64::max)
    }
}
