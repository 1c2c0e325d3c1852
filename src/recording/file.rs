//! The text of a track or a log, and what can be made of it.

use std::sync::Arc;

use super::mapping::Mapping;
use super::parse::{Parsed, parse};
use super::remedy::{advice, remedy};
use crate::diagnostic::{Diagnostic, Error, Source};
use crate::input;

/// The text in the `bytes` of a file, which messages call `name`.
pub(super) fn text(name: &str, bytes: Vec<u8>) -> Result<Arc<Source>, Diagnostic> {
    refuse_workbook(name, &bytes)?;
    input::table_text(name, bytes)
}

/// Reads a file as it is mapped. A refusal ends with the mapping that would load it, if there is one.
pub(super) fn read<'a>(source: &'a Arc<Source>, mapping: &'a Mapping) -> Result<Parsed<'a>, Error> {
    parse(source, mapping).map_err(|mut refusal| {
        if let Some(remedy) = refusal.need.and_then(|need| remedy(source, mapping, need))
            && let Some(last) = refusal.mistakes.last_mut()
        {
            let caution = match advice(&remedy, mapping) {
                advice if advice.is_empty() => advice,
                advice => format!(", but {advice}"),
            };
            let own = last.hint.take().map(|hint| hint + "\n").unwrap_or_default();
            last.hint = Some(format!("{own}this would load the file{caution}:\n{remedy}"));
        }
        refusal.mistakes.into_iter().collect()
    })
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
