//! `target.track` and `solver.log`: a path, or a table that says how to read the file.

use std::ops::RangeInclusive;

use super::checker::{Checker, Reader};
use super::findings::Checked;
use super::values::{check_dimensions, choice, each, flag, non_negative, number, positive, string};
use crate::recording::{Column, Content, DecimalMark, Filter, Mapping, Pace, TimeSource, TimeUnit};
use crate::spec::{
    CellSpec, ColumnSpec, DecimalName, Either, Key, List, LogSpec, ReadingKeys, SiteId, TimeUnitName,
    TrackSpec, Vector, WhereSpec,
};

/// Every row is compared with each.
const MOST_FILTERS: usize = 16;

pub(super) struct WrittenMapping {
    pub mapping: Mapping,
    /// Where the path is written, which decides the folder that it starts from.
    pub path: SiteId,
}

pub(super) fn of_track(
    checker: &mut Checker<'_>,
    key: &Either<TrackSpec, String>,
) -> Checked<WrittenMapping> {
    let Some(spec) = table(checker, key)? else { return plain(checker, &key.second, Content::Positions) };
    let common = common(checker, spec.reading(), Content::Positions);
    let values = checker.optional(&spec.position, position);
    let scale = checker.optional(&spec.scale, numbers(1..=3, "one factor, or one for each axis"));
    let offset = checker.optional(&spec.offset, numbers(2..=3, "one number for each axis"));
    for vector in [&spec.scale, &spec.offset] {
        if matches!(vector.items().len(), 2 | 3) {
            check_dimensions(checker, vector.site, vector.items().len())?;
        }
    }
    let mapping = Mapping {
        values: values?.unwrap_or_default(),
        scale: scale?.unwrap_or_default(),
        offset: offset?.unwrap_or_default(),
        ..common?
    };
    Ok(WrittenMapping { mapping, path: spec.file.site })
}

pub(super) fn of_log(checker: &mut Checker<'_>, key: &Either<LogSpec, String>) -> Checked<WrittenMapping> {
    let Some(spec) = table(checker, key)? else { return plain(checker, &key.second, Content::Aims) };
    let common = common(checker, spec.reading(), Content::Aims);
    let [pitch, yaw, speed] = [&spec.pitch, &spec.yaw, &spec.speed].map(|key| checker.optional(key, column));
    let scale =
        checker.optional(&spec.scale, numbers(1..=2, "one factor, or one for the pitch and one for the yaw"));
    let offset =
        checker.optional(&spec.offset, numbers(2..=2, "the degrees to add to the pitch and to the yaw"));
    let start = checker.optional(&spec.start, number);
    let mut scale = scale?.unwrap_or_default();
    // One factor is for both angles, and not for the speed.
    if let [factor] = scale[..] {
        scale.push(factor);
    }
    let mapping = Mapping {
        values: [pitch?, yaw?, speed?],
        start: start?,
        scale,
        offset: offset?.unwrap_or_default(),
        ..common?
    };
    Ok(WrittenMapping { mapping, path: spec.file.site })
}

/// `None` if it is no table.
fn table<'spec, T>(checker: &mut Checker<'_>, key: &'spec Either<T, String>) -> Checked<Option<&'spec T>> {
    key.first.value.as_ref().map(|_| checker.table(&key.first)).transpose()
}

fn plain(checker: &mut Checker<'_>, key: &Key<String>, content: Content) -> Checked<WrittenMapping> {
    Ok(WrittenMapping { mapping: Mapping::plain(content, string(checker, key)?), path: key.site })
}

