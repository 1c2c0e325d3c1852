//! Runs each predictor and baseline, and gathers their rows.

use serde::Serialize;

use super::cause;
use super::entries::entries;
use super::progress::Progress;
use super::reruns::Reruns;
use super::row::Score;
use super::trial::Trial;
use crate::diagnostic::Error;
use crate::scenario::{Scenario, Setup};
use crate::spec::PredictorKind;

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

/// Scores the kinds of predictor that the scenario was read for, or else its own.
pub(crate) fn score(scenario: &Scenario, progress: &dyn Progress) -> Result<Scores, Error> {
    let kinds = &scenario.scored;
    let mut board = Board { scenario: &scenario.name, progress, warnings: scenario.warnings.clone() };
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
    fn score_scene(&mut self, setups: &[&Setup], kinds: &[PredictorKind]) -> Result<Vec<Score>, Error> {
        let entries = entries(setups, kinds)?;
        self.progress.planned(entries.iter().map(|entry| entry.setup.fire.count).sum());
        let mut trials = Vec::new();
        for entry in &entries {
            let trial = Trial::run(&entry.setup, self.progress)?;
            self.warn(&trial.warnings);
            trials.push(trial);
        }
        let Some(perfect) = trials.last() else { return Ok(Vec::new()) };

        let mut rows = Vec::new();
        for (entry, trial) in entries.iter().zip(&trials) {
            let mut reruns = Reruns::new(&entry.setup, trial, perfect, self.progress);
            for &role in &entry.setup.solver.roles {
                let mut row = Score::new(self.scenario, &entry.setup, role, entry.is_baseline, trial);
                if !entry.is_baseline && row.hits < row.launches {
                    cause::explain(&mut row, &mut reruns);
                }
                rows.push(row);
            }
            self.warn(reruns.failure.as_slice());
        }
        Ok(rows)
    }

    fn warn(&mut self, warnings: &[String]) {
        for warning in warnings {
            if !self.warnings.contains(warning) {
                self.warnings.push(warning.clone());
            }
        }
    }
}
