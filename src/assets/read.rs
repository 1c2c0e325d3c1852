//! Reading a whole file, within a limit on its size.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::interface::{Assets, Entry};
use crate::diagnostic::{Diagnostic, Source};
use crate::input;

/// The text of a scenario. It may come from a pipe, since the user named it.
pub(crate) fn read_scenario(assets: &dyn Assets, path: &Path) -> Result<Arc<Source>, Diagnostic> {
    let name = path.display().to_string();
    input::scenario_text(&name, read_file(assets, path, Limit::SCENARIO)?)
}

/// The text of a scenario from a stream, such as stdin.
#[cfg(feature = "cli")]
pub(crate) fn read_scenario_from(name: &str, stream: impl Read) -> Result<Arc<Source>, Diagnostic> {
    input::scenario_text(name, read_stream(name, stream, 0, Limit::SCENARIO)?)
}

/// The text of a file that a scenario extends.
pub(crate) fn read_base(assets: &dyn Assets, path: &Path) -> Result<Arc<Source>, Diagnostic> {
    input::scenario_text(&path.display().to_string(), read_named(assets, path, Limit::SCENARIO)?)
}

/// The bytes at a path that a scenario names. It must be a file, since a pipe or a device could keep the reader
/// waiting for ever.
pub(crate) fn read_named(assets: &dyn Assets, path: &Path, limit: Limit) -> Result<Vec<u8>, Diagnostic> {
    match assets.entry(path) {
        Some(Entry::Other) => {
            Err(Diagnostic::new(format!("cannot read {}: it is not a file", path.display())))
        }
        Some(Entry::File { .. }) => read_file(assets, path, limit),
        None => read_file(assets, path, limit).map_err(|mistake| {
            mistake.hint("the path starts from the scenario's folder, and has / between folders")
        }),
    }
}

/// A kind of file, and its greatest size.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    what: &'static str,
    mebibytes: u64,
}

impl Limit {
    pub const SCENARIO: Self = Self { what: "scenario", mebibytes: 1 };
    pub const TRACK: Self = Self { what: "track", mebibytes: 128 };
    pub const PICTURE: Self = Self { what: "picture", mebibytes: 2 };
    pub const FONT: Self = Self { what: "font", mebibytes: 32 };

    pub fn allows(self, bytes: u64) -> bool {
        bytes <= self.bytes()
    }

    /// Refuses the file called `name` if it has more `bytes` than are allowed.
    pub fn check(self, name: &str, bytes: u64) -> Result<(), Diagnostic> {
        if self.allows(bytes) {
            return Ok(());
        }
        Err(Diagnostic::new(format!(
            "{name} is over the limit of {} MiB for a {}",
            self.mebibytes, self.what
        )))
    }

    fn bytes(self) -> u64 {
        self.mebibytes << 20
    }
}

fn read_file(assets: &dyn Assets, path: &Path, limit: Limit) -> Result<Vec<u8>, Diagnostic> {
    let name = path.display().to_string();
    let stream = assets.open(path).map_err(|error| unreadable(&name, &error))?;
    let expected = if let Some(Entry::File { bytes }) = assets.entry(path) { bytes } else { 0 };
    read_stream(&name, stream, expected, limit)
}

/// A stream that is `expected` to be too long is refused unread. One may also be longer than expected.
fn read_stream(name: &str, stream: impl Read, expected: u64, limit: Limit) -> Result<Vec<u8>, Diagnostic> {
    limit.check(name, expected)?;
    let mut bytes = Vec::with_capacity(expected as usize);
    stream.take(limit.bytes() + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
    limit.check(name, bytes.len() as u64)?;
    Ok(bytes)
}

fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot read {name}: {error}"))
}
