//! The limit on how many shots one figure draws.

use super::replay::Replay;
use super::sweep::check_listed_steps;
use super::views::{self, Plays};
use crate::diagnostic::Error;
use crate::scenario::{FigureOptions, LaunchChoice, MOST_VARIANTS, Scenario};

/// More shots than this cannot be told apart, and make a file of megabytes.
const MOST_SHOTS: f64 = 1000.0;

/// Refuses a figure that is sure to hold too many shots, before any is simulated.
pub(super) fn check_planned(scenario: &Scenario) -> Result<(), Error> {
    check_listed_steps(scenario)?;
    if !scenario.figure.shows_each_run() {
        return Ok(());
    }
    if let Some(sweep) = &scenario.sweep
        && scenario.setups.len() > MOST_VARIANTS
    {
        let message = format!(
            "this figure would draw {} runs at once, over the limit of {MOST_VARIANTS}",
            scenario.setups.len()
        );
        let hint =
            "take fewer steps, animate one sweep with `figure.layout`, or draw only the \"sweep\" view";
        return Err(sweep.place.error(message).hint(hint).into());
    }
    let volleys = scenario
        .setups
        .iter()
        .map(|setup| Volley { launches: setup.fire.count, shots_in_each: setup.solver.roles.len() as f64 });
    check_shot_count(&scenario.figure, volleys)
}

/// Counts again, since with `shots = "all"` there may have turned out to be more.
pub(super) fn check_fired(options: &FigureOptions, replays: &[Replay<'_>]) -> Result<(), Error> {
    if !options.shows_each_run() {
        return Ok(());
    }
    let volleys = replays.iter().map(|replay| Volley {
        launches: replay.launches().len(),
        shots_in_each: replay.played_shots().count() as f64 / replay.played().len() as f64,
    });
    check_shot_count(options, volleys)
}

/// How much one variant fires.
struct Volley {
    launches: usize,
    shots_in_each: f64,
}

fn check_shot_count(options: &FigureOptions, volleys: impl Iterator<Item = Volley>) -> Result<(), Error> {
    let has_world = views::chosen(options).any(|kind| kind.plays == Plays::PlayedLaunches);
    let plays_all = options.launch == LaunchChoice::All && has_world;
    let drawn = |volley: Volley| volley.shots_in_each * if plays_all { volley.launches as f64 } else { 1.0 };
    let count = volleys.map(drawn).sum::<f64>().round();
    if count <= MOST_SHOTS {
        return Ok(());
    }
    let message = format!("this figure would draw {count} shots, over the limit of 1,000");
    let hint = "lower `fire.count`, or play one launch with `figure.launch`";
    Err(options.place.error(message).hint(hint).into())
}
