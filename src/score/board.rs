//! Runs each predictor and baseline, and gathers their rows.

use serde::Serialize;

use super::cause;
use super::entries::entries;
use super::row::{Score, ShotSummary};
use crate::diagnostic::Error;
use crate::report::warning_texts;
use crate::scenario::{NamedBelief, Scenario, Setup};
use crate::simulate::run;
use crate::solver::Role;

/// The version of the JSON that scores are written as.
const JSON_VERSION: u32 = 1;

/// Predictors against a scenario. Serialized, this is the output of `lobshot score --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scores {
    version: u32,
    /// One for each variant, predictor and role, with the baselines last.
    pub rows: Vec<Score>,
    /// What the reader should know before trusting the rest.
    pub warnings: Vec<String>,
}

impl Scores {
    #[cfg(feature = "cli")]
    pub(crate) fn extend(&mut self, more: Self) {
        self.rows.extend(more.rows);
        self.warnings.extend(more.warnings);
    }
}

/// Is told, as a score runs, how many launches have been added to its work and how many are done.
pub(crate) trait Progress {
    fn planned(&self, _launches: usize) {}
    fn done(&self, _launches: usize) {}
}

impl Progress for () {}

/// Scores these `kinds` of predictor, or the scenario's own if none is named.
pub(crate) fn score(scenario: &Scenario, kinds: &[String], progress: &dyn Progress) -> Result<Scores, Error> {
    let mut board = Board { scenario: &scenario.name, progress, warnings: Vec::new() };
    let mut rows = Vec::new();
    // Variants that differ only in their predictor face one scene, and share its baselines.
    let mut same_scene = Vec::new();
    for setup in &scenario.setups {
        if setup.changes_scene {
            rows.extend(board.score_scene(&[setup], kinds)?);
        } else {
            same_scene.push(setup);
        }
    }
    if !same_scene.is_empty() {
        rows.extend(board.score_scene(&same_scene, kinds)?);
    }
    Ok(Scores { version: JSON_VERSION, rows, warnings: board.warnings })
}

struct Board<'a> {
    scenario: &'a str,
    progress: &'a dyn Progress,
    warnings: Vec<String>,
}

impl Board<'_> {
    /// The rows of setups that face one scene, and of its baselines.
    fn score_scene(&mut self, setups: &[&Setup], kinds: &[String]) -> Result<Vec<Score>, Error> {
        let entries = entries(setups, kinds)?;
        self.progress.planned(entries.iter().map(|entry| entry.setup.fire.count).sum());
        let mut rows_by_entry = Vec::new();
        let mut ceiling = Vec::new();
        for entry in &entries {
            let rows = self.rows(&entry.setup, entry.is_baseline)?;
            if entry.is_baseline && entry.setup.predictor.name == NamedBelief::PERFECT {
                ceiling = rows.clone();
            }
            rows_by_entry.push(rows);
        }
        for (entry, rows) in entries.iter().zip(&mut rows_by_entry) {
            if !entry.is_baseline {
                let mut rerun = |setup: &Setup| {
                    self.progress.planned(setup.fire.count);
                    self.rows(setup, false)
                };
                cause::explain(&entry.setup, rows, &ceiling, &mut rerun)?;
            }
        }
        Ok(rows_by_entry.into_iter().flatten().collect())
    }

    /// One run, as a row for each role.
    fn rows(&mut self, setup: &Setup, is_baseline: bool) -> Result<Vec<Score>, Error> {
        let summarise = |launch, _: &_| {
            Ok(LaunchSummary {
                optimal: ShotSummary::of(&launch, Role::Optimal),
                lob: ShotSummary::of(&launch, Role::Lob),
            })
        };
        let run = run(setup, summarise, &|done| self.progress.done(done))?;
        for warning in warning_texts(&run) {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        let row = |&role: &Role| {
            let of_role =
                |launch: &LaunchSummary| if role == Role::Lob { launch.lob } else { launch.optimal };
            let shots: Vec<ShotSummary> = run.launches.iter().filter_map(of_role).collect();
            Score::new(self.scenario, setup, role, is_baseline, &shots)
        };
        Ok(setup.solver.roles.iter().map(row).collect())
    }
}

struct LaunchSummary {
    optimal: Option<ShotSummary>,
    lob: Option<ShotSummary>,
}
