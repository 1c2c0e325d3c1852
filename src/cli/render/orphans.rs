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

/// Warns of each SVG of lobshot's that lies where a folder's figures go, and that no job would write. It fails no
/// check, since another command may draw into the same folder.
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
    for entry in folders.into_iter().flat_map(source::walk).flatten() {
        let path = entry.path();
        if known.insert(paths::resolve(path)) && is_figure(path) {
            let advice = "delete it if its scenario is gone";
            terminal::warn(&format!(
                "{}: none of these scenarios draws this figure; {advice}",
                path.display()
            ));
        }
    }
}

fn is_figure(path: &Path) -> bool {
    let mut start = Vec::new();
    Format::of_file(path) == Some(Format::Svg)
        && path.is_file()
        && File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start)).is_ok()
        && svg::is_own(&String::from_utf8_lossy(&start))
}
