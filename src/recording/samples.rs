//! All the rows of data, in order of time.

use glam::DVec3;

use super::columns::{Columns, index_of};
use super::instant::Instant;
use super::mapping::{Content, Mapping, TimeSource};
use super::refusal::{Need, Refusal};
use super::row::Row;
use super::sample_reader::SampleReader;
use super::table::Table;
use crate::diagnostic::{Diagnostic, MOST_REPORTED};
use crate::input::LARGEST;

/// A mistake that runs through the file is shown this many times, which leaves room for others.
const MOST_OF_A_KIND: usize = 4;

/// A file is held whole before its `from` and `to` are applied, and its rows may be of only four bytes. A track
/// with a column of times needs no such limit, since its rows differ and so are longer.
const MOST_LOG_ROWS: usize = 1_000_000;
const MOST_COUNTED_LINES: usize = 16_000_000;

/// What the file has, and when. There is at least one sample.
pub(super) struct Samples {
    /// The time of the first.
    pub origin: Instant,
    /// Seconds since then. A track's increase, and a log's never decrease.
    pub times: Vec<f64>,
    /// The values at each time.
    pub points: Vec<DVec3>,
    /// The rows that put the target in a second place at one time.
    pub doubled: LeftOut,
    /// The rows that could not be read, if the mapping skips those.
    pub skipped: LeftOut,
    /// The rows that the filters seem to leave out only because their cells are out of place.
    pub shifted: LeftOut,
}

#[derive(Clone, Copy, Default)]
pub(super) struct LeftOut {
    pub count: usize,
    /// The offset of the first in the text.
    pub first: usize,
}

impl LeftOut {
    fn add(&mut self, row: &Row<'_>) {
        if self.count == 0 {
            self.first = row.span.start;
        }
        self.count += 1;
    }
}

impl Samples {
    /// Reads every row of `table`, and reports the mistakes of several rows together.
    pub fn read(table: &Table<'_>, columns: &Columns<'_>, mapping: &Mapping) -> Result<Self, Refusal> {
        if mapping.time == Some(TimeSource::Row) && table.line_ends() > MOST_COUNTED_LINES {
            let message = "this file is over the limit of 16,000,000 lines for `time = \"row\"`";
            return Err(table.place(0..0).error(message).hint("split the file").into());
        }
        let mut rows = table.rows()?;
        let mut gathering = Gathering::new(table, columns, mapping)?;
        let mut refusal = Refusal { mistakes: Vec::new(), need: None };
        let mut bad_rows = 0;
        let mut row = Row::default();
        while bad_rows <= MOST_REPORTED && rows.read(&mut row) {
            if row.is_comment {
                continue;
            }
            if !columns.keeps(&row) {
                if gathering.reader.is_shifted(&row) {
                    gathering.samples.shifted.add(&row);
                }
                continue;
            }
            if mapping.content == Content::Aims && gathering.rows == MOST_LOG_ROWS {
                let mistake = table.place(row.span).error("this log is over the limit of 1,000,000 rows");
                return Err(refusal.and(mistake.hint("split the file").into()));
            }
            let Err(of_row) = gathering.add(&row) else { continue };
            if mapping.skips_bad_rows && matches!(of_row.need, Some(Need::SkipRows | Need::Order)) {
                gathering.samples.skipped.add(&row);
                continue;
            }
            bad_rows += 1;
            // Mistakes of one kind share their hint.
            let is_alike = |earlier: &&Diagnostic| earlier.hint == of_row.mistakes[0].hint;
            if refusal.mistakes.iter().filter(is_alike).count() < MOST_OF_A_KIND {
                refusal = refusal.and(of_row);
            }
        }
        if let Err(of_marks) = gathering.reader.check_decimal_marks() {
            refusal = refusal.and(of_marks);
        }
        if refusal.mistakes.is_empty() { gathering.finish() } else { Err(refusal) }
    }
}

/// The samples so far, and what is needed to judge the next row.
struct Gathering<'a> {
    table: &'a Table<'a>,
    columns: &'a Columns<'a>,
    mapping: &'a Mapping,
    reader: SampleReader<'a>,
    samples: Samples,
    /// How many rows the filters have kept.
    rows: usize,
    /// The last sample's time, as it is written.
    previous_time: &'a str,
}

