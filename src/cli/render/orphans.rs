//! Figures that have outlived their scenarios.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::flags::Outlet;
use super::job::Job;
use crate::cli::format::Format;
use crate::cli::{paths, source, terminal};
use crate::render::svg;

/// This much of an SVG holds its first tag, with the longest list of font families.
const START_BYTES: u64 = 4096;
/// What the name of a scenario's figure may add to its own: nothing, or the theme of one of a pair.
const NAME_ENDINGS: [&str; 3] = ["", "-light", "-dark"];

/// Warns of each SVG of lobshot's that lies where a folder's figures go, that no job would write, and that
/// is named after no scenario. It fails no check, since another command may draw into the same folder.
pub(super) fn warn(inputs: &[PathBuf], outlets: &[Outlet<'_>], jobs: &[Job]) {
    let input_folders: Vec<&Path> =
        inputs.iter().map(PathBuf::as_path).filter(|path| path.is_dir()).collect();
    let mut folders = Vec::new();
    for outlet in outlets.iter().filter(|outlet| outlet.format == Format::Svg) {
        match outlet.destination {
            Destination::BesideInput => folders.extend(&input_folders),
            Destination::Folder(folder) if !input_folders.is_empty() => folders.push(folder),
            Destination::Folder(_) | Destination::File(_) => {}
        }
    }
    let mut known: HashSet<PathBuf> = jobs.iter().map(|job| paths::resolve(&job.output)).collect();
    let names: HashSet<String> = jobs.iter().map(|job| name(&job.input)).collect();
    let has_scenario = |figure: &str| {
        NAME_ENDINGS.iter().filter_map(|ending| figure.strip_suffix(ending)).any(|name| names.contains(name))
    };
    for entry in folders.into_iter().flat_map(source::walk).flatten() {
        let path = entry.path();
        if known.insert(paths::resolve(path)) && !has_scenario(&name(path)) && is_figure(path) {
            let advice = "delete it if its scenario is gone";
            terminal::warn(&format!(
                "{}: none of these scenarios draws this figure; {advice}",
                path.display()
            ));
        }
    }
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn is_figure(path: &Path) -> bool {
    let mut start = Vec::new();
    Format::of_file(path) == Some(Format::Svg)
        && path.is_file()
        && File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start)).is_ok()
        && svg::is_own(&String::from_utf8_lossy(&start))
}
