//! Runs each predictor and baseline, and gathers their rows.

use std::collections::HashMap;

use serde::Serialize;

use super::best::{Merit, best_of};
use super::cause;
use super::comparison::{Contender, compare};
use super::diagnosis::diagnose;
use super::entries::{Entry, scenes};
use super::options::{Causes, ScoreOptions};
use super::progress::Progress;
use super::reruns::Reruns;
use super::row::Score;
use super::trial::{Bench, Trial};
use crate::diagnostic::{Diagnostic, Error};
use crate::order::Order;
use crate::report::add_warnings;
use crate::scenario::{MOST_LAUNCHES, Scenario, Setup};
use crate::simulate::{Effort, across, of_variant};
use crate::text::grouped;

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
pub(crate) fn score(
    scenario: &Scenario,
    options: &ScoreOptions,
    progress: &dyn Progress,
) -> Result<Scores, Error> {
    check(scenario, options)?;
    let mut warnings = scenario.warnings.clone();
    let mut bench = Bench { seeds: options.seeds, warmup: options.warmup, progress };
    // The same run over again is no more evidence, and would only narrow the intervals.
    if options.seeds > 1 && !scenario.setups.iter().any(Setup::is_random) {
        warnings.push(format!(
            "{} has no `sensor.noise` and no `weapon.spread`, so one seed is run",
            scenario.name
        ));
        bench.seeds = 1;
    }
    let mut board = Board { scenario, bench, causes: options.causes, warnings };
    let scenes = scenes(scenario)?;
    let mut contenders = Vec::new();
    if scenario.sweep.is_some() {
        contenders = board.score_sweep(&scenes)?;
    } else {
        for entries in &scenes {
            contenders.extend(board.score_scene(entries)?);
        }
    }
    if let Some(name) = &options.against {
        compare(&mut contenders, name, bench)?;
    }
    let rows = contenders.into_iter().map(|contender| contender.row).collect();
    Ok(Scores { version: JSON_VERSION, rows, warnings: board.warnings })
}

fn check(scenario: &Scenario, options: &ScoreOptions) -> Result<(), Diagnostic> {
    if let Some(setup) = scenario.setups.iter().find(|setup| setup.target.is_none()) {
        let error =
            Diagnostic::new(format!("the shots{} have no [target] to be scored against", of_variant(setup)));
        return Err(error.hint("`lobshot solve` says where they land"));
    }
    if !scenario.scored.is_empty() && scenario.setups.iter().all(Setup::is_given) {
        let error = Diagnostic::new("--predictors has no effect on an aim that is not the solver's");
        return Err(error.hint("leave it out, or add --set solver.method=exact"));
    }
    let launches: usize = scenario.setups.iter().map(|setup| setup.fire.count).sum();
    if options.seeds.saturating_mul(launches) > MOST_LAUNCHES {
        let limit = grouped(MOST_LAUNCHES as u64);
        let error =
            Diagnostic::new(format!("--seeds takes the scenario over the limit of {limit} launches in all"));
        return Err(error.hint("lower --seeds or `fire.count`"));
    }
    Ok(())
}

struct Board<'a> {
    scenario: &'a Scenario,
    bench: Bench<'a>,
    causes: Causes,
    warnings: Vec<String>,
}

/// A row of a sweep, and what it came from.
struct SweptRow<'a> {
    contender: Contender<'a>,
    merit: Merit,
    entry: &'a Entry,
    /// The last entry of its scene, which is the perfect predictor unless the aim is given.
    perfect: &'a Entry,
}

