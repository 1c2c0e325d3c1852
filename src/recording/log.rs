//! A log of the shots that a game fired, on the clock of the track that it goes with.

use std::sync::Arc;

use super::doubts;
use super::file;
use super::instant::Instant;
use super::mapping::{Mapping, Pace};
use super::parse::parse;
use super::time_unit::TimeUnit;
use super::track::Recording;
use crate::diagnostic::{Diagnostic, Error, Source};
use crate::text::{printable, seconds};

pub(crate) struct Log {
    /// In order of time. There is at least one.
    pub shots: Vec<LoggedShot>,
    pub has_yaw: bool,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy)]
pub(crate) struct LoggedShot {
    /// On the scenario's clock.
    pub time: f64,
    /// In degrees.
    pub pitch: f64,
    pub yaw: f64,
    pub speed: Option<f64>,
}

/// Reads the `bytes` of a file, which messages call `name`. With no `track`, its times are the scenario's.
#[inline(never)]
pub(crate) fn read_log(
    name: &str,
    bytes: Vec<u8>,
    mapping: &Mapping,
    track: Option<&Recording>,
) -> Result<Log, Error> {
    let source = file::text(name, bytes)?;
    let Some(track) = track else { return stretch(name, read(&source, mapping, None)?, mapping) };
    let mut log = if mapping.start.is_some() {
        read(&source, mapping, None)?
    } else {
        in_unit_of(track, &source, mapping)?
    };
    let [first, last] = span(&log);
    let count = log.shots.len();
    log.shots.retain(|shot| is_during(track, shot));
    let spans = format!(
        "its shots are from t = {} to {}, and the track is from 0 to {}",
        seconds(first),
        seconds(last),
        seconds(track.duration()),
    );
    if log.shots.is_empty() {
        let hint = format!(
            "a log has the track's own clock; if this one counts from the track's start, write:\n{}",
            Mapping { start: Some(0.0), ..mapping.clone() },
        );
        return Err(Diagnostic::new(format!("no shot of {name} is during the track: {spans}"))
            .hint(hint)
            .into());
    }
    let Mapping { from, to, .. } = track.provenance.mapping;
    if log.shots.len() < count && from.or(to).is_none() {
        let left_out = count - log.shots.len();
        log.warnings
            .push(format!("{left_out} of the {count} shots in {} are left out: {spans}", printable(name)));
    }
    stretch(name, log, mapping)
}

/// A log that states no unit has the track's. But a bare `t` is seconds too, so if it fits the track in seconds, that holds.
fn in_unit_of(track: &Recording, source: &Arc<Source>, mapping: &Mapping) -> Result<Log, Error> {
    let pace = track.provenance.pace.filter(|&pace| pace != Pace::Unit(TimeUnit::SECOND));
    let timed = Mapping { pace, ..mapping.clone() };
    let states_unit = || {
        mapping.pace.is_some()
            || parse(source, mapping)
                .is_ok_and(|parsed| parsed.columns.pace.is_some() || parsed.samples.origin.is_date())
    };
    if pace.is_none() || states_unit() {
        return read(source, mapping, Some(track));
    }
    match read(source, mapping, Some(track)) {
        Ok(mut log) if log.shots.iter().all(|shot| is_during(track, shot)) => {
            log.warnings.push(format!(
                "the times in {} have no unit, and are read as seconds, unlike the track's; \
                 if they are like those, write `{}`, and if not, `time_unit = \"s\"`",
                printable(&source.name),
                printable(&timed.to_string()),
            ));
            Ok(log)
        }
        _ => read(source, &timed, Some(track)),
    }
}

fn read(source: &Arc<Source>, mapping: &Mapping, track: Option<&Recording>) -> Result<Log, Error> {
    let parsed = file::read(source, mapping)?;
    let origin = parsed.samples.origin;
    let since_zero = match track {
        Some(track) => {
            origin.seconds_since(track.provenance.origin) - track.provenance.mapping.from.unwrap_or(0.0)
        }
        // A date is no time in a scenario, so the first shot starts the clock.
        None if origin.is_date() => 0.0,
        None => origin.seconds_since(Instant::ZERO),
    };
    let start = mapping.start.unwrap_or(0.0) + since_zero;
    let [_, yaw, speed] = parsed.columns.values;
    let rows = parsed.samples.times.iter().zip(&parsed.samples.points);
    let shots = rows.map(|(time, values)| LoggedShot {
        time: start + time,
        pitch: values.x,
        yaw: values.y,
        speed: speed.map(|_| values.z),
    });
    Ok(Log { shots: shots.collect(), has_yaw: yaw.is_some(), warnings: doubts::warnings(&parsed) })
}

fn is_during(track: &Recording, shot: &LoggedShot) -> bool {
    /// In seconds. A shot at the very start or end must not be lost to rounding.
    const SLACK: f64 = 1e-9;
    (-SLACK..=track.duration() + SLACK).contains(&shot.time)
}

/// The times of the first and the last shot.
fn span(log: &Log) -> [f64; 2] {
    [log.shots.first(), log.shots.last()].map(|shot| shot.map_or(0.0, |shot| shot.time))
}

/// Keeps the shots from `from` to `to`, which do not move the clock, since that is the track's.
fn stretch(name: &str, mut log: Log, mapping: &Mapping) -> Result<Log, Error> {
    let [first, last] = span(&log).map(seconds);
    let kept = mapping.from.unwrap_or(f64::NEG_INFINITY)..=mapping.to.unwrap_or(f64::INFINITY);
    log.shots.retain(|shot| kept.contains(&shot.time));
    if log.shots.is_empty() {
        let hint = format!("its shots are from t = {first} to {last}");
        return Err(Diagnostic::new(format!("`from` and `to` keep no shot of {name}")).hint(hint).into());
    }
    Ok(log)
}
