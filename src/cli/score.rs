//! `lobshot score`: predictors against scenarios.

use std::path::PathBuf;

use super::csv;
use super::progress::ProgressBar;
use super::score_tables::{displayed_rows, score_tables};
use super::source::{self, Found, Opened};
use super::status::Status;
use super::{arguments, terminal};
use crate::api::Loader;
use crate::diagnostic::{Diagnostic, Error, suggest};
use crate::scenario::Scenario;
use crate::score::{Causes, Score, ScoreOptions, Scores, UNDECIDED, score};
use crate::spec::{self, PredictorKind};
use crate::text::{percent_among, trimmed};

const WHY_UNDECIDED: &str = "neighbouring launches count for less than independent ones, so even a large gain may be \
    unproven; fire over a longer course or track, or add --seeds if there is noise";

#[inline(never)]
pub(super) fn run(arguments: &arguments::Score) -> Result<Status, Error> {
    let source::Search { found, errors: search_errors } = source::find(&arguments.paths);
    let kinds = kinds(&arguments.predictors)?;
    let files = load_all(&arguments.reading.loader().scoring(&kinds), found, search_errors)?;
    let shows_scenario = files.len() > 1;

    let options = options(arguments);
    let progress = ProgressBar::new("launches");
    let mut combined: Option<Scores> = None;
    let mut table_rows = Vec::new();
    for ScenarioFile { path, scenario } in files {
        let scores =
            score(&scenario, &options, &progress).map_err(|error| source::name_file_in(&path, error))?;
        table_rows.extend(displayed_rows(&scores.rows, &scenario));
        match &mut combined {
            Some(combined) => combined.extend(scores),
            None => combined = Some(scores),
        }
    }
    drop(progress);
    let Some(scores) = combined else { return Ok(Status::Done) };

    terminal::warn_all(&scores.warnings);
    if arguments.printing.json {
        terminal::print_json(&scores)?;
    } else if arguments.printing.csv {
        terminal::print(csv::of_scores(&scores)?)?;
    } else {
        terminal::print_tables(&score_tables(&table_rows, shows_scenario, options.against.as_deref()))?;
        if table_rows.iter().any(|row| !row.baseline && row.verdict == Some(UNDECIDED)) {
            terminal::inform("note:", WHY_UNDECIDED);
        }
    }
    match arguments.min_hit_rate {
        Some(least) => Ok(check_hit_rates(&scores.rows, least)),
        None => Ok(Status::Done),
    }
}

fn options(arguments: &arguments::Score) -> ScoreOptions {
    let causes = if arguments.no_cause {
        Causes::NotSought
    } else if arguments.printing.json || arguments.printing.csv {
        Causes::WithRates
    } else {
        Causes::Named
    };
    ScoreOptions {
        seeds: arguments.seeds.into(),
        warmup: arguments.warmup,
        against: arguments.against.clone(),
        causes,
    }
}

/// The kinds with these names, each once.
fn kinds(names: &[String]) -> Result<Vec<PredictorKind>, Error> {
    let mut kinds = Vec::new();
    for name in names.iter().map(|name| name.trim()) {
        let Some(kind) = spec::choice_named(name) else {
            let hint = suggest(name, spec::choice_names::<PredictorKind>());
            return Err(Diagnostic::new(format!("unknown predictor `{name}`")).hint(hint).into());
        };
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    Ok(kinds)
}

struct ScenarioFile {
    path: PathBuf,
    scenario: Scenario,
}

/// Reads every file before any is scored, so that a mistake in the last costs no wait. The `errors` that
/// are known already are reported with the files' own.
fn load_all(loader: &Loader, found: Vec<Found>, mut errors: Vec<Error>) -> Result<Vec<ScenarioFile>, Error> {
    let mut files = Vec::new();
    for Opened { found, loaded } in source::open_all(loader, found, &|_| Vec::new()) {
        match loaded.scenario {
            Ok(scenario) => files.push(ScenarioFile { path: found.path, scenario }),
            Err(error) => errors.push(source::name_file_in(&found.path, error)),
        }
    }
    Error::unless_empty(errors.into_iter().flat_map(Error::into_diagnostics).collect())?;
    Ok(files)
}

/// Reports each row, other than a baseline, whose hit rate is below `least`.
fn check_hit_rates(rows: &[Score], least: f64) -> Status {
    if rows.iter().all(|row| row.baseline) {
        terminal::warn(
            "--min-hit-rate checked nothing, since every row is a baseline; score a predictor other than \
             `hold` and `perfect`",
        );
    }
    let mut status = Status::Done;
    for row in rows.iter().filter(|row| !row.baseline && row.hit_rate < least) {
        let mut scenario = row.scenario.clone();
        scenario.extend(row.variant.iter().map(|variant| format!(" ({variant})")));
        scenario.extend(row.sweep.iter().map(|point| format!(" at {point}")));
        let message = format!(
            "{scenario}: {} hit with {} of {} {} shots ({}), which is below {}%",
            row.predictor,
            row.hits,
            row.launches,
            row.role.name(),
            percent_among(row.hit_rate, &[row.hit_rate, least]),
            trimmed(100.0 * least),
        );
        terminal::failed_check("failed:", &message);
        status = Status::CheckFailed;
    }
    status
}
