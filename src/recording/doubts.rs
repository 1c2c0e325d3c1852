//! What may be wrong with a file that loads. Each warning has the table that would settle it.

use super::instant::Instant;
use super::mapping::{Column, Content, Mapping, Pace};
use super::parse::Parsed;
use super::remedy::USUAL_RATE;
use super::samples::LeftOut;
use super::survey::Survey;
use crate::statistics::percentile;
use crate::text::{counted, printable, seconds};

/// The warnings about how a file was read.
pub(super) fn warnings(parsed: &Parsed<'_>) -> Vec<String> {
    let warnings = [several_targets(parsed), id_as_x(parsed), frames(parsed), skipped_rows(parsed)];
    warnings.into_iter().flatten().map(|warning| printable(&warning)).collect()
}

/// The mapping that keeps one target's rows, and takes no id for a coordinate, if the file seems to need one.
pub(super) fn for_one_target(parsed: &Parsed<'_>) -> Option<Mapping> {
    let Parsed { mapping, table, columns, samples } = parsed;
    let is_bare = table.header.is_none() && mapping.values[0].is_none() && columns.values[2].is_some();
    if mapping.content != Content::Positions || (samples.doubled.count == 0 && !is_bare) {
        return None;
    }
    let survey = Survey::of(table);
    let mut better = (*mapping).clone();
    if samples.doubled.count > 0 {
        better.filters.extend(survey.one_recording(columns.time?));
    }
    if is_bare
        && let [Some(x), Some(y), Some(z)] = columns.values
        && survey.looks_like_id(x)
        && !(survey.has_whole_numbers(y) && survey.has_whole_numbers(z))
    {
        better.values = [Some(Column::At(y)), Some(Column::At(z)), None];
    }
    (better != **mapping).then_some(better)
}

fn several_targets(parsed: &Parsed<'_>) -> Option<String> {
    let left_out = left_out(parsed, parsed.samples.doubled)?;
    let advice = match for_one_target(parsed) {
        Some(better) if better.filters != parsed.mapping.filters => {
            format!("; for one of its several targets, write `{better}`")
        }
        _ => String::new(),
    };
    let name = parsed.table.name();
    Some(format!(
        "{name} has the target in two places at one time, and the first is kept: {left_out}{advice}"
    ))
}

fn id_as_x(parsed: &Parsed<'_>) -> Option<String> {
    let better = for_one_target(parsed).filter(|better| better.values != parsed.mapping.values)?;
    Some(format!(
        "column {} of {} is read as x, but looks like an id; if it is one, write `{better}`, \
         and if not, name all three columns in `position`",
        parsed.columns.values[0]? + 1,
        parsed.table.name(),
    ))
}

fn frames(parsed: &Parsed<'_>) -> Option<String> {
    /// People write a few rows at whole seconds themselves, most often under a header.
    const LEAST_BARE_ROWS: usize = 3;
    const LEAST_HEADED_ROWS: usize = 50;
    /// No count of frames gets this far, and seconds since 1970 have.
    const UNIX_TIME: f64 = 1e9;

    let Parsed { mapping, table, columns, samples } = parsed;
    let start = samples.origin.seconds_since(Instant::ZERO);
    let least_rows = if table.header.is_some() { LEAST_HEADED_ROWS } else { LEAST_BARE_ROWS };
    let could_be_frames = mapping.content == Content::Positions
        && columns.pace.is_none()
        && !samples.origin.is_date()
        && start < UNIX_TIME
        && samples.times.len() >= least_rows
        && samples.times.iter().all(|time| (start + time).fract() == 0.0);
    could_be_frames.then(|| {
        let counting = Mapping { pace: Some(Pace::Rate(USUAL_RATE)), ..(*mapping).clone() };
        format!(
            "the times in {} are whole numbers with no unit, and are read as seconds; if they count frames, \
             write `{counting}` with their own rate, and if not, give the `time_unit`",
            table.name(),
        )
    })
}

fn skipped_rows(parsed: &Parsed<'_>) -> Option<String> {
    Some(format!("{} has bad rows: {}", parsed.table.name(), left_out(parsed, parsed.samples.skipped)?))
}

fn left_out(parsed: &Parsed<'_>, LeftOut { count, first }: LeftOut) -> Option<String> {
    let line = || parsed.table.place(first..first).line();
    (count > 0).then(|| format!("{} left out, from line {} on", counted(count, "row is", "rows are"), line()))
}

/// The warning for the longest gap in the `times` of the track called `name`, if it is long.
pub(super) fn long_gap(name: &str, times: &[f64]) -> Option<String> {
    /// A gap is long if it is this many usual intervals, and this many seconds, in which a target can turn.
    const INTERVALS: f64 = 5.0;
    const SECONDS: f64 = 0.2;
    /// Fewer rows than this are waypoints, which have no usual interval.
    const LEAST_ROWS: usize = 10;

    let long = (INTERVALS * usual_interval(times)?).max(SECONDS);
    let gaps = || times.windows(2).filter(|pair| pair[1] - pair[0] > long);
    let longest = gaps().max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))?;
    let others = match gaps().count() {
        1 => String::new(),
        count => format!(", the longest of {count}"),
    };
    (times.len() >= LEAST_ROWS).then(|| {
        format!(
            "{} has a gap of {} from t = {}{others}; the target crosses it in a straight line, \
             and the keys `from` and `to` can keep a stretch without it",
            printable(name),
            seconds(longest[1] - longest[0]),
            seconds(longest[0]),
        )
    })
}

/// The median of the seconds from one row to the next.
pub(super) fn usual_interval(times: &[f64]) -> Option<f64> {
    const MOST_MEASURED: usize = 1000;
    let pairs = times.windows(2).step_by(times.len().div_ceil(MOST_MEASURED).max(1));
    percentile(&mut pairs.map(|pair| pair[1] - pair[0]).collect::<Vec<_>>(), 0.5)
}
