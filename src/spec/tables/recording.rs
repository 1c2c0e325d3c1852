//! `target.track` and `solver.log` as tables.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::spec::key::{Key, List, Number, Vector};

/// How to read a recording of positions.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct TrackSpec {
    /// Its path, from the scenario's folder.
    pub file: Key<String>,
    /// The time's column, or `"row"` for the row's number.
    pub time: Key<ColumnSpec>,
    /// Two or three columns.
    pub position: Key<List<ColumnSpec>>,
    /// What the time is in.
    pub time_unit: Key<TimeUnitName>,
    /// The time counts frames, so many a second.
    pub rate: Key<Number>,
    /// Keeps the rows whose cells equal these.
    pub r#where: Key<WhereSpec>,
    /// The start of the stretch to keep, in seconds from the first row.
    pub from: Key<Number>,
    /// The end of that stretch.
    pub to: Key<Number>,
    /// What a position is multiplied by.
    pub scale: Key<Vector>,
    /// What is added to a position after `scale`.
    pub offset: Key<Vector>,
    /// The decimal mark of numbers like `1,250`.
    pub decimal: Key<DecimalName>,
    /// Leaves out the rows that cannot be read.
    pub skip_bad_rows: Key<bool>,
}

/// How to read a log of shots.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct LogSpec {
    /// Its path, from the scenario's folder.
    pub file: Key<String>,
    /// The time's column, or `"row"` for the row's number.
    pub time: Key<ColumnSpec>,
    /// The column of the barrel's pitch.
    pub pitch: Key<ColumnSpec>,
    /// The column of the barrel's yaw.
    pub yaw: Key<ColumnSpec>,
    /// The column of the shot's speed.
    pub speed: Key<ColumnSpec>,
    /// What the time is in.
    pub time_unit: Key<TimeUnitName>,
    /// The time counts frames, so many a second.
    pub rate: Key<Number>,
    /// Keeps the rows whose cells equal these.
    pub r#where: Key<WhereSpec>,
    /// For a log that is not on the track's clock: the scenario's time when its own reads 0.
    pub start: Key<Number>,
    /// The start of the stretch to keep, on the scenario's clock.
    pub from: Key<Number>,
    /// The end of that stretch.
    pub to: Key<Number>,
    /// What the pitch and the yaw are multiplied by, to give lobshot's degrees.
    pub scale: Key<Vector>,
    /// What is added to them after `scale`.
    pub offset: Key<Vector>,
    /// The decimal mark of numbers like `1,250`.
    pub decimal: Key<DecimalName>,
    /// Leaves out the rows that cannot be read.
    pub skip_bad_rows: Key<bool>,
}

/// The keys that the two have in common.
pub(crate) struct ReadingKeys<'a> {
    pub file: &'a Key<String>,
    pub time: &'a Key<ColumnSpec>,
    pub time_unit: &'a Key<TimeUnitName>,
    pub rate: &'a Key<Number>,
    pub r#where: &'a Key<WhereSpec>,
    pub from: &'a Key<Number>,
    pub to: &'a Key<Number>,
    pub decimal: &'a Key<DecimalName>,
    pub skip_bad_rows: &'a Key<bool>,
}

impl TrackSpec {
    pub fn reading(&self) -> ReadingKeys<'_> {
        let Self { file, time, time_unit, rate, r#where, from, to, decimal, skip_bad_rows, .. } = self;
        ReadingKeys { file, time, time_unit, rate, r#where, from, to, decimal, skip_bad_rows }
    }
}

impl LogSpec {
    pub fn reading(&self) -> ReadingKeys<'_> {
        let Self { file, time, time_unit, rate, r#where, from, to, decimal, skip_bad_rows, .. } = self;
        ReadingKeys { file, time, time_unit, rate, r#where, from, to, decimal, skip_bad_rows }
    }
}

/// A column's name, or its number from 1.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(crate) enum ColumnSpec {
    Number(f64),
    Name(String),
}

/// Its keys are columns.
pub(crate) type WhereSpec = BTreeMap<String, Key<CellSpec>>;

/// What a cell is to equal.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(crate) enum CellSpec {
    Whole(u64),
    Real(f64),
    Flag(bool),
    Text(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum TimeUnitName {
    S,
    Ms,
    Us,
    Ns,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) enum DecimalName {
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}
