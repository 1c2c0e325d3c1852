//! The columns that say which point of a sweep a row is of.

use std::sync::Arc;

use crate::render::table::Table;
use crate::scenario::{Setting, SweepPoint};
use crate::words::Words;

/// The keys of some points, each once. The points may be of different scenarios.
pub(super) fn swept_keys<'a>(points: impl Iterator<Item = &'a Option<SweepPoint>>) -> Vec<Arc<str>> {
    let mut keys = Vec::new();
    for setting in points.flatten().flat_map(|point| &*point.settings) {
        if !keys.contains(&setting.key) {
            keys.push(Arc::clone(&setting.key));
        }
    }
    keys
}

pub(super) fn setting<'a>(point: &'a Option<SweepPoint>, key: &str) -> Option<&'a Setting> {
    point.as_ref()?.settings.iter().find(|setting| *setting.key == *key)
}

/// Adds a column for each swept key.
pub(super) fn add_sweep_columns<Row>(
    table: &mut Table,
    words: &Words,
    rows: &[Row],
    point: impl Fn(&Row) -> &Option<SweepPoint>,
) {
    for key in swept_keys(rows.iter().map(&point)) {
        let heading = key.split('.').map(|word| words.term(word)).collect::<Vec<_>>().join(".");
        let cell = |row: &Row| setting(point(row), &key).map(Setting::brief).unwrap_or_default();
        if rows.iter().filter_map(|row| setting(point(row), &key)).all(|setting| setting.value.is_number()) {
            table.add_numbers(&heading, rows, |row| words.marked(cell(row)));
        } else {
            table.add_text(&heading, rows, |row| words.term(&cell(row)).into());
        }
    }
}
