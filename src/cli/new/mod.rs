//! `lobshot new`: a scenario to start from.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::Arc;

use super::status::Status;
use super::{paths, source, terminal};
use crate::assets::Disk;
use crate::diagnostic::{Diagnostic, Error};
use crate::starter::{self, Survey};

const TEMPLATE: &str = include_str!("template.toml");

pub(super) fn run(name: &Path, track: Option<&str>) -> Result<Status, Error> {
    let path = if source::is_toml(name) { name.into() } else { name.with_added_extension("toml") };
    let text = match track {
        Some(track) => for_track(track, &path)?,
        None => TEMPLATE.into(),
    };
    if source::is_standard(name) {
        terminal::print(text)?;
        return Ok(Status::Done);
    }
    write_new(&path, &text)?;
    let path = path.display();
    let next =
        if track.is_some() { format!(", or score it with `lobshot score {path}`") } else { String::new() };
    terminal::inform("wrote", &format!("{path}; draw it with `lobshot render {path}`{next}"));
    Ok(Status::Done)
}

/// The text of a scenario at `path` that suits a track. Says what was read.
fn for_track(track: &str, path: &Path) -> Result<String, Error> {
    let survey = Survey::of(Arc::new(Disk), track)?;
    let file = Path::new(&survey.mapping.file);
    terminal::inform("read", &survey.mapping.file);
    for line in &survey.account {
        terminal::inform(" ", line);
    }
    if !survey.advice.is_empty() {
        terminal::warn(&format!("it is read with `{}`; {}", survey.mapping, survey.advice));
    }
    terminal::warn_all(&survey.warnings);
    starter::scenario(&survey, paths::from_folder_of(path, file))
}

/// Writes the whole text to a file that is not there yet, or else leaves no file.
fn write_new(path: &Path, text: &str) -> Result<(), Error> {
    let cannot_write = |error: io::Error| Error::new(format!("cannot write {}: {error}", path.display()));
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(cannot_write)?;
    }
    let mut file = match File::create_new(path) {
        Ok(file) => file,
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            let message = format!("{} already exists", path.display());
            return Err(Diagnostic::new(message).hint("choose another name").into());
        }
        Err(error) => return Err(cannot_write(error)),
    };
    if let Err(error) = file.write_all(text.as_bytes()) {
        let _ = fs::remove_file(path);
        return Err(cannot_write(error));
    }
    Ok(())
}
