//! A file of positions to a [`Recording`].

use glam::DVec3;

use super::doubts;
use super::file;
use super::mapping::{Content, Mapping};
use super::parse::{Parsed, parse};
use super::remedy::{advice, remedy};
use super::samples::Samples;
use super::survey::Survey;
use super::track::{Provenance, Recording};
use crate::diagnostic::{Diagnostic, Error};
use crate::motion::Polyline;
use crate::text::{printable, seconds};

/// Reads the `bytes` of a file, which messages call `name`.
pub(crate) fn read_track(name: &str, bytes: Vec<u8>, mapping: &Mapping) -> Result<Recording, Error> {
    let source = file::text(name, bytes)?;
    let parsed = file::read(&source, mapping)?;
    let provenance = provenance(&parsed);
    let samples = parsed.samples;
    // The text is freed before the path builds its bounding boxes, to lower the peak of memory.
    drop(source);
    recording(name, samples, provenance)
}

/// A track whose keys nobody has written.
pub(crate) struct Guessed {
    pub recording: Recording,
    /// What its user should check. It may be empty.
    pub advice: String,
    /// The targets of which one was chosen, if there are several.
    pub targets: Option<String>,
}

/// Reads the `bytes` of the file at `path` with the keys that it seems to need.
pub(crate) fn guess_track(path: &str, bytes: Vec<u8>) -> Result<Guessed, Error> {
    let source = file::text(path, bytes)?;
    let plain = Mapping::plain(Content::Positions, path.into());
    let remedied;
    let mut parsed = match parse(&source, &plain) {
        Ok(parsed) => parsed,
        Err(refusal) => match refusal.need.and_then(|need| remedy(&source, &plain, need)) {
            Some(mapping) => {
                remedied = mapping;
                file::read(&source, &remedied)?
            }
            None => return Err(refusal.mistakes.into_iter().collect()),
        },
    };
    let for_one_target = doubts::for_one_target(&parsed);
    if let Some(mapping) = &for_one_target {
        parsed = file::read(&source, mapping)?;
    }
    let advice = advice(parsed.mapping, &plain);
    let targets = parsed.mapping.filters.last().and_then(|filter| Survey::of(&parsed.table).targets(filter));
    let provenance = provenance(&parsed);
    let samples = parsed.samples;
    drop(source);
    Ok(Guessed { recording: recording(path, samples, provenance)?, advice, targets })
}

fn recording(name: &str, samples: Samples, mut provenance: Provenance) -> Result<Recording, Error> {
    let Samples { mut times, mut points, .. } = samples;
    keep_stretch(name, &mut times, &mut points, &provenance.mapping)?;
    provenance.interval = doubts::usual_interval(&times);
    provenance.warnings.extend(provenance.interval.and_then(|usual| doubts::long_gap(name, &times, usual)));
    let dimensions = provenance.axis_columns.len();
    Ok(Recording::new(Polyline::timed(times, points), dimensions, provenance))
}

fn provenance(parsed: &Parsed<'_>) -> Provenance {
    let Parsed { mapping, table, columns, samples } = parsed;
    let name = |index: usize| match table.header.as_ref().map(|header| header.names.cell(index).text) {
        Some(name) if !name.is_empty() => format!("`{}`", printable(name)),
        _ => format!("column {}", index + 1),
    };
    Provenance {
        origin: samples.origin,
        mapping: (*mapping).clone(),
        pace: columns.pace,
        time_column: columns.time.map_or_else(|| "the row's number".into(), name),
        axis_columns: columns.values.into_iter().flatten().map(name).collect(),
        interval: None,
        warnings: doubts::warnings(parsed),
    }
}

/// Cuts the path at `from` and `to`, wherever they fall between its rows, and starts its clock at `from`.
fn keep_stretch(
    name: &str,
    times: &mut Vec<f64>,
    points: &mut Vec<DVec3>,
    mapping: &Mapping,
) -> Result<(), Diagnostic> {
    let duration = times.last().copied().unwrap_or(0.0);
    if let Some(from) = mapping.from
        && from > 0.0
        && from >= duration
    {
        let message = format!("`from` is past the end of {name}, which lasts {}", seconds(duration));
        return Err(Diagnostic::new(message).hint("it is in seconds from the first row"));
    }
    if let Some(to) = mapping.to
        && to < duration
    {
        let rows = row_at(to, times, points) + 1;
        times.truncate(rows);
        points.truncate(rows);
    }
    if let Some(from) = mapping.from {
        let first = row_at(from, times, points);
        times.drain(..first);
        points.drain(..first);
        let start = times[0];
        times.iter_mut().for_each(|time| *time -= start);
    }
    Ok(())
}

/// The row at time `t`, which is within the rows. It is added if there is none.
fn row_at(t: f64, times: &mut Vec<f64>, points: &mut Vec<DVec3>) -> usize {
    /// A row within this share of its leg is at that time. A sliver of a leg would have no true velocity.
    const NEAR: f64 = 1e-6;
    let after = times.partition_point(|&time| time < t).min(times.len() - 1);
    let Some(before) = after.checked_sub(1) else { return after };
    let share = (t - times[before]) / (times[after] - times[before]);
    if share < NEAR {
        return before;
    }
    if share < 1.0 - NEAR {
        times.insert(after, t);
        points.insert(after, points[before].lerp(points[after], share));
    }
    after
}
