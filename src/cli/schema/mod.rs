//! `lobshot schema`: the scenario format as a JSON Schema, for editors.
//!
//! A test derives it from `Spec`, which spares every user's build that work.

#[cfg(test)]
mod tests;

use super::status::Status;
use super::terminal;
use crate::diagnostic::Error;

pub(super) fn run() -> Result<Status, Error> {
    terminal::print(include_str!("../../../docs/lobshot.schema.json"))?;
    Ok(Status::Done)
}
