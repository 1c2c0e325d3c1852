//! Which scenario goes to which file, settled before anything is written.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::flags::Outlet;
use crate::cli::arguments::Appearance;
use crate::cli::format::Format;
use crate::cli::paths::{self, FileIdentity};
use crate::cli::source::{self, Opened};
use crate::diagnostic::{Diagnostic, Error};
use crate::scenario::Scenario;

/// One scenario to draw in one format.
pub(super) struct Job {
    /// The scenario's path, or `-` for stdin.
    pub input: PathBuf,
    /// The figure's path, or `-` for stdout.
    pub output: PathBuf,
    pub format: Format,
    pub scenario: Result<Arc<Scenario>, Error>,
    /// The other files that the scenario names.
    named: Vec<PathBuf>,
}

impl Job {
    /// One for each file that the outlets give a scenario.
    pub fn each_of(
        Opened { found, loaded }: Opened,
        outlets: &[Outlet<'_>],
        appearance: &Appearance,
    ) -> Vec<Self> {
        let scenario = loaded.scenario.map(|scenario| Arc::new(appearance.apply(scenario)));
        let mut jobs: Vec<Self> = Vec::new();
        for outlet in outlets {
            let output = outlet.output_for(&found);
            if jobs.iter().all(|job| paths::resolve(&job.output) != paths::resolve(&output)) {
                jobs.push(Self {
                    input: found.path.clone(),
                    output,
                    format: outlet.format,
                    scenario: scenario.clone(),
                    named: loaded.inputs.clone(),
                });
            }
        }
        jobs
    }
}

/// Fails each job whose output is a file that any job reads, or is another job's output too.
pub(super) fn refuse_clashes(jobs: &mut [Job]) {
    let inputs = files_read(jobs);
    for (output, writers) in writers_by_output(jobs) {
        let replaced_input = FileIdentity::of(&output).and_then(|file| inputs.get(&file));
        for &index in &writers {
            if let Some(replaced_input) = replaced_input {
                jobs[index].scenario = Err(would_replace(&jobs[index], replaced_input).into());
            } else if let Some(&other) = writers.iter().find(|&&other| other != index) {
                jobs[index].scenario = Err(would_share_output(&jobs[index], &jobs[other]).into());
            }
        }
    }
}

/// Every scenario, track and script that the jobs read, with a path by which it was named.
fn files_read(jobs: &[Job]) -> HashMap<FileIdentity, PathBuf> {
    let mut files = HashMap::new();
    for job in jobs {
        // A shell may have redirected stdin from a file, which is an input like any other.
        let scenario = if source::is_standard(&job.input) { Path::new("/dev/stdin") } else { &job.input };
        for path in job.named.iter().map(PathBuf::as_path).chain([scenario]) {
            if let Some(file) = FileIdentity::of(path) {
                files.insert(file, path.to_owned());
            }
        }
    }
    files
}

/// The indices of the jobs that write to each file, once links are followed.
fn writers_by_output(jobs: &[Job]) -> HashMap<PathBuf, Vec<usize>> {
    let mut writers: HashMap<PathBuf, Vec<usize>> = HashMap::new();
    for (index, job) in jobs.iter().enumerate() {
        if !source::is_standard(&job.output) {
            writers.entry(paths::resolve(&job.output)).or_default().push(index);
        }
    }
    writers
}

fn would_replace(job: &Job, replaced_input: &Path) -> Diagnostic {
    let message = format!(
        "{}: writing {} would replace the input {}",
        job.input.display(),
        job.output.display(),
        replaced_input.display()
    );
    Diagnostic::new(message).hint("name another output with -o")
}

fn would_share_output(job: &Job, other: &Job) -> Diagnostic {
    let message = format!(
        "{} and {} would both be written to {}",
        job.input.display(),
        other.input.display(),
        job.output.display()
    );
    Diagnostic::new(message).hint("rename one, or draw the folder that holds both, which keeps its structure")
}
