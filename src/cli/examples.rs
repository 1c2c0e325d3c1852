//! The gallery's scenarios and the files that they name, which `build.rs` compiles in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::api::Loader;
use crate::assets::{Assets, Memory};
use crate::diagnostic::{Diagnostic, Error, nearest};

pub(super) const EXAMPLES: &[Example] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));
const FILES: &[ShippedFile] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

pub(super) struct Example {
    /// Its file's name, without the folder or the extension.
    pub name: &'static str,
    pub title: &'static str,
    /// From the root of the package.
    path: &'static str,
}

struct ShippedFile {
    /// From the root of the package.
    path: &'static str,
    bytes: &'static [u8],
}

/// All that it takes to draw a scenario.
#[derive(Default)]
pub(super) struct Kit {
    pub scenario: Vec<u8>,
    pub companions: Vec<Companion>,
    pub runs_program: bool,
}

/// A file that a scenario names, such as a base or a track.
pub(super) struct Companion {
    /// From the scenario's folder.
    pub path: PathBuf,
    pub bytes: &'static [u8],
}

impl Example {
    /// The one whose path ends in `wanted`, which may leave out the extension.
    pub fn find(wanted: &Path) -> Result<&'static Self, Error> {
        let ending = wanted.strip_prefix(".").unwrap_or(wanted);
        let is_wanted = |example: &&Self| {
            let path = Path::new(example.path);
            // Every path ends in the empty one.
            ending.file_name().is_some()
                && (path.ends_with(ending) || path.with_extension("").ends_with(ending))
        };
        EXAMPLES.iter().find(is_wanted).ok_or_else(|| unknown(wanted))
    }

    pub fn kit(&self) -> Kit {
        kit_among(FILES, Path::new(self.path))
    }
}

fn unknown(wanted: &Path) -> Error {
    let names: Vec<&str> = EXAMPLES.iter().map(|example| example.name).collect();
    let meant = nearest(&wanted.file_stem().unwrap_or_default().to_string_lossy(), &names);
    let question = meant.map(|name| format!("did you mean `{name}`? ")).unwrap_or_default();
    let mistake = Diagnostic::new(format!("the gallery has no example `{}`", wanted.display()));
    mistake.hint(question + "`lobshot new --help` lists them all").into()
}

/// Reads the scenario at `path`, to learn which of the other `files` it needs.
fn kit_among(files: &[ShippedFile], path: &Path) -> Kit {
    let mut memory = Memory::default();
    for file in files {
        memory.insert(Path::new(file.path), file.bytes.into());
    }
    let memory = Arc::new(memory);
    let loaded = Loader::new().read_asset(memory.clone(), path);
    // An example has no mistakes, so all that can be refused is its program.
    let mut kit = Kit { runs_program: loaded.scenario.is_err(), ..Kit::default() };
    let folder = path.parent().unwrap_or(Path::new(""));
    for file in files {
        let own_path = Path::new(file.path);
        if own_path == path {
            kit.scenario = file.bytes.into();
        } else if let Some(input) = loaded.inputs.iter().find(|input| memory.identity(input) == own_path)
            && let Ok(as_written) = input.strip_prefix(folder)
        {
            kit.companions.push(Companion { path: as_written.into(), bytes: file.bytes });
        }
    }
    kit
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kit_has_what_its_bases_and_its_program_need() {
        let scenario = "extends = 'lib/base.toml'
            weapon = { speed = 50, gravity = 10 }
            target.track = 'run.csv'
            predictor = { kind = 'command', command = ['python3', 'guess.py'] }";
        let file = |path, text: &'static str| ShippedFile { path, bytes: text.as_bytes() };
        let files = [
            file("in/a.toml", scenario),
            file("in/guess.py", ""),
            file("in/lib/base.toml", "figure.pictures.shot = 'shot.svg'"),
            file("in/lib/shot.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='2' height='1'/>"),
            file("in/other.csv", ""),
            file("in/run.csv", "t,x,y\n0,40,0\n9,60,10"),
        ];
        let kit = kit_among(&files, Path::new("in/a.toml"));
        let paths: Vec<&Path> = kit.companions.iter().map(|companion| &*companion.path).collect();
        assert_eq!(paths, ["guess.py", "lib/base.toml", "lib/shot.svg", "run.csv"].map(Path::new));
        assert_eq!(kit.scenario, scenario.as_bytes());
        assert!(kit.runs_program);
    }
}
