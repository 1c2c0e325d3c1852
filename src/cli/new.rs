//! `lobshot new`: a scenario to start from.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::status::Status;
use super::{source, terminal};
use crate::diagnostic::{Diagnostic, Error};

const TEMPLATE: &str = include_str!("template.toml");

pub(super) fn run(name: &Path) -> Result<Status, Error> {
    if source::is_standard(name) {
        terminal::print(TEMPLATE)?;
        return Ok(Status::Done);
    }
    let path = if source::is_toml(name) { name.into() } else { name.with_added_extension("toml") };
    write_template(&path)?;
    let path = path.display();
    terminal::inform("wrote", &format!("{path}; draw it with `lobshot render {path}`"));
    Ok(Status::Done)
}

/// Writes the whole template to a file that is not there yet, or else leaves no file.
fn write_template(path: &Path) -> Result<(), Error> {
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
    if let Err(error) = file.write_all(TEMPLATE.as_bytes()) {
        let _ = fs::remove_file(path);
        return Err(cannot_write(error));
    }
    Ok(())
}
