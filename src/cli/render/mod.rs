//! `lobshot render`: scenarios to figures.

mod destination;
mod export;
mod flags;
mod job;
mod orphans;
mod report;

use std::collections::HashSet;

use super::arguments::Render;
use super::progress::ProgressBar;
use super::source::{self, Found};
use super::status::Status;
use super::{output, paths, terminal};
use crate::diagnostic::{Diagnostic, Error};
use crate::score::Progress;
use crate::simulate::in_parallel;
use flags::Outlet;
use job::Job;
use output::Freshness;
use report::{Action, Report};

#[inline(never)]
pub(super) fn run(arguments: &Render) -> Result<Status, Error> {
    let outlets = flags::outlets(arguments)?;
    let source::Search { mut found, errors: search_errors } = source::find(&arguments.paths);
    remove_repeats(&mut found, &outlets);
    // A file that `-o` names is no one scenario's.
    let named_after_inputs = || outlets.iter().filter(|outlet| outlet.destination.file().is_none());
    let figures = |found: &Found| named_after_inputs().map(|outlet| outlet.output_for(found)).collect();
    let found = source::open_all(&arguments.reading.loader(), found, &figures);
    if let Some(file) = outlets.iter().find_map(|outlet| outlet.destination.file())
        && found.len() > 1
    {
        let message = format!("{} scenarios cannot all be written to {}", found.len(), file.display());
        return Err(Diagnostic::new(message).hint("name a folder with -o").into());
    }

    let mut jobs: Vec<Job> =
        found.into_iter().flat_map(|opened| Job::each_of(opened, &outlets, &arguments.appearance)).collect();
    job::refuse_clashes(&mut jobs);
    let reports = run_jobs(&jobs, arguments);

    // Nothing is said until the end, so that a log is in the same order however the work was shared out.
    let mut status = Status::Done;
    // A scenario's formats share its mistakes and most of its warnings, which are said once.
    let mut said = HashSet::new();
    for report in search_errors.into_iter().map(Err).chain(reports) {
        match report {
            Ok(mut report) => {
                report
                    .warnings
                    .retain(|warning| said.insert(format!("{}: {warning}", report.input.display())));
                status = status.max(report.print());
            }
            Err(error) => {
                if said.insert(error.to_string()) {
                    terminal::error(&error);
                }
                status = Status::Failed;
            }
        }
    }
    if arguments.check {
        orphans::warn(&arguments.paths, &outlets, &jobs);
    }
    if status == Status::CheckFailed {
        terminal::inform("help:", "the same command without --check draws them again");
    }
    Ok(status)
}

/// Keeps the first mention of a scenario that is named twice, as by its folder and by itself.
fn remove_repeats(found: &mut Vec<Found>, outlets: &[Outlet<'_>]) {
    if found.len() < 2 {
        return;
    }
    let mut seen = HashSet::new();
    found.retain(|found| {
        let input = paths::resolve(&found.path);
        let outputs: Vec<_> =
            outlets.iter().map(|outlet| paths::resolve(&outlet.output_for(found))).collect();
        seen.insert((input, outputs))
    });
}

fn run_jobs(jobs: &[Job], arguments: &Render) -> Vec<Result<Report, Error>> {
    // A video is long work by itself, so its frames are counted as they are drawn.
    let counts_figures = !jobs.iter().any(|job| job.format.is_video());
    let progress = ProgressBar::new(if counts_figures { "figures" } else { "frames" });
    if counts_figures {
        progress.planned(jobs.len());
    }
    in_parallel(jobs, &|job| {
        let report = run_job(job, arguments, &progress);
        if counts_figures {
            progress.done(1);
        }
        report.map_err(|error| source::name_file_in(&job.input, error))
    })
}

fn run_job(job: &Job, arguments: &Render, progress: &ProgressBar) -> Result<Report, Error> {
    let export = export::export(&job.scenario.clone()?, job.format, arguments, progress)?;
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
    Ok(Report { input: job.input.clone(), output: job.output.clone(), action, warnings: export.warnings })
}
