//! Every launch as the player's list.

use super::shot_tables::{ANGLE_DECIMALS, launch_time, outcome, role};
use super::sweep_columns::add_sweep_columns;
use crate::figure::{Fate, ListedShot, Listing};
use crate::render::player::{LaunchList, LaunchRow};
use crate::render::table::Table;
use crate::simulate::Outcome;
use crate::words::{Phrase, Words};

/// `None` if there is nothing to list.
pub(super) fn launch_list(listing: &Listing, words: &Words) -> Option<LaunchList> {
    let rows = &listing.rows[..];
    let first = rows.first()?;
    let say = |phrase| words.say(phrase);
    let of_fate = |cell: &dyn Fn(Fate) -> String, row: &ListedShot| row.fate.map(cell).unwrap_or_default();
    let degrees = |angle: f64| words.degrees(angle, ANGLE_DECIMALS);
    let miss =
        |fate: Fate| if fate.outcome == Outcome::Landed { String::new() } else { words.rounded(fate.miss) };

    let mut table = Table::default();
    table.add_numbers(&say(Phrase::LaunchColumn), rows, |row| (row.launch + 1).to_string());
    let miss_column = table.columns.len();
    table.add_numbers(&say(Phrase::PlottedMiss), rows, |row| of_fate(&miss, row));
    let miss_column = (table.columns.len() > miss_column).then_some(miss_column);
    table.add_text(&say(Phrase::OutcomeColumn), rows, |row| {
        say(row.fate.map_or(Phrase::NoShotLabel, |fate| outcome(fate.outcome)))
    });
    table.add_text(&say(Phrase::VariantColumn), rows, |row| row.variant.clone().unwrap_or_default());
    add_sweep_columns(&mut table, words, rows, |row| &row.sweep);
    if rows.iter().any(|row| row.role != first.role) {
        table.add_text(&say(Phrase::ShotColumn), rows, |row| say(role(row.role)));
    }
    table.add_numbers(&say(Phrase::FiredColumn), rows, |row| launch_time(words, row.fired_at));
    table.add_numbers(&say(Phrase::PlottedPitch), rows, |row| of_fate(&|fate| degrees(fate.pitch_deg), row));
    if rows.iter().flat_map(|row| row.fate).any(|fate| fate.yaw_deg != 0.0) {
        table.add_numbers(&say(Phrase::PlottedYaw), rows, |row| of_fate(&|fate| degrees(fate.yaw_deg), row));
    }
    table.add_numbers(&say(Phrase::FlightColumn), rows, |row| {
        of_fate(&|fate| words.seconds(fate.flight_time), row)
    });

    let facts = |row: &ListedShot| LaunchRow {
        number: row.launch + 1,
        miss: row.fate.map(|fate| fate.miss),
        is_played: row.is_played,
    };
    Some(LaunchList { table, miss_column, rows: rows.iter().map(facts).collect(), count: listing.count })
}
