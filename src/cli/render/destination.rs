//! What `-o` means.

use std::path::{Path, PathBuf};

use crate::cli::arguments::Render;
use crate::cli::format::Format;
use crate::cli::source::{self, Found};
use crate::diagnostic::{Diagnostic, Error};

/// Where figures go.
#[derive(Clone, Copy)]
pub(super) enum Destination<'a> {
    BesideInput,
    Folder(&'a Path),
    /// One file, or stdout if its path is `-`.
    File(&'a Path),
}

impl<'a> Destination<'a> {
    /// One for each `-o`, or else the default.
    pub fn all(arguments: &'a Render) -> Result<Vec<Self>, Error> {
        if arguments.output.is_empty() {
            return Ok(vec![Self::new(arguments, None)?]);
        }
        arguments.output.iter().map(|output| Self::new(arguments, Some(output))).collect()
    }

    fn new(arguments: &Render, output: Option<&'a Path>) -> Result<Self, Error> {
        let refuse = |message: &str, hint: &str| Err(Diagnostic::new(message).hint(hint).into());
        let has_several_inputs =
            arguments.paths.len() > 1 || arguments.paths.iter().any(|path| path.is_dir());
        let reads_stdin = arguments.paths.iter().any(|path| source::is_standard(path));
        if reads_stdin && has_several_inputs {
            return refuse(
                "stdin cannot be drawn together with other scenarios",
                "run lobshot once for each",
            );
        }
        let output = match output {
            Some(output) => output,
            None if reads_stdin => Path::new("-"),
            None => return Ok(Self::BesideInput),
        };
        if is_folder(output, has_several_inputs) {
            if reads_stdin {
                return refuse(
                    "a scenario from stdin has no name to take in a folder",
                    "name a file with -o",
                );
            }
            return Ok(Self::Folder(output));
        }
        if arguments.check && source::is_standard(output) {
            return refuse("--check needs a file to compare with", "name one with -o");
        }
        Ok(Self::File(output))
    }

    pub fn file(self) -> Option<&'a Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    pub fn output_for(self, scenario: &Found, format: Format) -> PathBuf {
        match self {
            Self::BesideInput => scenario.path.with_extension(format.extension()),
            Self::Folder(folder) => folder.join(scenario.relative.with_extension(format.extension())),
            Self::File(path) => path.into(),
        }
    }
}

/// Whether the value of `-o` names a folder, which need not exist yet.
fn is_folder(output: &Path, has_several_inputs: bool) -> bool {
    if source::is_standard(output) {
        return false;
    }
    if output.to_string_lossy().ends_with(std::path::is_separator) {
        return true;
    }
    if let Ok(existing) = output.metadata() {
        return existing.is_dir();
    }
    // Several figures need a folder, so for them a name like `v1.2` is taken to be one.
    if has_several_inputs { Format::of_file(output).is_none() } else { output.extension().is_none() }
}