fn common(checker: &mut Checker<'_>, keys: ReadingKeys<'_>, content: Content) -> Checked<Mapping> {
    let file = checker.required(keys.file, "\"run.csv\"", string);
    let time = checker.optional(keys.time, time);
    let pace = pace(checker, &keys);
    let filters = checker.optional(keys.r#where, filters);
    let moment = if content == Content::Positions { non_negative } else { number };
    let from = checker.optional(keys.from, moment);
    let to = checker.optional(keys.to, moment);
    let decimal = checker.optional(keys.decimal, choice);
    let skips_bad_rows = checker.optional(keys.skip_bad_rows, flag);
    if let (Ok(Some(from)), Ok(Some(to))) = (from, to)
        && to <= from
    {
        return checker.refuse(keys.to.site, "must be after `from`", "it is a time, and not a duration");
    }
    if matches!((&time, pace), (Ok(Some(TimeSource::Row)), Ok(None))) {
        return checker.refuse(
            keys.time.site,
            "counts rows, and needs their `rate`",
            "add `rate = 30`, for 30 rows a second",
        );
    }
    Ok(Mapping {
        time: time?,
        pace: pace?,
        filters: filters?.unwrap_or_default(),
        from: from?,
        to: to?,
        decimal: decimal?
            .map(|name| if name == DecimalName::Comma { DecimalMark::Comma } else { DecimalMark::Point }),
        skips_bad_rows: skips_bad_rows?.unwrap_or(false),
        ..Mapping::plain(content, file?)
    })
}

fn pace(checker: &mut Checker<'_>, keys: &ReadingKeys<'_>) -> Checked<Option<Pace>> {
    let Some(winner) = checker.one_of(&[keys.time_unit.site, keys.rate.site]) else { return Ok(None) };
    if winner.site == keys.rate.site {
        return Ok(Some(Pace::Rate(positive(checker, keys.rate)?)));
    }
    Ok(Some(Pace::Unit(match choice(checker, keys.time_unit)? {
        TimeUnitName::S => TimeUnit::SECOND,
        TimeUnitName::Ms => TimeUnit::MILLISECOND,
        TimeUnitName::Us => TimeUnit::MICROSECOND,
        TimeUnitName::Ns => TimeUnit::NANOSECOND,
    })))
}

fn time(checker: &mut Checker<'_>, key: &Key<ColumnSpec>) -> Checked<TimeSource> {
    Ok(match column(checker, key)? {
        Column::Named(name) if name.trim().eq_ignore_ascii_case("row") => TimeSource::Row,
        column => TimeSource::Column(column),
    })
}

fn position(checker: &mut Checker<'_>, key: &Key<List<ColumnSpec>>) -> Checked<[Option<Column>; 3]> {
    if !matches!(key.items().len(), 2 | 3) {
        return checker.refuse(
            key.site,
            "must be a list of 2 or 3 columns",
            "write it like [\"px\", \"py\"] or [2, 3, 4]",
        );
    }
    let mut columns = each(column)(checker, key)?.into_iter();
    Ok(std::array::from_fn(|_| columns.next()))
}

fn column(checker: &mut Checker<'_>, key: &Key<ColumnSpec>) -> Checked<Column> {
    match &key.value {
        Some(ColumnSpec::Name(name)) => Ok(Column::Named(name.clone())),
        Some(ColumnSpec::Number(number)) if *number >= 1.0 && number.fract() == 0.0 => {
            Ok(Column::At((*number as u32 - 1) as usize))
        }
        _ => checker.refuse(
            key.site,
            "must be a column",
            "write its name in quotes, or its number, counted from 1",
        ),
    }
}

fn filters(checker: &mut Checker<'_>, key: &Key<WhereSpec>) -> Checked<Vec<Filter>> {
    const HINT: &str = "write it like `where = { id = 6 }`, or `where = { 2 = \"ped\" }` for column 2";
    let Some(spec) = &key.value else { return checker.refuse(key.site, "must be a table", HINT) };
    if spec.len() > MOST_FILTERS {
        return checker.refuse(key.site, &format!("is over the limit of {MOST_FILTERS} columns"), HINT);
    }
    let filter = |(name, cell): (&String, &Key<CellSpec>)| {
        let column = match name.parse::<u16>() {
            Ok(0) => return checker.refuse(cell.site, "is no column", "columns are counted from 1"),
            Ok(number) => Column::At(usize::from(number) - 1),
            Err(_) => Column::Named(name.clone()),
        };
        let value = match &cell.value {
            Some(CellSpec::Whole(whole)) => whole.to_string(),
            Some(CellSpec::Real(real)) => real.to_string(),
            Some(CellSpec::Flag(flag)) => flag.to_string(),
            Some(CellSpec::Text(text)) => text.clone(),
            None => return checker.refuse(cell.site, "must be one number or text", HINT),
        };
        Ok(Filter { column, value })
    };
    spec.iter().map(filter).collect()
}

/// A list of so many numbers, which `meaning` explains.
fn numbers(counts: RangeInclusive<usize>, meaning: &'static str) -> impl Reader<Vector, Vec<f64>> {
    move |checker: &mut Checker<'_>, key: &Key<Vector>| {
        if !counts.contains(&key.items().len()) {
            return checker.refuse(key.site, "has the wrong count of numbers", format!("write {meaning}"));
        }
        each(number)(checker, key)
    }
}
