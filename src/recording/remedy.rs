//! The mapping that would load a file that is refused. It is guessed, so it is tried, shown, and never used unasked.

use std::sync::Arc;

use super::columns::{Columns, frame_column, index_of};
use super::heading::Quantity;
use super::mapping::{Column, Mapping, Pace, TimeSource};
use super::named::Headings;
use super::number::DecimalMark;
use super::parse::{find_table, parse};
use super::refusal::Need;
use super::survey::{BYTES_SURVEYED, Survey};
use super::table::Table;
use super::time_unit::TimeUnit;
use crate::diagnostic::Source;

/// No file says how fast its frames go, and most cameras and many games have this many in a second.
pub(super) const USUAL_RATE: f64 = 30.0;
/// A file needs no more keys than this added, one after another.
const MOST_STEPS: usize = 4;

/// `mapping` with the keys that it needs.
pub(super) fn remedy(source: &Source, mapping: &Mapping, need: Need) -> Option<Mapping> {
    // Each guess is tried, which must not take as long again as a large file did.
    let top = &source.text[..source.text.floor_char_boundary(BYTES_SURVEYED)];
    let end = if top.len() < source.text.len() { top.rfind('\n')? } else { top.len() };
    mended(&Source::new(source.name.clone(), &top[..end]), mapping, need, MOST_STEPS)
}

/// What to say of a mapping that was made from the one that is `written`.
pub(super) fn advice(remedy: &Mapping, written: &Mapping) -> String {
    let changed = |is_changed: bool, what: &'static str| is_changed.then_some(what);
    let guesses = [
        changed(remedy.time != written.time || remedy.values != written.values, "the columns"),
        changed(remedy.pace != written.pace && matches!(remedy.pace, Some(Pace::Rate(_))), "the rate"),
        changed(remedy.pace != written.pace && matches!(remedy.pace, Some(Pace::Unit(_))), "the unit"),
        changed(remedy.filters != written.filters, "the choice of rows"),
        changed(remedy.decimal != written.decimal, "the decimal mark"),
    ];
    let guesses: Vec<&str> = guesses.into_iter().flatten().collect();
    if guesses.is_empty() {
        String::new()
    } else {
        format!("check {}, which lobshot can only guess", guesses.join(" and "))
    }
}

fn mended(source: &Arc<Source>, mapping: &Mapping, need: Need, steps: usize) -> Option<Mapping> {
    let table = find_table(source, mapping).ok()?;
    let guesser = Guesser { table: &table, survey: Survey::of(&table), mapping };
    guesser.guesses(need).into_iter().filter(|guess| guess != mapping).find_map(|guess| {
        let need = match parse(source, &guess) {
            // To leave out most of a file is not to load it.
            Ok(parsed) if parsed.samples.skipped.count > parsed.samples.times.len() => return None,
            Ok(_) => return Some(guess),
            Err(refusal) => refusal.need?,
        };
        mended(source, &guess, need, steps.checked_sub(1)?)
    })
}

struct Guesser<'a> {
    table: &'a Table<'a>,
    survey: Survey<'a>,
    mapping: &'a Mapping,
}

