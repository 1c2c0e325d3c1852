//! Recorded tracks, as loggers and spreadsheets write them. What could be read two ways is refused.

mod columns;
mod heading;
mod layout;
mod number;
mod rows;
mod samples;

use crate::diagnostic::Error;
use crate::input;
use crate::motion::Polyline;
use layout::Layout;

/// The path in a track file, and its number of dimensions.
pub(crate) fn read(name: &str, bytes: Vec<u8>) -> Result<(Polyline, usize), Error> {
    let source = input::table_text(name, bytes)?;
    let layout = Layout::of(&source)?;
    let (times, points) = samples::read(&source, &layout)?;
    drop(source);
    Ok((Polyline::timed(times, points), layout.columns.axes.len()))
}
