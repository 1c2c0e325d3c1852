//! A scenario's shots as tables, for `solve` and for the player.

use super::sweep_columns::add_sweep_columns;
use crate::render::table::Table;
use crate::report::{Results, Shot, Unsolved};
use crate::simulate::Outcome;
use crate::text::{degrees, rounded, seconds, trimmed};

/// A length below this share of a shot's flight is only the arithmetic's rounding, and is shown as 0.
const NEGLIGIBLE_SHARE: f64 = 1e-7;
const ANGLE_DECIMALS: usize = 2;

/// A table of the shots, and one of those that do not exist. Either may be empty.
pub(super) fn shot_tables(results: &Results) -> Vec<Table> {
    let shows_launch_time = results.shots.iter().any(|shot| shot.fired_at != 0.0)
        || results.unsolved.iter().any(|unsolved| unsolved.fired_at != 0.0);
    vec![
        solved_table(&results.shots, shows_launch_time),
        unsolved_table(&results.unsolved, shows_launch_time),
    ]
}

fn solved_table(shots: &[Shot], shows_launch_time: bool) -> Table {
    let shows_yaw = shots.iter().any(|shot| shot.velocity.len() == 3 || shot.yaw_deg != 0.0);
    let mut table = Table::default();
    table.add_text("variant", shots, |shot| shot.variant.clone().unwrap_or_default());
    add_sweep_columns(&mut table, shots, |shot| &shot.sweep);
    if shows_launch_time {
        table.add_numbers("fired", shots, |shot| launch_time(shot.fired_at));
    }
    table.add_text("shot", shots, |shot| shot.role.name().into());
    table.add_text("arc", shots, |shot| shot.arc.into());
    table.add_numbers("pitch", shots, |shot| degrees(shot.pitch_deg, ANGLE_DECIMALS));
    if shows_yaw {
        table.add_numbers("yaw", shots, |shot| degrees(shot.yaw_deg, ANGLE_DECIMALS));
    }
    table.add_numbers("speed", shots, |shot| trimmed(shot.speed));
    table.add_numbers("flight", shots, |shot| seconds(shot.flight_time));
    table.add_text("aim point", shots, aim_point);
    let has_landed = |shot: &Shot| shot.outcome == Outcome::Landed;
    if shots.iter().any(has_landed) {
        table.add_numbers("range", shots, |shot| length(shot, shot.range));
        table.add_numbers("apex", shots, |shot| length(shot, shot.apex));
    }
    table.add_numbers(
        "miss",
        shots,
        |shot| if has_landed(shot) { String::new() } else { length(shot, shot.miss) },
    );
    let angle = |angle: Option<f64>| angle.map(|angle| degrees(angle, ANGLE_DECIMALS)).unwrap_or_default();
    table.add_numbers("pitch error", shots, |shot| angle(shot.pitch_error_deg));
    if shows_yaw {
        table.add_numbers("yaw error", shots, |shot| angle(shot.yaw_error_deg));
    }
    table.add_text("outcome", shots, |shot| shot.outcome.name().into());
    table
}

fn unsolved_table(rows: &[Unsolved], shows_launch_time: bool) -> Table {
    let mut table = Table::default();
    table.add_text("variant", rows, |unsolved| unsolved.variant.clone().unwrap_or_default());
    add_sweep_columns(&mut table, rows, |unsolved| &unsolved.sweep);
    if shows_launch_time {
        table.add_numbers("fired", rows, |unsolved| launch_time(unsolved.fired_at));
    }
    table.add_text("no shot", rows, |unsolved| unsolved.role.name().into());
    table.add_text("reason", rows, |unsolved| unsolved.reason.clone());
    table
}

fn launch_time(fired_at: f64) -> String {
    format!("{} s", trimmed(fired_at))
}

fn aim_point(shot: &Shot) -> String {
    let coordinates: Vec<String> =
        shot.aim_point.iter().map(|&coordinate| length(shot, coordinate)).collect();
    format!("[{}]", coordinates.join(", "))
}

fn length(shot: &Shot, length: f64) -> String {
    let negligible = NEGLIGIBLE_SHARE * shot.speed * shot.flight_time;
    rounded(if length.abs() < negligible { 0.0 } else { length })
}
