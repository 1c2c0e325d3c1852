//! Recorded tracks, as loggers and spreadsheets write them. What could be read two ways is refused.
//!
//! A file is read in three steps: [`Table`] finds its rows, [`Columns`] says which of their cells
//! hold the time and the position, and [`Samples`] turns those cells into numbers.

mod accuracy;
mod columns;
mod decimal_marks;
mod derivatives;
mod heading;
mod number;
mod row;
mod samples;
mod splitter;
mod table;
mod time_unit;
mod track;
mod vocabulary;
mod words;

use crate::diagnostic::{Diagnostic, Error};
use crate::input;
use crate::motion::Polyline;
use columns::Columns;
pub(crate) use derivatives::StateError;
use samples::Samples;
use table::Table;
pub(crate) use track::{Estimate, Recording};

/// Reads the `bytes` of a file, which messages call `name`.
pub(crate) fn read(name: &str, bytes: Vec<u8>) -> Result<Recording, Error> {
    refuse_workbook(name, &bytes)?;
    let source = input::table_text(name, bytes)?;
    let table = Table::find(&source)?;
    let columns = Columns::find(&table)?;
    let samples = Samples::read(&table, &columns)?;
    // The text is freed before the path builds its bounding boxes, to lower the peak of memory.
    drop(source);
    Ok(Recording::new(Polyline::timed(samples.times, samples.points), columns.axes.len()))
}

/// Any bytes are valid Windows-1252, so a workbook would get a message about the columns of some
/// line of its compressed data.
fn refuse_workbook(name: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
    /// How a ZIP archive starts, which `.xlsx` and `.ods` files are.
    const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
    /// How an `.xls` file starts.
    const XLS_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";

    if bytes.starts_with(ZIP_SIGNATURE) || bytes.starts_with(XLS_SIGNATURE) {
        let error = Diagnostic::new(format!("{name} is a workbook or an archive, not text"));
        return Err(error.hint("save it as plain text: CSV for a track, TOML for a scenario"));
    }
    Ok(())
}
