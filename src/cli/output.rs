//! Output files, which are replaced whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::{interrupt, paths};
use crate::diagnostic::Error;

/// Makes the file at `path` hold `bytes`. A link stays a link, and a file keeps its permissions.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let written = match fs::metadata(path) {
        // A device or a pipe is written to, and not replaced.
        Ok(existing) if !existing.is_file() => fs::write(path, bytes),
        Ok(existing) if existing.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(existing) => replace(&paths::resolve(path), bytes, Some(existing.permissions())),
        Err(_) => replace(&paths::resolve(path), bytes, None),
    };
    written.map_err(|error| cannot_write(path, &error))
}

pub(super) fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    Error::new(format!("cannot write {}: {cause}", path.display()))
}

/// Writes a temporary file beside `path`, and renames it once it is whole.
fn replace(path: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // The file is created as any other is, since a temporary file's own permissions are private.
    let create = |path: &Path| File::create_new(path);
    interrupt::undivided(|| {
        let mut temporary = tempfile::Builder::new().prefix(".lobshot").make_in(folder, create)?;
        temporary.as_file_mut().write_all(bytes)?;
        if let Some(permissions) = permissions {
            // Some file systems have no permissions to keep.
            let _ = temporary.as_file().set_permissions(permissions);
        }
        temporary.persist(path)?;
        Ok(())
    })
}

/// How a file compares with what it should hold.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Freshness {
    Current,
    Stale,
    Missing,
}

pub(super) fn freshness(path: &Path, bytes: &[u8]) -> Result<Freshness, Error> {
    match holds(path, bytes) {
        Ok(true) => Ok(Freshness::Current),
        Ok(false) => Ok(Freshness::Stale),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Freshness::Missing)
        }
        Err(error) => Err(Error::new(format!("cannot read {}: {error}", path.display()))),
    }
}

/// Whether `path` is an ordinary file with exactly these bytes. A device or a pipe is never read.
fn holds(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    let metadata = fs::metadata(path)?;
    Ok(metadata.is_file() && metadata.len() == bytes.len() as u64 && fs::read(path)? == bytes)
}
