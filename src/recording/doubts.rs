//! What may be wrong with a file that loads. Each warning has the table that would settle it.

use super::instant::Instant;
use super::mapping::{Column, Content, Mapping, Pace};
use super::parse::Parsed;
use super::remedy::USUAL_RATE;
use super::samples::LeftOut;
use super::survey::Survey;
use super::time_unit::TimeUnit;
use super::words::find_name;
use crate::statistics::percentile;
use crate::text::{counted, printable, seconds};

/// The warnings about how a file was read.
pub(super) fn warnings(parsed: &Parsed<'_>) -> Vec<String> {
    let better = for_one_target(parsed);
    let better = better.as_ref();
    let warnings = [
        several_targets(parsed, better),
        id_as_x(parsed, better),
        unread_height(parsed),
        doubtful_unit(parsed),
        skipped_rows(parsed),
        shifted_rows(parsed),
    ];
    warnings.into_iter().flatten().map(|warning| printable(&warning)).collect()
}

/// The mapping that keeps one target's rows, and takes no id for a coordinate, if the file seems to need one.
pub(super) fn for_one_target(parsed: &Parsed<'_>) -> Option<Mapping> {
    let Parsed { mapping, table, columns, samples } = parsed;
    if mapping.content != Content::Positions {
        return None;
    }
    let is_surely_mixed = samples.doubled.count > 0 && mapping.filters.is_empty();
    let survey = if is_surely_mixed { Survey::of(table) } else { Survey::of_first_rows(table, columns) };
    let mut better = (*mapping).clone();
    better.filters.extend(survey.one_target(columns));
    if table.header.is_none()
        && mapping.values[0].is_none()
        && let [Some(x), Some(y), Some(z)] = columns.values
        && survey.looks_like_id(x)
        && !(survey.has_whole_numbers(y) && survey.has_whole_numbers(z))
    {
        better.values = [Some(Column::At(y)), Some(Column::At(z)), None];
    }
    (better != **mapping).then_some(better)
}

fn several_targets(parsed: &Parsed<'_>, better: Option<&Mapping>) -> Option<String> {
    let name = parsed.table.name();
    let advice = better
        .filter(|better| better.filters != parsed.mapping.filters)
        .map(|better| format!("; for one of its several targets, write `{better}`"));
    let fault = match left_out(parsed, parsed.samples.doubled) {
        Some(left_out) => {
            format!("{name} has the target in two places at one time, and the first is kept: {left_out}")
        }
        None if advice.is_some() => format!("the rows of {name} jump back and forth"),
        None => return None,
    };
    Some(fault + &advice.unwrap_or_default())
}

fn id_as_x(parsed: &Parsed<'_>, better: Option<&Mapping>) -> Option<String> {
    let better = better.filter(|better| better.values != parsed.mapping.values)?;
    Some(format!(
        "column {} of {} is read as x, but looks like an id; if it is one, write `{better}`, \
         and if not, name all three columns in `position`",
        parsed.columns.values[0]? + 1,
        parsed.table.name(),
    ))
}

fn unread_height(parsed: &Parsed<'_>) -> Option<String> {
    let Parsed { mapping, table, columns, .. } = parsed;
    let ([Some(x), Some(y), None], [None, ..], Content::Positions) =
        (columns.values, &mapping.values, mapping.content)
    else {
        return None;
    };
    let names = &table.header.as_ref()?.names;
    let height = ["altitude", "alt", "elevation"].into_iter().find_map(|name| find_name(names, name))?;
    let survey = Survey::of_first_rows(table, columns);
    let better =
        Mapping { values: [x, y, height].map(|index| Some(survey.column(index))), ..(*mapping).clone() };
    Some(format!(
        "column {} of {} is not read; if it is z, write `{better}`",
        survey.column(height),
        table.name()
    ))
}

