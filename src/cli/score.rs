//! `lobshot score`: predictors against scenarios.

use super::terminal::{self, Progress};
use super::{Status, arguments, source};
use crate::diagnostic::Error;
use crate::render::table::Table;
use crate::scenario::{Scenario, Setup};
use crate::simulate::{Score, Scores};
use crate::text::{percent, rounded, trimmed};

pub(super) fn run(arguments: &arguments::Score) -> Result<Status, Error> {
    // Every file is read before any is scored, so that a mistake in the last costs no wait.
    let (found, mut errors) = source::find(&arguments.paths);
    let (loader, mut scenarios) = (arguments.reading.loader(), Vec::new());
    for one in &found {
        match source::load(&loader, &one.path).scenario {
            Ok(scenario) => scenarios.push((&one.path, scenario)),
            Err(error) => errors.push(source::blame(&one.path, error)),
        }
    }
    Error::unless_empty(errors.into_iter().flat_map(Error::into_diagnostics).collect())?;

    let kinds: Vec<String> = arguments.predictors.iter().map(|kind| kind.trim().into()).collect();
    let (progress, mut all, mut shown) = (Progress::new("launches"), None::<Scores>, Vec::new());
    for (path, scenario) in scenarios {
        let scores = scenario.score_kinds(&kinds, &progress).map_err(|error| source::blame(path, error))?;
        shown.extend(scores.rows.iter().map(|row| tidied(row, negligible(&scenario))));
        match &mut all {
            Some(all) => all.extend(scores),
            None => all = Some(scores),
        }
    }
    drop(progress);
    let Some(scores) = all else { return Ok(Status::Done) };

    scores.warnings.iter().for_each(|warning| terminal::warn(warning));
    if arguments.json {
        terminal::print_json(&scores)?;
    } else {
        terminal::print(report(&shown, found.len() > 1))?;
    }
    Ok(arguments.min_hit_rate.map_or(Status::Done, |least| check(&scores.rows, least)))
}

/// A length too small to be more than the arithmetic's rounding, in a scene of this size.
fn negligible(scenario: &Scenario) -> f64 {
    let distance = |setup: &Setup| {
        setup.target.motion.path().position(setup.fire.time(0)).distance(setup.weapon.position)
    };
    1e-7 * scenario.setups.iter().map(distance).fold(f64::INFINITY, f64::min)
}

/// The row as people should see it.
fn tidied(row: &Score, negligible: f64) -> Score {
    let mut row = row.clone();
    let lengths =
        [&mut row.median_miss, &mut row.p95_miss, &mut row.mean_lead_error, &mut row.mean_prediction_error];
    lengths.into_iter().flatten().filter(|length| length.abs() < negligible).for_each(|length| *length = 0.0);
    row
}

fn report(rows: &[Score], several: bool) -> String {
    let lengths = |of: fn(&Score) -> Option<f64>| {
        rows.iter().map(move |row| Some(of(row).map_or_else(|| "-".into(), rounded)))
    };
    let counts = |of: fn(&Score) -> usize| {
        let any = rows.iter().any(|row| of(row) > 0);
        rows.iter().map(move |row| any.then(|| of(row).to_string()))
    };
    let lead = |row: &Score| match row.mean_lead_error {
        Some(lead) if lead > 0.0 => format!("+{}", rounded(lead)),
        lead => lead.map_or_else(|| "-".into(), rounded),
    };
    let worst = |row: &Score| row.worst_launch.filter(|_| row.hits + row.unsolved < row.launches);
    let board = names(rows.iter(), several)
        .numbers("hit rate", rows.iter().map(|row| Some(percent(row.hit_rate))))
        .numbers("hits", rows.iter().map(|row| Some(format!("{}/{}", row.hits, row.launches))))
        .numbers("no shot", counts(|row| row.unsolved))
        .numbers("blocked", counts(|row| row.blocked))
        .numbers("median miss", lengths(|row| row.median_miss))
        .numbers("p95 miss", lengths(|row| row.p95_miss))
        .numbers("over-lead", rows.iter().map(|row| Some(lead(row))))
        .numbers("pred. error", lengths(|row| row.mean_prediction_error))
        .numbers("worst", rows.iter().map(|row| worst(row).map(|launch| format!("#{launch}"))));
    let explained = rows.iter().filter(|row| row.cause.is_some());
    let causes =
        names(explained.clone(), several).words("why it misses", explained.map(|row| row.cause.as_ref()));
    if causes.columns.is_empty() { board.to_string() } else { format!("{board}\n{causes}") }
}

/// The columns that say which row is which.
fn names<'a>(rows: impl Iterator<Item = &'a Score> + Clone, several: bool) -> Table {
    let predictor =
        |row: &Score| if row.baseline { format!("({})", row.predictor) } else { row.predictor.clone() };
    Table::default()
        .words("scenario", rows.clone().map(|row| several.then_some(&row.scenario)))
        .words("variant", rows.clone().map(|row| row.variant.as_ref()))
        .words("predictor", rows.clone().map(|row| Some(predictor(row))))
        .words("shot", rows.map(|row| Some(row.role.name())))
}

fn check(rows: &[Score], least: f64) -> Status {
    if rows.iter().all(|row| row.baseline) {
        terminal::warn(
            "--min-hit-rate checked nothing, since every row is a baseline; score a predictor other than \
             `hold` and `perfect`",
        );
    }
    let mut status = Status::Done;
    for row in rows.iter().filter(|row| !row.baseline && row.hit_rate < least) {
        let variant = row.variant.as_ref().map_or_else(String::new, |name| format!(" ({name})"));
        let message = format!(
            "{}{variant}: {} hit with {} of {} {} shots, which is below {}%",
            row.scenario,
            row.predictor,
            row.hits,
            row.launches,
            row.role.name(),
            trimmed(100.0 * least),
        );
        status = terminal::flag("failed:", &message);
    }
    status
}
