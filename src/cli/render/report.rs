//! What is said about a scenario that has been drawn.

use std::path::PathBuf;

use crate::cli::output::Freshness;
use crate::cli::status::Status;
use crate::cli::{source, terminal};

pub(super) struct Report {
    pub input: PathBuf,
    pub output: PathBuf,
    pub action: Action,
    pub warnings: Vec<String>,
}

impl Report {
    /// Prints the report on stderr, and returns the exit status that it calls for.
    pub fn print(&self) -> Status {
        for warning in &self.warnings {
            if source::is_standard(&self.input) {
                terminal::warn(warning);
            } else {
                terminal::warn(&format!("{}: {warning}", self.input.display()));
            }
        }
        let output = self.output.to_string_lossy();
        match self.action {
            Action::Printed | Action::Checked(Freshness::Current) => {}
            Action::Wrote => terminal::inform("wrote", &output),
            Action::LeftUnchanged => terminal::inform("unchanged", &output),
            Action::Checked(Freshness::Stale) => terminal::failed_check("stale", &output),
            Action::Checked(Freshness::Missing) => terminal::failed_check("missing", &output),
        }
        match self.action {
            Action::Checked(Freshness::Stale | Freshness::Missing) => Status::CheckFailed,
            _ => Status::Done,
        }
    }
}

/// What was done with a figure.
#[derive(Clone, Copy)]
pub(super) enum Action {
    /// It went to stdout.
    Printed,
    Wrote,
    /// Its file was already right, and is not touched so that tools that watch it do not rebuild.
    LeftUnchanged,
    /// It was only compared with its file.
    Checked(Freshness),
}