impl Guesser<'_> {
    /// The likeliest first.
    fn guesses(&self, need: Need) -> Vec<Mapping> {
        let mapping = || self.mapping.clone();
        let skipping = || Some(Mapping { skips_bad_rows: true, ..mapping() });
        let guesses = match need {
            Need::Columns => vec![self.with_columns()],
            Need::TimeUnit => vec![self.with_unit()],
            Need::Rate => vec![Some(Mapping { pace: Some(Pace::Rate(USUAL_RATE)), ..mapping() })],
            Need::Order if self.time().is_some_and(|time| self.is_surely_the_time(time)) => {
                vec![self.with_filter(), skipping()]
            }
            Need::Order => vec![self.with_filter(), self.with_columns(), skipping()],
            Need::SkipRows => vec![skipping(), self.with_columns()],
            Need::Decimal => vec![Some(Mapping { decimal: Some(self.decimal()), ..mapping() })],
            Need::Scale => vec![self.with_scale()],
        };
        guesses.into_iter().flatten().collect()
    }

    /// The column that is read as the time.
    fn time(&self) -> Option<usize> {
        Columns::find(self.table, self.mapping).ok()?.time
    }

    /// A column that is named as the time is that, unless it never changes.
    fn is_surely_the_time(&self, index: usize) -> bool {
        self.survey.could_be_time(index) || (self.table.header.is_some() && !self.survey.is_constant(index))
    }

    fn headings(&self) -> Option<Headings<'_>> {
        Some(Headings::read(self.table, self.table.header.as_ref()?))
    }

    fn with_filter(&self) -> Option<Mapping> {
        let mut mapping = self.mapping.clone();
        mapping.filters.push(self.survey.one_target(&Columns::find(self.table, self.mapping).ok()?)?);
        Some(mapping)
    }

    /// Large times count from 1970, so the unit is the one that puts them in this millennium.
    fn with_unit(&self) -> Option<Mapping> {
        const MILLENNIUM: f64 = 3e10;
        let timed = Mapping { pace: Some(Pace::Unit(TimeUnit::SECOND)), ..self.mapping.clone() };
        let largest = self.survey.largest(Columns::find(self.table, &timed).ok()?.time?);
        let unit =
            TimeUnit::DECIMAL.into_iter().find(|unit| largest * 10_f64.powi(unit.power) < MILLENNIUM)?;
        Some(Mapping { pace: Some(Pace::Unit(unit)), ..timed })
    }

    /// A point, unless a number has a comma that cannot be setting thousands apart.
    fn decimal(&self) -> DecimalMark {
        let mut cells = self.table.first_rows.iter().flat_map(|row| &row.cells);
        let has_comma = cells.any(|cell| DecimalMark::Comma.is_clear_in(cell.text));
        if has_comma { DecimalMark::Comma } else { DecimalMark::Point }
    }

    /// Brings every axis to the unit of x.
    fn with_scale(&self) -> Option<Mapping> {
        const METRES: [(&str, f64); 6] =
            [("m", 1.0), ("cm", 0.01), ("mm", 0.001), ("km", 1000.0), ("ft", 0.3048), ("yd", 0.9144)];
        let unscaled = Mapping { scale: vec![1.0; 3], ..self.mapping.clone() };
        let headings = self.headings()?;
        let in_metres =
            |index: usize| Some(METRES.iter().find(|(unit, _)| Some(*unit) == headings.unit(index))?.1);
        let axes = Columns::find(self.table, &unscaled).ok()?.values;
        let sizes: Vec<f64> = axes.into_iter().flatten().map(in_metres).collect::<Option<_>>()?;
        let common = self.mapping.factors().x / sizes.first()?;
        Some(Mapping { scale: sizes.iter().map(|size| size * common).collect(), ..unscaled })
    }

    /// Names the time and the values. What is stated and can be right is kept.
    fn with_columns(&self) -> Option<Mapping> {
        let mut mapping = self.mapping.clone();
        let resolved = |column: &Column| index_of(self.table, column).ok();
        mapping.filters.retain(|filter| resolved(&filter.column).is_some());
        let stated_values: Vec<usize> = mapping.values.iter().flatten().filter_map(resolved).collect();
        let stated_time = match &mapping.time {
            Some(TimeSource::Column(column)) => resolved(column),
            Some(TimeSource::Row) | None => None,
        };
        let named_values = self.named_values();
        let is_value = |index: &usize| stated_values.contains(index) || named_values.contains(index);
        let times = stated_time.into_iter().chain(self.named(Quantity::Time)).chain(frame_column(self.table));
        let time = times
            .chain(self.survey.columns().take(2))
            .find(|&index| !is_value(&index) && self.survey.could_be_time(index));
        let time = if mapping.time == Some(TimeSource::Row) { None } else { time };
        mapping.time =
            Some(time.map_or(TimeSource::Row, |time| TimeSource::Column(self.survey.column(time))));
        if time.is_none() && mapping.pace.is_none() {
            mapping.pace = Some(Pace::Rate(USUAL_RATE));
        }

        let least = mapping.content.least_values();
        let is_whole = stated_values.len() == mapping.values.iter().flatten().count();
        if !is_whole || mapping.values[0].is_none() {
            let values = if named_values.len() >= least { named_values } else { self.unnamed_values(time) };
            if values.len() < least {
                return None;
            }
            mapping.values =
                std::array::from_fn(|order| values.get(order).map(|&index| self.survey.column(index)));
        }
        Some(mapping)
    }

    fn named(&self, quantity: Quantity) -> Vec<usize> {
        let candidates = self.headings().map(|headings| headings.candidates).unwrap_or_default();
        let named = candidates.iter().filter(|candidate| candidate.heading.quantity == quantity);
        named.map(|candidate| candidate.index).collect()
    }

    /// The first column of each value that any is named as.
    fn named_values(&self) -> Vec<usize> {
        let quantities = self.mapping.content.values();
        quantities.into_iter().filter_map(|quantity| self.named(quantity).first().copied()).collect()
    }

    /// The first columns of numbers, without any at either end that look like ids or sizes.
    fn unnamed_values(&self, time: Option<usize>) -> Vec<usize> {
        let [least, most] = self.mapping.content.bare_values();
        let mut numbers: Vec<usize> = self
            .survey
            .columns()
            .filter(|&index| Some(index) != time && self.survey.has_numbers(index))
            .collect();
        let has_fractions = numbers.iter().any(|&index| !self.survey.has_whole_numbers(index));
        while has_fractions && numbers.len() > least && self.survey.has_whole_numbers(numbers[0]) {
            numbers.remove(0);
        }
        numbers.truncate(most);
        if numbers.len() > least {
            numbers.pop_if(|last| has_fractions && self.survey.looks_like_id(*last));
        }
        numbers
    }
}
