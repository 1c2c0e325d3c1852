//! `lobshot solve`: every shot's aim and outcome.

use super::csv;
use super::shot_tables::shot_tables;
use super::status::Status;
use super::{arguments, source, terminal};
use crate::diagnostic::Error;
use crate::words::Words;

pub(super) fn run(arguments: &arguments::Solve) -> Result<Status, Error> {
    let scenario = source::load(&arguments.reading.loader(), &arguments.file).scenario?;
    let results = scenario.solve()?;
    terminal::warn_all(&results.warnings);
    if arguments.printing.json {
        terminal::print_json(&results)?;
    } else if arguments.printing.csv {
        terminal::print(csv::of_results(&results, scenario.setups[0].world.axes.dimensions())?)?;
    } else {
        terminal::print_tables(&shot_tables(&results, &Words::default()))?;
    }
    Ok(Status::Done)
}
