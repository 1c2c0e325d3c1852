//! `lobshot render`: scenarios to figures.

mod destination;
mod export;
mod flags;
mod job;
mod report;

use std::collections::HashSet;

use super::arguments::Render;
use super::format::Format;
use super::parallel::map_in_parallel;
use super::progress::ProgressBar;
use super::source::{self, Found, Opened};
use super::status::Status;
use super::{output, paths, terminal};
use crate::diagnostic::{Diagnostic, Error};
use crate::score::Progress;
use destination::Destination;
use job::Job;
use output::Freshness;
use report::{Action, Report};

pub(super) fn run(arguments: &Render) -> Result<Status, Error> {
    let destination = Destination::new(arguments)?;
    let format = flags::choose_format(arguments, destination.file())?;
    let source::Search { mut found, errors: search_errors } = source::find(&arguments.paths);
    remove_repeats(&mut found, destination, format);
    let found = source::open_all(&arguments.reading.loader(), found);
    if let Some(file) = destination.file()
        && found.len() > 1
    {
        let message = format!("{} scenarios cannot all be written to {}", found.len(), file.display());
        return Err(Diagnostic::new(message).hint("name a folder with -o").into());
    }

    let job = |Opened { found, loaded }| Job {
        output: destination.output_for(&found, format),
        input: found.path,
        loaded,
    };
    let mut jobs: Vec<Job> = found.into_iter().map(job).collect();
    job::refuse_clashes(&mut jobs);
    let reports = run_jobs(jobs, format, arguments);

    // Nothing is said until the end, so that a log is in the same order however the work was shared out.
    let mut status = Status::Done;
    for report in search_errors.into_iter().map(Err).chain(reports) {
        match report {
            Ok(report) => status = status.max(report.print()),
            Err(error) => {
                terminal::error(&error);
                status = Status::Failed;
            }
        }
    }
    if status == Status::CheckFailed {
        terminal::inform("help:", "the same command without --check draws them again");
    }
    Ok(status)
}

/// Keeps the first mention of a scenario that is named twice, as by its folder and by itself.
fn remove_repeats(found: &mut Vec<Found>, destination: Destination<'_>, format: Format) {
    if found.len() < 2 {
        return;
    }
    let mut seen = HashSet::new();
    found.retain(|found| {
        let input = paths::resolve(&found.path);
        let output = paths::resolve(&destination.output_for(found, format));
        seen.insert((input, output))
    });
}

fn run_jobs(jobs: Vec<Job>, format: Format, arguments: &Render) -> Vec<Result<Report, Error>> {
    // A video is long work by itself, so its frames are counted as they are drawn.
    let counts_figures = !format.is_video();
    let progress = ProgressBar::new(if counts_figures { "figures" } else { "frames" });
    if counts_figures {
        progress.planned(jobs.len());
    }
    map_in_parallel(jobs, |job| {
        let input = job.input.clone();
        let report = run_job(job, format, arguments, &progress);
        if counts_figures {
            progress.done(1);
        }
        report.map_err(|error| source::name_file_in(&input, error))
    })
}

fn run_job(job: Job, format: Format, arguments: &Render, progress: &ProgressBar) -> Result<Report, Error> {
    let export = export::export(job.loaded.scenario?, format, arguments, progress)?;
    let action = if source::is_standard(&job.output) {
        terminal::print(&export.bytes)?;
        Action::Printed
    } else {
        let freshness = output::freshness(&job.output, &export.bytes)?;
        if arguments.check {
            Action::Checked(freshness)
        } else if freshness == Freshness::Current {
            Action::LeftUnchanged
        } else {
            output::write(&job.output, &export.bytes)?;
            Action::Wrote
        }
    };
    Ok(Report { input: job.input, output: job.output, action, warnings: export.warnings })
}