fn doubtful_unit(parsed: &Parsed<'_>) -> Option<String> {
    /// People write a few rows at whole seconds themselves, most often under a header.
    const LEAST_BARE_ROWS: usize = 3;
    const LEAST_HEADED_ROWS: usize = 50;
    /// No count of frames gets this far, and seconds since 1970 have.
    const UNIX_TIME: f64 = 1e9;
    /// How a spreadsheet writes the years 2000 to 2099.
    const SPREADSHEET_DAYS: std::ops::Range<f64> = 36_526.0..73_051.0;
    const MINUTE_IN_DAYS: f64 = 1.0 / 1440.0;
    /// From 250 frames a second down to 10.
    const MILLISECONDS_IN_A_FRAME: std::ops::RangeInclusive<f64> = 4.0..=100.0;

    let Parsed { mapping, table, columns, samples } = parsed;
    let start = samples.origin.seconds_since(Instant::ZERO);
    let least_rows = if table.header.is_some() { LEAST_HEADED_ROWS } else { LEAST_BARE_ROWS };
    let is_in_doubt = mapping.content == Content::Positions
        && columns.pace.is_none()
        && !samples.origin.is_date()
        && start < UNIX_TIME;
    if !is_in_doubt {
        return None;
    }
    let name = table.name();
    let with = |pace: Pace| Mapping { pace: Some(pace), ..(*mapping).clone() };
    if samples.times.len() >= least_rows && samples.times.iter().all(|time| (start + time).fract() == 0.0) {
        return Some(format!(
            "the times in {name} are whole numbers with no unit, and are read as seconds; if they count frames, \
             write `{}` with their own rate, and if not, give the `time_unit`",
            with(Pace::Rate(USUAL_RATE)),
        ));
    }
    let interval = usual_interval(&samples.times)?;
    if SPREADSHEET_DAYS.contains(&start) && interval < MINUTE_IN_DAYS {
        return Some(format!(
            "the times in {name} are read as seconds, but look like a spreadsheet's dates, which count days; \
             if they are, write `{}`, and if not, give the `time_unit`",
            with(Pace::Rate(MINUTE_IN_DAYS / 60.0)),
        ));
    }
    (samples.times.len() >= LEAST_HEADED_ROWS && MILLISECONDS_IN_A_FRAME.contains(&interval)).then(|| {
        format!(
            "the times in {name} have no unit, and are read as seconds, which puts its rows {} apart; \
             if they are milliseconds, write `{}`, and if not, give the `time_unit`",
            seconds(interval),
            with(Pace::Unit(TimeUnit::MILLISECOND)),
        )
    })
}

fn skipped_rows(parsed: &Parsed<'_>) -> Option<String> {
    Some(format!("{} has bad rows: {}", parsed.table.name(), left_out(parsed, parsed.samples.skipped)?))
}

fn shifted_rows(parsed: &Parsed<'_>) -> Option<String> {
    let left_out = left_out(parsed, parsed.samples.shifted)?;
    Some(format!(
        "{} has rows with a missing or an extra cell, in which the value that `where` wants is in another column: \
         {left_out}",
        parsed.table.name(),
    ))
}

fn left_out(parsed: &Parsed<'_>, LeftOut { count, first }: LeftOut) -> Option<String> {
    let line = || parsed.table.place(first..first).line();
    (count > 0).then(|| format!("{} left out, from line {} on", counted(count, "row is", "rows are"), line()))
}

/// The warning for the longest gap in the `times` of the track called `name`, if it is long.
pub(super) fn long_gap(name: &str, times: &[f64], usual_interval: f64) -> Option<String> {
    /// A gap is long if it is this many usual intervals, and this many seconds, in which a target can turn.
    const INTERVALS: f64 = 5.0;
    const SECONDS: f64 = 0.2;
    /// Fewer rows than this are waypoints, which have no usual interval.
    const LEAST_ROWS: usize = 10;

    let long = (INTERVALS * usual_interval).max(SECONDS);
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

/// The mean of the seconds from one row to the next, but for gaps. A median would keep the rounding of the times.
pub(super) fn usual_interval(times: &[f64]) -> Option<f64> {
    /// The median is of an even sample of this many, and an interval of more than so many medians is a gap.
    const MOST_SORTED: usize = 1000;
    const GAP: f64 = 1.75;
    let intervals = || times.windows(2).map(|pair| pair[1] - pair[0]);
    let median = percentile(
        &mut intervals().step_by(times.len().div_ceil(MOST_SORTED).max(1)).collect::<Vec<_>>(),
        0.5,
    )?;
    let usual = || intervals().filter(|&interval| interval <= GAP * median);
    Some(usual().sum::<f64>() / usual().count() as f64)
}
