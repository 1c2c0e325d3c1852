//! What a view is.

use crate::diagnostic::Error;
use crate::figure::context::Context;
use crate::figure::marks::{LegendEntry, Phrasing, Plots};
use crate::figure::warning::Warning;

pub(crate) struct ViewKind {
    /// What `figure.view` calls it.
    pub name: &'static str,
    pub plays: Plays,
    pub describe: fn(Context<'_>) -> Result<View, Error>,
}

/// Which launches a view plays. That decides how long the clock runs, and how many shots are drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Plays {
    /// Every shot of the launches that are played.
    PlayedLaunches,
    /// One mark for every launch, played or not.
    EveryLaunch,
    /// Only the first launch that is played. It may hold that back by a [`View::delay`].
    FirstLaunch,
    /// None, so it stands still. A figure that has only such views has no time bar and gives no outcomes.
    Nothing,
}

impl Plays {
    /// Whether it shows shots in flight.
    pub fn shows_shots(self) -> bool {
        matches!(self, Self::PlayedLaunches | Self::FirstLaunch)
    }

    /// Whether it runs on the scenario's own time from the figure's first instant.
    pub fn keeps_time(self) -> bool {
        matches!(self, Self::PlayedLaunches | Self::EveryLaunch)
    }
}

/// A view, described.
pub(crate) struct View {
    /// Says what it shows. It is left out for the only view that shows shots, which needs no telling apart.
    pub heading: Phrasing,
    pub plots: Plots,
    /// What stands above each panel, unless the panels are simply one for each run.
    pub captions: Option<Vec<Option<Phrasing>>>,
    /// The entries of its marks. Repeats are dropped later.
    pub legend: Vec<LegendEntry>,
    /// The figure's seconds that it plays before its shots are fired.
    pub delay: f64,
    /// What it had to leave out.
    pub warnings: Vec<Warning>,
}

impl View {
    pub fn new(heading: impl Into<Phrasing>, plots: Plots, legend: Vec<LegendEntry>) -> Self {
        Self { heading: heading.into(), plots, captions: None, legend, delay: 0.0, warnings: Vec::new() }
    }
}
