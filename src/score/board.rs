//! Runs each predictor and baseline, and gathers their rows.

use std::collections::BTreeMap;

use serde::Serialize;

use super::best::{Merit, best_of};
use super::cause;
use super::entries::{Entry, scenes};
use super::progress::Progress;
use super::reruns::Reruns;
use super::row::Score;
use super::trial::Trial;
use crate::diagnostic::{Diagnostic, Error};
use crate::report::add_warnings;
use crate::scenario::{Scenario, Setup};
use crate::simulate::{Effort, across, of_variant};

/// The version of the JSON that scores are written as.
const JSON_VERSION: u32 = 1;

/// Predictors against a scenario. Serialized, this is the output of `lobshot score --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scores {
    version: u32,
    /// One for each variant, point of a sweep, predictor and role. Baselines follow the rows that share them.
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
    if let Some(setup) = scenario.setups.iter().find(|setup| setup.target.is_none()) {
        let error =
            Diagnostic::new(format!("the shots{} have no [target] to be scored against", of_variant(setup)));
        return Err(error.hint("`lobshot solve` says where they land").into());
    }
    if !scenario.scored.is_empty() && scenario.setups.iter().all(Setup::is_given) {
        let error = Diagnostic::new("--predictors has no effect on a \"given\" aim");
        return Err(error.hint("leave it out, or add --set solver.method=exact").into());
    }
    let mut board = Board { scenario, progress, warnings: scenario.warnings.clone() };
    let scenes = scenes(scenario)?;
    let mut rows = Vec::new();
    if scenario.sweep.is_some() {
        rows = board.score_sweep(&scenes)?;
    } else {
        for entries in &scenes {
            rows.extend(board.score_scene(entries)?);
        }
    }
    Ok(Scores { version: JSON_VERSION, rows, warnings: board.warnings })
}

struct Board<'a> {
    scenario: &'a Scenario,
    progress: &'a dyn Progress,
    warnings: Vec<String>,
}

/// A row of a sweep, and what it came from.
struct SweptRow<'a> {
    row: Score,
    merit: Merit,
    entry: &'a Entry,
    /// The last entry of its scene.
    perfect: &'a Entry,
}

impl Board<'_> {
    /// The rows of the entries that face one scene.
    fn score_scene(&mut self, entries: &[Entry]) -> Result<Vec<Score>, Error> {
        self.progress.planned(entries.iter().map(|entry| entry.setup.fire.count).sum());
        let mut trials = Vec::new();
        for entry in entries {
            let trial = Trial::run(&entry.setup, self.progress, &Effort::default())?;
            add_warnings(&mut self.warnings, trial.warnings.clone(), &entry.setup);
            trials.push(trial);
        }
        let Some(perfect) = trials.last() else { return Ok(Vec::new()) };
        let mut rows = Vec::new();
        for (entry, trial) in entries.iter().zip(&trials) {
            let mut own = self.rows(entry, trial);
            self.explain(&mut own, entry, trial, perfect);
            rows.extend(own);
        }
        Ok(rows)
    }

    /// Finding a cause takes several more runs, so in a sweep only the best rows get one.
    fn score_sweep(&mut self, scenes: &[Vec<Entry>]) -> Result<Vec<Score>, Error> {
        let mut swept = self.swept_rows(scenes)?;
        for index in self.best_rows(&swept) {
            let SweptRow { row, entry, perfect, .. } = &mut swept[index];
            row.best = true;
            if lacks_cause(row, entry) {
                self.progress.planned(2 * entry.setup.fire.count);
                let [trial, perfect] = [&entry.setup, &perfect.setup]
                    .map(|setup| Trial::run(setup, self.progress, &Effort::default()));
                self.explain(std::slice::from_mut(row), entry, &trial?, &perfect?);
            }
        }
        Ok(swept.into_iter().map(|swept| swept.row).collect())
    }

    /// Every row, by variant and then by point, with no cause.
    fn swept_rows<'a>(&mut self, scenes: &'a [Vec<Entry>]) -> Result<Vec<SweptRow<'a>>, Error> {
        let of_scene =
            |entries: &'a Vec<Entry>| entries.iter().map(|entry| (entry, &entries[entries.len() - 1]));
        let mut entries: Vec<(&Entry, &Entry)> = scenes.iter().flat_map(of_scene).collect();
        let mut variants: Vec<&String> =
            self.scenario.setups.iter().flat_map(|setup| &setup.variant).collect();
        variants.dedup();
        entries.sort_by_cached_key(|(Entry { setup, .. }, _)| {
            let variant = variants.iter().position(|&name| Some(name) == setup.variant.as_ref());
            [variant, setup.point.as_ref().map(|point| point.index)].map(|order| order.unwrap_or(usize::MAX))
        });
        self.progress.planned(entries.iter().map(|(entry, _)| entry.setup.fire.count).sum());
        let trials = across(&entries, self.scenario.sweep.as_ref(), |&(entry, perfect), total| {
            let trial = Trial::run(&entry.setup, self.progress, total)?;
            let with_merit = |row: Score| {
                let radius = trial.shots(row.role).flatten().next().map_or(0.0, |shot| shot.radius);
                let merit = Merit { hit_rate: row.hit_rate, median_miss: row.median_miss, radius };
                SweptRow { row, merit, entry, perfect }
            };
            let rows: Vec<SweptRow<'_>> = self.rows(entry, &trial).into_iter().map(with_merit).collect();
            Ok((rows, trial.warnings))
        })?;
        let mut swept = Vec::new();
        for ((rows, warnings), (entry, _)) in trials.into_iter().zip(entries) {
            add_warnings(&mut self.warnings, warnings, &entry.setup);
            swept.extend(rows);
        }
        Ok(swept)
    }

    /// The index of the best row for each variant and role, and for each kind that a flag asks for.
    fn best_rows(&self, swept: &[SweptRow<'_>]) -> Vec<usize> {
        let mut contests: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, SweptRow { row, entry, .. }) in swept.iter().enumerate() {
            let kind = if self.scenario.scored.is_empty() { "" } else { &row.predictor };
            if entry.is_asked_for {
                contests.entry((&row.variant, kind, row.role.name())).or_default().push(index);
            }
        }
        let winner =
            |rivals: &Vec<usize>| Some(rivals[best_of(rivals.iter().map(|&index| swept[index].merit))?]);
        contests.values().filter_map(winner).collect()
    }

    fn rows(&self, entry: &Entry, trial: &Trial) -> Vec<Score> {
        let row = |&role| Score::new(&self.scenario.name, &entry.setup, role, entry.is_baseline, trial);
        entry.setup.solver.counted_roles().iter().map(row).collect()
    }

    /// Fills in the causes of some of an entry's rows.
    fn explain(&mut self, rows: &mut [Score], entry: &Entry, trial: &Trial, perfect: &Trial) {
        let mut reruns = Reruns::new(&entry.setup, trial, perfect, self.progress);
        for row in rows.iter_mut().filter(|row| lacks_cause(row, entry)) {
            cause::explain(row, &mut reruns);
        }
        add_warnings(&mut self.warnings, reruns.failure.into_iter().collect(), &entry.setup);
    }
}

/// Whether a row has misses that a predictor or a handicap may be to blame for.
fn lacks_cause(row: &Score, entry: &Entry) -> bool {
    !entry.is_baseline && !entry.setup.is_given() && row.hits < row.launches
}
