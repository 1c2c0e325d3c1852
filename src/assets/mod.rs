//! The files that a scenario is read from.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Source};
use crate::input;

/// A kind of file, and its greatest size.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    what: &'static str,
    mebibytes: u64,
}

impl Limit {
    pub const SCENARIO: Self = Self { what: "scenario", mebibytes: 1 };
    pub const TRACK: Self = Self { what: "track", mebibytes: 128 };

    pub fn check(self, name: &str, bytes: u64) -> Result<(), Diagnostic> {
        if bytes <= self.mebibytes << 20 {
            return Ok(());
        }
        Err(Diagnostic::new(format!(
            "{name} is over the limit of {} MiB for a {}",
            self.mebibytes, self.what
        )))
    }
}

pub(crate) fn read_file(path: &Path, limit: Limit) -> Result<Arc<Source>, Diagnostic> {
    let name = path.display().to_string();
    input::scenario_text(&name, file_bytes(&name, path, limit)?)
}

pub(crate) fn read_table(path: &Path, limit: Limit) -> Result<Vec<u8>, Diagnostic> {
    let name = path.display().to_string();
    // A pipe or a device could keep the reader waiting for ever.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Diagnostic::new(format!("cannot read {name}: it is not a file")));
    }
    file_bytes(&name, path, limit)
}

#[cfg(feature = "cli")]
pub(crate) fn read(name: &str, reader: impl Read, limit: Limit) -> Result<Arc<Source>, Diagnostic> {
    input::scenario_text(name, bytes(name, reader, 0, limit)?)
}

fn file_bytes(name: &str, path: &Path, limit: Limit) -> Result<Vec<u8>, Diagnostic> {
    let file = File::open(path).map_err(|error| unreadable(name, &error))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    bytes(name, file, size, limit)
}

fn bytes(name: &str, reader: impl Read, expected: u64, limit: Limit) -> Result<Vec<u8>, Diagnostic> {
    limit.check(name, expected)?;
    let mut bytes = Vec::with_capacity(expected as usize);
    reader
        .take((limit.mebibytes << 20) + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(name, &error))?;
    limit.check(name, bytes.len() as u64)?;
    Ok(bytes)
}

fn unreadable(name: &str, error: &std::io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot read {name}: {error}"))
}
