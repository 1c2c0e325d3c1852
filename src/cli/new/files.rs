//! Writes a scenario and its companions: all of them or none, and never over another file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::cleanup::Guarded;
use crate::cli::examples::Kit;
use crate::cli::output::{self, Freshness, cannot_write};
use crate::cli::paths;
use crate::diagnostic::{Diagnostic, Error};

struct NewFile<'a> {
    path: PathBuf,
    bytes: &'a [u8],
}

/// Puts the scenario at `path`, and gives the paths of the companions that were not beside it already.
pub(super) fn write(kit: &Kit, path: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut files = missing_files(kit, path)?;
    create_all(&files)?;
    files.retain(|file| file.path != path);
    Ok(files.into_iter().map(|file| file.path).collect())
}

/// The files to create, or else every reason why they cannot be.
fn missing_files<'a>(kit: &'a Kit, scenario: &Path) -> Result<Vec<NewFile<'a>>, Error> {
    let mut mistakes = Vec::new();
    let mut refuse = |path: &Path, reason: &str, hint: &str| {
        mistakes.push(Diagnostic::new(format!("{} {reason}", path.display())).hint(hint));
    };
    if is_taken(scenario) {
        refuse(scenario, "already exists", "choose another name");
    }
    let mut files = Vec::new();
    for companion in &kit.companions {
        let path = scenario.with_file_name(&companion.path);
        if paths::resolve(&path) == paths::resolve(scenario) {
            refuse(&path, "is the name of a file that the example needs", "choose another name");
        } else if !is_taken(&path) {
            files.push(NewFile { path, bytes: companion.bytes });
        } else if output::freshness(&path, companion.bytes)? != Freshness::Current {
            let hint = "move it away, or start in another folder";
            refuse(&path, "already exists, and differs from the one that the example needs", hint);
        }
    }
    files.push(NewFile { path: scenario.into(), bytes: &kit.scenario });
    Error::unless_empty(mistakes)?;
    Ok(files)
}

/// A link takes up its name even if it leads nowhere.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Each file counts as temporary until all are whole, so a failure or an interrupt removes them.
fn create_all(files: &[NewFile<'_>]) -> Result<(), Error> {
    let mut created = Vec::new();
    for file in files {
        created.push(create(file).map_err(|error| cannot_write(&file.path, &error))?);
    }
    for (file, temporary) in files.iter().zip(created) {
        temporary.finish(|whole| Ok(whole.keep()?)).map_err(|error| cannot_write(&file.path, &error))?;
    }
    Ok(())
}

fn create(NewFile { path, bytes }: &NewFile<'_>) -> io::Result<Guarded<NamedTempFile>> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let temporary = Guarded::new(|| {
        let file = File::create_new(path)?;
        Ok(NamedTempFile::from_parts(file, TempPath::try_from_path(path)?))
    })?;
    temporary.with(|temporary| temporary.as_file_mut().write_all(bytes))?;
    Ok(temporary)
}
