//! A scenario's shots as tables, for `solve` and for the player.

use super::sweep_columns::add_sweep_columns;
use crate::render::table::Table;
use crate::report::{Results, Shot, Unsolved};
use crate::simulate::Outcome;
use crate::solver::Role;
use crate::words::{Phrase, Words};

/// A length below this share of the distance shot is only the arithmetic's rounding, and is shown as 0.
pub(super) const NEGLIGIBLE_SHARE: f64 = 1e-7;
pub(super) const ANGLE_DECIMALS: usize = 2;

/// A table of the shots, and one of those that do not exist. Either may be empty.
pub(super) fn shot_tables(results: &Results, words: &Words) -> Vec<Table> {
    let shows_launch_time = results.shots.iter().any(|shot| shot.fired_at != 0.0)
        || results.unsolved.iter().any(|unsolved| unsolved.fired_at != 0.0);
    vec![
        solved_table(&results.shots, words, shows_launch_time),
        unsolved_table(&results.unsolved, words, shows_launch_time),
    ]
}

fn solved_table(shots: &[Shot], words: &Words, shows_launch_time: bool) -> Table {
    let shows_yaw = shots.iter().any(|shot| shot.velocity.len() == 3 || shot.yaw_deg != 0.0);
    let say = |phrase| words.say(phrase);
    let degrees = |angle: f64| words.degrees(angle, ANGLE_DECIMALS);
    let mut table = Table::default();
    table.add_text(&say(Phrase::VariantColumn), shots, |shot| shot.variant.clone().unwrap_or_default());
    add_sweep_columns(&mut table, words, shots, |shot| &shot.sweep);
    if shows_launch_time {
        table.add_numbers(&say(Phrase::FiredColumn), shots, |shot| launch_time(words, shot.fired_at));
    }
    table.add_text(&say(Phrase::ShotColumn), shots, |shot| say(role(shot.role)));
    table.add_text(&say(Phrase::ArcColumn), shots, |shot| {
        say(if shot.arc == "high" { Phrase::HighCell } else { Phrase::LowCell })
    });
    table.add_numbers(&say(Phrase::PlottedPitch), shots, |shot| degrees(shot.pitch_deg));
    if shows_yaw {
        table.add_numbers(&say(Phrase::PlottedYaw), shots, |shot| degrees(shot.yaw_deg));
    }
    table.add_numbers(&say(Phrase::PlottedSpeed), shots, |shot| words.trimmed(shot.speed));
    table.add_numbers(&say(Phrase::FlightColumn), shots, |shot| words.seconds(shot.flight_time));
    table.add_text(&say(Phrase::AimPointColumn), shots, |shot| aim_point(words, shot));
    let has_landed = |shot: &Shot| shot.outcome == Outcome::Landed;
    if shots.iter().any(has_landed) {
        table.add_numbers(&say(Phrase::PlottedRange), shots, |shot| length(words, shot, shot.range));
        table.add_numbers(&say(Phrase::PlottedApex), shots, |shot| length(words, shot, shot.apex));
    }
    table.add_numbers(&say(Phrase::PlottedMiss), shots, |shot| {
        if has_landed(shot) { String::new() } else { length(words, shot, shot.miss) }
    });
    let error = |angle: Option<f64>| angle.map(degrees).unwrap_or_default();
    table.add_numbers(&say(Phrase::PlottedPitchError), shots, |shot| error(shot.pitch_error_deg));
    if shows_yaw {
        table.add_numbers(&say(Phrase::PlottedYawError), shots, |shot| error(shot.yaw_error_deg));
    }
    table.add_text(&say(Phrase::OutcomeColumn), shots, |shot| say(outcome(shot.outcome)));
    table
}

fn unsolved_table(rows: &[Unsolved], words: &Words, shows_launch_time: bool) -> Table {
    let say = |phrase| words.say(phrase);
    let mut table = Table::default();
    table
        .add_text(&say(Phrase::VariantColumn), rows, |unsolved| unsolved.variant.clone().unwrap_or_default());
    add_sweep_columns(&mut table, words, rows, |unsolved| &unsolved.sweep);
    if shows_launch_time {
        table.add_numbers(&say(Phrase::FiredColumn), rows, |unsolved| launch_time(words, unsolved.fired_at));
    }
    table.add_text(&say(Phrase::NoShotLabel), rows, |unsolved| say(role(unsolved.role)));
    table.add_text(&say(Phrase::ReasonColumn), rows, |unsolved| unsolved.reason.clone());
    table
}

pub(super) fn role(role: Role) -> Phrase {
    match role {
        Role::Optimal => Phrase::OptimalCell,
        Role::Lob => Phrase::LobCell,
        Role::Other => Phrase::OtherCell,
        Role::Given => Phrase::GivenCell,
    }
}

pub(super) fn outcome(outcome: Outcome) -> Phrase {
    match outcome {
        Outcome::Hit => Phrase::HitCell,
        Outcome::Blocked => Phrase::BlockedCell,
        Outcome::Miss => Phrase::MissCell,
        Outcome::Landed => Phrase::LandedCell,
    }
}

pub(super) fn launch_time(words: &Words, fired_at: f64) -> String {
    words.with_unit(&words.trimmed(fired_at), &words.say(Phrase::SecondUnit))
}

fn aim_point(words: &Words, shot: &Shot) -> String {
    let coordinates: Vec<String> =
        shot.aim_point.iter().map(|&coordinate| length(words, shot, coordinate)).collect();
    format!("[{}]", coordinates.join(if words.decimal == ',' { "; " } else { ", " }))
}

fn length(words: &Words, shot: &Shot, length: f64) -> String {
    let negligible = NEGLIGIBLE_SHARE * shot.speed.max(shot.arrival_speed) * shot.flight_time;
    words.rounded(if length.abs() < negligible { 0.0 } else { length })
}
