//! A file's text to its samples, in three steps: [`Table`] finds its rows, [`Columns`] says which of their cells hold the
//! time and the values, and [`Samples`] turns those cells into numbers.

use std::sync::Arc;

use super::columns::Columns;
use super::mapping::{Content, Mapping};
use super::refusal::Refusal;
use super::samples::Samples;
use super::search::{Rules, Search};
use super::table::Table;
use crate::diagnostic::Source;

pub(super) struct Parsed<'a> {
    pub mapping: &'a Mapping,
    pub table: Table<'a>,
    pub columns: Columns<'a>,
    pub samples: Samples,
}

pub(super) fn parse<'a>(source: &'a Arc<Source>, mapping: &'a Mapping) -> Result<Parsed<'a>, Refusal> {
    let table = find_table(source, mapping)?;
    let columns = Columns::find(&table, mapping)?;
    let samples = Samples::read(&table, &columns, mapping)?;
    Ok(Parsed { mapping, table, columns, samples })
}

/// By the narrow rules if they find the columns of a track, and otherwise by the wide ones.
pub(super) fn find_table<'a>(source: &'a Arc<Source>, mapping: &'a Mapping) -> Result<Table<'a>, Refusal> {
    if mapping.content == Content::Positions && mapping.columns().next().is_none() && mapping.time.is_none() {
        let narrow = Table::find(source, Search { mapping, rules: Rules::Narrow })?;
        if Columns::find(&narrow, mapping).is_ok_and(|columns| columns.starts_with_number(&narrow)) {
            return Ok(narrow);
        }
    }
    Table::find(source, Search { mapping, rules: Rules::Wide })
}
