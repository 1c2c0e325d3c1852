//! Where scenarios come from: files, folders of them, and stdin.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{paths, terminal};
use crate::api::{Contents, Loaded, Loader};
use crate::assets::{self, Disk};
use crate::diagnostic::{Diagnostic, Error};
use crate::simulate::in_parallel;
use crate::spec;
use crate::text::printable;

/// Whether a path stands for stdin or stdout.
pub(super) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Reads the scenario at `path`, which may stand for stdin.
pub(super) fn load(loader: &Loader, path: &Path) -> Loaded {
    if !is_standard(path) {
        return loader.read_file(path);
    }
    match assets::read_scenario_from("stdin", io::stdin().lock()) {
        Ok(source) => loader.read_source(&source),
        Err(mistake) => Loaded::unreadable(mistake),
    }
}

/// A scenario named on the command line, or found in a folder that was.
pub(super) struct Found {
    pub path: PathBuf,
    /// Its path within that folder, or else its file name.
    pub relative: PathBuf,
    is_in_folder: bool,
}

/// A scenario that was found, as it was read.
pub(super) struct Opened {
    pub found: Found,
    pub loaded: Loaded,
}

/// Reads them all, but skips a folder's files that are no whole scenario and only a base for others. A base's own
/// mistakes are reported with the files that extend it. But one that has a file among its `figures` has been a whole
/// scenario, and skipping it would leave that figure stale.
pub(super) fn open_all(
    loader: &Loader,
    found: Vec<Found>,
    figures: &dyn Fn(&Found) -> Vec<PathBuf>,
) -> Vec<Opened> {
    let loaded = in_parallel(&found, &|found| load(loader, &found.path));
    let mut opened: Vec<Opened> =
        found.into_iter().zip(loaded).map(|(found, loaded)| Opened { found, loaded }).collect();
    let inputs = opened.iter().flat_map(|one| &one.loaded.inputs);
    let named: HashSet<PathBuf> = inputs.map(|path| paths::resolve(path)).collect();
    // A picture may have the name of the base that shows it.
    let is_figure = |path: &PathBuf| path.is_file() && !named.contains(&paths::resolve(path));
    let is_only_base = |Opened { found, loaded }: &Opened| {
        let is_base = || match loaded.contents {
            Contents::Unreadable => false,
            Contents::Style => true,
            Contents::Subject => {
                named.contains(&paths::resolve(&found.path)) && !figures(found).iter().any(is_figure)
            }
        };
        found.is_in_folder && loaded.scenario.is_err() && is_base()
    };
    // With nothing else to draw, the reason why they are no scenarios is the news.
    if !opened.iter().all(is_only_base) {
        for base in opened.extract_if(.., |one| is_only_base(one)) {
            let path = base.found.path.display();
            let why = match &base.loaded.scenario {
                Err(error) if matches!(base.loaded.contents, Contents::Subject) => {
                    format!(" ({})", error.summary())
                }
                _ => String::new(),
            };
            terminal::inform(
                "skipped",
                &format!("{path}: it is no whole scenario, only a base for others{why}"),
            );
        }
    }
    opened
}

pub(super) struct Search {
    /// The scenarios, in order.
    pub found: Vec<Found>,
    /// One for each place that could not be searched.
    pub errors: Vec<Error>,
}

/// Finds every scenario in `paths`. It says which files of a folder it skips as other programs'.
pub(super) fn find(paths: &[PathBuf]) -> Search {
    let mut found = Vec::new();
    let mut errors = Vec::new();
    for path in paths {
        if is_standard(path) || !path.is_dir() {
            let relative = path.file_name().unwrap_or_default().into();
            found.push(Found { path: path.clone(), relative, is_in_folder: false });
            continue;
        }
        let before = found.len() + errors.len();
        for entry in walk(path) {
            match entry {
                Ok(entry) if is_toml(entry.path()) && !entry.path().is_dir() => {
                    if is_foreign(entry.path()) {
                        terminal::inform(
                            "skipped",
                            &format!("{}: it has none of a scenario's tables", entry.path().display()),
                        );
                        continue;
                    }
                    let relative = entry.path().strip_prefix(path).unwrap_or(entry.path()).into();
                    found.push(Found { path: entry.into_path(), relative, is_in_folder: true });
                }
                Ok(_) => {}
                Err(error) => errors.push(Error::new(format!("cannot search {}: {error}", path.display()))),
            }
        }
        if found.len() + errors.len() == before {
            let error = Diagnostic::new(format!("there are no scenarios in {}", path.display()));
            errors.push(error.hint("`lobshot new NAME` writes one to start from").into());
        }
    }
    Search { found, errors }
}

/// All that is under a folder and not hidden, in order of name.
pub(super) fn walk(folder: &Path) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    entries.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
}

/// A file that cannot be read is left for the loader to report, and a pipe can be read only once.
fn is_foreign(path: &Path) -> bool {
    path.is_file() && assets::read_scenario(&Disk, path).is_ok_and(|source| spec::is_foreign(&source.text))
}

pub(super) fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// Makes an error name its file, if it does not already.
pub(super) fn name_file_in(path: &Path, error: Error) -> Error {
    let name = printable(&path.to_string_lossy());
    if is_standard(path) || error.to_string().contains(&name) { error } else { error.during(&name) }
}
