//! Results as CSV, for a game or a spreadsheet to load. The columns are the fields of the JSON.

use serde::Serialize;
use serde_json::{Map, Value};

use super::sweep_columns::{setting, swept_keys};
use crate::diagnostic::Error;
use crate::motion::Axes;
use crate::report::Results;
use crate::scenario::SweepPoint;
use crate::score::Scores;
use crate::text::printable;

/// A spreadsheet runs a cell that starts with one of these as a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// One row for each shot that was asked for, whether or not it exists, so that a grid has no holes.
pub(super) fn of_results(results: &Results, dimensions: usize) -> Result<Vec<u8>, Error> {
    let mut rows = Vec::new();
    let mut unsolved = results.unsolved.iter().peekable();
    for index in 0..=results.shots.len() {
        while let Some(missing) = unsolved.next_if(|missing| missing.shots_before <= index) {
            rows.push(Row {
                point: &missing.sweep,
                fields: Box::new(move || with_outcome(fields(missing), "unsolved")),
            });
        }
        if let Some(shot) = results.shots.get(index) {
            rows.push(Row { point: &shot.sweep, fields: Box::new(move || fields(shot)) });
        }
    }
    let components = |field: &'static str| (0..dimensions).map(move |axis| Column::Component(field, axis));
    let mut columns = vec![Column::Field("variant")];
    columns.extend(sweep_columns(&rows));
    columns.extend(named("fired_at role outcome arc pitch_deg yaw_deg speed flight_time"));
    columns.extend(components("velocity").chain(components("aim_point")));
    columns.extend(named("range apex arrival_speed arrival_pitch_deg aim_error miss"));
    columns.extend(named("pitch_error_deg yaw_error_deg speed_needed reason"));
    write(&columns, &rows)
}

pub(super) fn of_scores(scores: &Scores) -> Result<Vec<u8>, Error> {
    let rows = scores.rows.iter().map(|row| Row { point: &row.sweep, fields: Box::new(move || fields(row)) });
    let rows: Vec<Row<'_>> = rows.collect();
    let mut columns: Vec<Column> = named("scenario variant").collect();
    columns.extend(sweep_columns(&rows));
    columns.extend(named("predictor role baseline best launches hits hit_rate hit_rate_low hit_rate_high"));
    columns.extend(named("difference difference_low difference_high verdict gained lost unsolved blocked"));
    columns.extend(named("median_miss p95_miss mean_lead_error mean_prediction_error worst_launch"));
    columns.extend(named(
        "hit_rate_without_noise hit_rate_without_latency hit_rate_with_perfect_sensor cause explained_by",
    ));
    write(&columns, &rows)
}

struct Row<'a> {
    point: &'a Option<SweepPoint>,
    /// They are made only as the row is written, since a million rows of them would fill the memory.
    fields: Box<dyn Fn() -> Map<String, Value> + 'a>,
}

enum Column {
    Field(&'static str),
    /// A vector's field, and the index of an axis.
    Component(&'static str, usize),
    Swept(String),
}

fn named(fields: &'static str) -> impl Iterator<Item = Column> {
    fields.split(' ').map(Column::Field)
}

fn sweep_columns(rows: &[Row<'_>]) -> Vec<Column> {
    swept_keys(rows.iter().map(|row| row.point)).iter().map(|key| Column::Swept(key.to_string())).collect()
}

fn fields(row: impl Serialize) -> Map<String, Value> {
    if let Ok(Value::Object(fields)) = serde_json::to_value(row) { fields } else { Map::new() }
}

fn with_outcome(mut fields: Map<String, Value>, outcome: &str) -> Map<String, Value> {
    fields.insert("outcome".into(), outcome.into());
    fields
}

fn write(columns: &[Column], rows: &[Row<'_>]) -> Result<Vec<u8>, Error> {
    let failed = |error: csv::Error| Error::new(format!("cannot write CSV: {error}"));
    let mut bytes = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    writer.write_record(columns.iter().map(Column::heading)).map_err(failed)?;
    for row in rows {
        let fields = (row.fields)();
        writer.write_record(columns.iter().map(|column| column.cell(row.point, &fields))).map_err(failed)?;
    }
    drop(writer);
    Ok(bytes)
}

impl Column {
    fn heading(&self) -> String {
        match self {
            Self::Field(field) => (*field).into(),
            Self::Component(field, axis) => format!("{field}_{}", Axes::NAMES[*axis]),
            Self::Swept(key) => text_cell(key),
        }
    }

    fn cell(&self, point: &Option<SweepPoint>, fields: &Map<String, Value>) -> String {
        let value = match self {
            Self::Field(field) => fields.get(*field),
            Self::Component(field, axis) => fields.get(*field).and_then(|vector| vector.get(axis)),
            Self::Swept(key) => match setting(point, key) {
                // A key is written as its author would, so that 10 is never 10.0 in one row and 10 in the next.
                Some(setting) if setting.value.is_number() => return setting.text(),
                setting => setting.map(|setting| &setting.value),
            },
        };
        match value {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text_cell(text),
            Some(other @ (Value::Array(_) | Value::Object(_))) => text_cell(&other.to_string()),
            Some(other) => other.to_string(),
        }
    }
}

/// An apostrophe is how spreadsheets mark a cell as text.
fn text_cell(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(FORMULA_STARTS) { format!("'{text}") } else { text }
}