impl<'a> Gathering<'a> {
    fn new(table: &'a Table<'a>, columns: &'a Columns<'a>, mapping: &'a Mapping) -> Result<Self, Refusal> {
        // Lists that grow by doubling could take twice the memory.
        let capacity = if mapping.filters.is_empty() { table.estimated_rows() } else { 0 };
        let samples = Samples {
            origin: Instant::ZERO,
            times: Vec::with_capacity(capacity),
            points: Vec::with_capacity(capacity),
            doubled: LeftOut::default(),
            skipped: LeftOut::default(),
            shifted: LeftOut::default(),
        };
        let reader = SampleReader::new(table, columns, mapping)?;
        Ok(Self { table, columns, mapping, reader, samples, rows: 0, previous_time: "" })
    }

    fn add(&mut self, row: &Row<'a>) -> Result<(), Refusal> {
        self.rows += 1;
        let (instant, point) = self.reader.read(row, self.rows - 1)?;
        let cell = row.cell(self.columns.time.unwrap_or(0));
        let refuse = |need: Need, message: String, hint: &str| {
            need.because(self.table.place(cell.span()).error(message).hint(hint))
        };
        let samples = &mut self.samples;
        if samples.times.is_empty() {
            samples.origin = instant;
        }
        if instant.form != samples.origin.form {
            let message = format!(
                "this is {}, but the first time is {}",
                instant.form.in_words(),
                samples.origin.form.in_words()
            );
            return Err(refuse(Need::SkipRows, message, "write every time in one way"));
        }
        let time = instant.seconds_since(samples.origin);
        if time.abs() > LARGEST {
            return Err(self.reader.too_late(cell));
        }

        let last = samples.times.last().copied().unwrap_or(f64::NEG_INFINITY);
        // A weapon can fire two shots at once.
        if time == last && self.mapping.content == Content::Positions {
            if samples.points.last() != Some(&point) {
                samples.doubled.add(row);
            }
            return Ok(());
        }
        let mut order = Ok(());
        if time < last {
            let message = format!("time runs backwards, from {} to {}", self.previous_time, cell.text);
            order = Err(refuse(
                Need::Order,
                message,
                "sort the rows by time, or pick one recording with the key `where`",
            ));
        }
        // A row that is refused is kept, so that the next is judged against its neighbour.
        if order.is_ok() || !self.mapping.skips_bad_rows {
            samples.times.push(time);
            samples.points.push(point);
            self.previous_time = cell.text;
        }
        order
    }

    fn finish(self) -> Result<Samples, Refusal> {
        let name = self.table.name();
        if self.rows == 0 {
            return Err(self.none_kept()?.into());
        }
        if self.samples.times.is_empty() {
            return Err(Diagnostic::new(format!("no row of {name} can be read"))
                .hint("remove `skip_bad_rows` to see why")
                .into());
        }
        // With only its first row, a track would be a target that stands still.
        if self.samples.times.len() == 1 && self.samples.doubled.count > 1 {
            let mistake =
                Diagnostic::new(format!("every row of {name} has the same time, {}", self.previous_time));
            return Err(Need::Order.because(
                mistake.hint(
                    "name the time's column with the key `time`, and write times with all their digits",
                ),
            ));
        }
        Ok(self.samples)
    }

    /// The mistake of filters that keep no row, with the values that they could have.
    fn none_kept(&self) -> Result<Diagnostic, Refusal> {
        const MOST_LISTED: usize = 12;
        let mut hints = Vec::new();
        for filter in &self.mapping.filters {
            let index = index_of(self.table, &filter.column)?;
            let mut values = Vec::new();
            for row in self.table.rows()?.filter(|row| !row.is_comment) {
                let value = row.cell(index).text;
                if let Err(place) = values.binary_search(&value) {
                    values.insert(place, value);
                }
                if values.len() == MOST_LISTED {
                    break;
                }
            }
            let more = if values.len() == MOST_LISTED { ", …" } else { "" };
            hints.push(format!("column {} has {}{more}", filter.column, values.join(", ")));
        }
        if self.mapping.filters.len() > 1 {
            hints.push(
                "a row must match every key of `where`, to which `--set` or a variant only adds".into(),
            );
        }
        let wanted: Vec<String> = self.mapping.filters.iter().map(ToString::to_string).collect();
        Ok(Diagnostic::new(format!("no row of {} has {}", self.table.name(), wanted.join(" and ")))
            .hint(hints.join("\n")))
    }
}
