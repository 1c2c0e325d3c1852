//! Predictors' scores as tables.

use std::iter;

use super::shot_tables::NEGLIGIBLE_SHARE;
use super::sweep_columns::add_sweep_columns;
use crate::render::table::Table;
use crate::scenario::Scenario;
use crate::score::{Blame, Score};
use crate::solver::Role;
use crate::text::{counted, grouped, percent, rounded};
use crate::words::Words;

/// Stands for a statistic of no shots.
const NO_VALUE: &str = "-";
const INTERVAL: &str = "95% range";

/// A table of the statistics, one of any comparison `against` a name, and one of the causes of misses. The last two may be empty.
pub(super) fn score_tables(rows: &[Score], shows_scenario: bool, against: Option<&str>) -> Vec<Table> {
    let comparison = against.map(|name| comparison_table(rows, shows_scenario, name)).unwrap_or_default();
    vec![statistics_table(rows, shows_scenario), comparison, causes_table(rows, shows_scenario)]
}

/// One scenario's rows as people should see them, with 0 for each length that is only rounding.
pub(super) fn displayed_rows(rows: &[Score], scenario: &Scenario) -> Vec<Score> {
    let negligible = NEGLIGIBLE_SHARE * least_target_distance(scenario);
    let displayed = |length: f64| if length.abs() < negligible { 0.0 } else { length };
    let displayed_row = |row: &Score| Score {
        median_miss: row.median_miss.map(displayed),
        p95_miss: row.p95_miss.map(displayed),
        mean_lead_error: row.mean_lead_error.map(displayed),
        mean_prediction_error: row.mean_prediction_error.map(displayed),
        ..row.clone()
    };
    rows.iter().map(displayed_row).collect()
}

/// The size of the smallest variant's scene: how far its target is at the first launch.
fn least_target_distance(scenario: &Scenario) -> f64 {
    let mut least = f64::INFINITY;
    for setup in &scenario.setups {
        if let Some(target) = &setup.target {
            let start = target.motion().path().position(setup.fire.time(0));
            least = least.min(start.distance(setup.weapon_at(setup.fire.start).position));
        }
    }
    least
}

fn statistics_table(rows: &[Score], shows_scenario: bool) -> Table {
    let mut table = identifying_columns(rows, shows_scenario);
    table.add_numbers("hit rate", rows, |row| percent(row.hit_rate));
    table.add_numbers(INTERVAL, rows, |row| {
        format!("{}–{}", percent(row.hit_rate_low).trim_end_matches('%'), percent(row.hit_rate_high))
    });
    table.add_numbers("hits", rows, |row| format!("{}/{}", row.hits, row.launches));
    if rows.iter().any(|row| row.unsolved > 0) {
        table.add_numbers("no shot", rows, |row| row.unsolved.to_string());
    }
    if rows.iter().any(|row| row.blocked > 0) {
        table.add_numbers("blocked", rows, |row| row.blocked.to_string());
    }
    table.add_numbers("median miss", rows, |row| length(row.median_miss));
    table.add_numbers("p95 miss", rows, |row| length(row.p95_miss));
    table.add_numbers("over-lead", rows, |row| signed_length(row.mean_lead_error));
    table.add_numbers("pred. error", rows, |row| {
        if row.role == Role::Given { String::new() } else { length(row.mean_prediction_error) }
    });
    table.add_numbers("worst", rows, |row| {
        row.worst_miss().map(|launch| format!("#{launch}")).unwrap_or_default()
    });
    table.add_text("", rows, |row| if row.best { "← best" } else { "" }.into());
    table
}

fn comparison_table(rows: &[Score], shows_scenario: bool, name: &str) -> Table {
    let compared: Vec<Score> = rows.iter().filter(|row| row.verdict.is_some()).cloned().collect();
    let points = |share: Option<f64>| format!("{:+.1}", (1000.0 * share.unwrap_or(0.0)).round() / 10.0 + 0.0);
    let mut table = identifying_columns(&compared, shows_scenario);
    table.add_numbers("gained", &compared, |row| row.gained.unwrap_or(0).to_string());
    table.add_numbers("lost", &compared, |row| row.lost.unwrap_or(0).to_string());
    table.add_numbers(&format!("against {name}"), &compared, |row| {
        format!("{} points", points(row.difference))
    });
    table.add_numbers(INTERVAL, &compared, |row| {
        format!("{} to {}", points(row.difference_low), points(row.difference_high))
    });
    table.add_text("verdict", &compared, |row| row.verdict.unwrap_or_default().into());
    table.add_text("to settle it", &compared, |row| match row.length_to_settle {
        // Nobody asked about a baseline, so it is no reason for a longer run.
        Some(times) if !row.baseline => format!("fire for about {} times as long", grouped(times as u64)),
        _ => String::new(),
    });
    table
}

/// Under each row's cause is a line for each share of its misses.
fn causes_table(rows: &[Score], shows_scenario: bool) -> Table {
    let explained: Vec<Score> = rows.iter().filter(|row| row.cause.is_some()).cloned().collect();
    let mut table = identifying_columns(&explained, shows_scenario);
    for column in &mut table.columns {
        let with_blanks =
            |(cell, row): (String, &Score)| iter::once(cell).chain(vec![String::new(); row.blames.len()]);
        column.cells = column.cells.drain(..).zip(&explained).flat_map(with_blanks).collect();
    }
    let mut lines = Vec::new();
    for row in &explained {
        lines.extend(row.cause.clone());
        lines.extend(row.blames.iter().map(blame_line));
    }
    table.add_text("why it misses", &lines, String::clone);
    table
}

fn blame_line(Blame { misses, cause, advice }: &Blame) -> String {
    let advice = advice.as_ref().map(|advice| format!(": {advice}")).unwrap_or_default();
    format!("- {} from {cause}{advice}", counted(*misses, "miss", "misses"))
}

/// The columns that say which row is which.
fn identifying_columns(rows: &[Score], shows_scenario: bool) -> Table {
    let mut table = Table::default();
    if shows_scenario {
        table.add_text("scenario", rows, |row| row.scenario.clone());
    }
    table.add_text("variant", rows, |row| row.variant.clone().unwrap_or_default());
    add_sweep_columns(&mut table, &Words::default(), rows, |row| &row.sweep);
    table.add_text("predictor", rows, predictor);
    table.add_text("shot", rows, |row| {
        if row.role == Role::Given { &row.predictor } else { row.role.name() }.into()
    });
    table
}

/// The predictor's name, in brackets if it is a baseline. A given aim has none.
fn predictor(row: &Score) -> String {
    if row.role == Role::Given {
        String::new()
    } else if row.baseline {
        format!("({})", row.predictor)
    } else {
        row.predictor.clone()
    }
}

fn length(length: Option<f64>) -> String {
    length.map_or_else(|| NO_VALUE.into(), rounded)
}

fn signed_length(value: Option<f64>) -> String {
    let sign = if value.is_some_and(|value| value > 0.0) { "+" } else { "" };
    format!("{sign}{}", length(value))
}