impl Board<'_> {
    /// The rows of the entries that face one scene.
    fn score_scene<'a>(&mut self, entries: &'a [Entry]) -> Result<Vec<Contender<'a>>, Error> {
        entries.iter().for_each(|entry| self.bench.plan(&entry.setup));
        let mut trials = Vec::new();
        for entry in entries {
            let trial = self.bench.trial(&entry.setup, &Effort::default())?;
            add_warnings(&mut self.warnings, trial.warnings.clone(), &entry.setup);
            trials.push(trial);
        }
        let Some(perfect) = trials.last() else { return Ok(Vec::new()) };
        let mut contenders = Vec::new();
        for (entry, trial) in entries.iter().zip(&trials) {
            let mut own = self.contenders(entry, trial);
            if entry.setup.is_given() {
                self.explain_aims(&mut own, entry, trial);
            } else {
                self.explain_misses(&mut own, entry, trial, perfect);
            }
            contenders.extend(own);
        }
        Ok(contenders)
    }

    /// Finding a cause takes several more runs, so in a sweep only the best rows get one.
    fn score_sweep<'a>(&mut self, scenes: &'a [Vec<Entry>]) -> Result<Vec<Contender<'a>>, Error> {
        let mut swept = self.swept_rows(scenes)?;
        for index in self.best_rows(&swept) {
            let SweptRow { contender, entry, perfect, .. } = &mut swept[index];
            contender.row.best = true;
            if !self.is_to_be_explained(&contender.row, entry) {
                continue;
            }
            let contenders = std::slice::from_mut(contender);
            let trial = self.bench.another_trial(&entry.setup)?;
            if entry.setup.is_given() {
                self.explain_aims(contenders, entry, &trial);
            } else {
                let perfect = self.bench.another_trial(&perfect.setup)?;
                self.explain_misses(contenders, entry, &trial, &perfect);
            }
        }
        Ok(swept.into_iter().map(|swept| swept.contender).collect())
    }

    /// Every row, by variant and then by point, with no cause.
    #[inline(never)]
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
        entries.iter().for_each(|(entry, _)| self.bench.plan(&entry.setup));
        let trials = across(&entries, self.scenario.sweep.as_ref(), |&(entry, perfect), total| {
            let trial = self.bench.trial(&entry.setup, total)?;
            let with_merit = |contender: Contender<'a>| {
                let row = &contender.row;
                let radius = trial.shots(row.role).flatten().next().map_or(0.0, |shot| shot.radius);
                let merit = Merit { hit_rate: row.hit_rate, median_miss: row.median_miss, radius };
                SweptRow { contender, merit, entry, perfect }
            };
            let rows: Vec<SweptRow<'_>> =
                self.contenders(entry, &trial).into_iter().map(with_merit).collect();
            Ok((rows, trial.warnings))
        })?;
        let mut swept = Vec::new();
        for ((rows, warnings), (entry, _)) in trials.into_iter().zip(entries) {
            add_warnings(&mut self.warnings, warnings, &entry.setup);
            swept.extend(rows);
        }
        Ok(swept)
    }

    /// The index of the best row for each variant and role, and for each kind that a flag asks for, in order.
    fn best_rows(&self, swept: &[SweptRow<'_>]) -> Vec<usize> {
        let mut contests: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, SweptRow { contender: Contender { row, .. }, entry, .. }) in swept.iter().enumerate() {
            let kind = if self.scenario.scored.is_empty() { "" } else { &row.predictor };
            if entry.is_asked_for {
                contests.entry((&row.variant, kind, row.role.name())).or_default().push(index);
            }
        }
        let winner =
            |rivals: &Vec<usize>| Some(rivals[best_of(rivals.iter().map(|&index| swept[index].merit))?]);
        let mut winners: Vec<usize> = contests.values().filter_map(winner).collect();
        winners.order_by_key(|&index| index);
        winners
    }

    fn contenders<'a>(&self, entry: &'a Entry, trial: &Trial) -> Vec<Contender<'a>> {
        let setup = &entry.setup;
        let contender = |&role| Contender {
            row: Score::new(&self.scenario.name, setup, role, entry.is_baseline, trial),
            setup,
            hits: trial.hits(role).collect(),
        };
        setup.solver.counted_roles().iter().map(contender).collect()
    }

    /// Fills in the causes of some rows of an entry whose aims are the solver's.
    fn explain_misses(
        &mut self,
        contenders: &mut [Contender<'_>],
        entry: &Entry,
        trial: &Trial,
        perfect: &Trial,
    ) {
        let mut reruns = Reruns::new(&entry.setup, trial, perfect, self.bench);
        for Contender { row, .. } in contenders {
            if self.is_to_be_explained(row, entry) {
                cause::explain(row, &mut reruns, self.causes);
            }
        }
        add_warnings(&mut self.warnings, reruns.failure.into_iter().collect(), &entry.setup);
    }

    /// Names the shortcuts in the rows of an entry whose aims are given.
    fn explain_aims(&self, contenders: &mut [Contender<'_>], entry: &Entry, trial: &Trial) {
        for Contender { row, .. } in contenders {
            if self.is_to_be_explained(row, entry)
                && let Some(diagnosis) = diagnose(&entry.setup, trial)
            {
                row.cause = (row.hits < row.launches).then(|| diagnosis.cause(row, &entry.setup));
                row.explained_by = Some(diagnosis.name);
            }
        }
    }

    /// Whether a row has aims that a shortcut may explain, or misses that a predictor or a handicap may be to blame for.
    fn is_to_be_explained(&self, row: &Score, entry: &Entry) -> bool {
        self.causes != Causes::NotSought
            && !entry.is_baseline
            && (entry.setup.is_given() || row.hits < row.launches)
    }
}
