//! What a view is.

use crate::diagnostic::Error;
use crate::figure::context::Context;
use crate::figure::marks::{LegendEntry, Plots};

pub(crate) struct ViewKind {
    /// What `figure.view` calls it.
    pub name: &'static str,
    pub shows: Shows,
    pub describe: fn(Context<'_>) -> Result<View, Error>,
}

/// Which launches a view shows. That decides how long the clock runs, and how many shots are drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shows {
    /// Every shot of the launches that are played.
    PlayedLaunches,
    /// One mark for every launch, played or not.
    EveryLaunch,
    /// The first launch that is played, on a clock of the view's own.
    FirstLaunch,
    /// No launch by itself, in one panel for all variants.
    Statistics,
}

impl Shows {
    /// Whether it runs on the scenario's own time from the figure's first instant.
    pub fn keeps_time(self) -> bool {
        matches!(self, Self::PlayedLaunches | Self::EveryLaunch)
    }
}

/// A view, described.
pub(crate) struct View {
    /// Says what it shows, where that is not obvious.
    pub heading: String,
    pub plots: Plots,
    /// The entries of its marks. Repeats are dropped later.
    pub legend: Vec<LegendEntry>,
    /// The figure's seconds that it plays before its shots are fired.
    pub delay: f64,
    /// What it had to leave out.
    pub warnings: Vec<String>,
}

impl View {
    pub fn new(heading: String, plots: Plots, legend: Vec<LegendEntry>) -> Self {
        Self { heading, plots, legend, delay: 0.0, warnings: Vec::new() }
    }
}
