//! A whole figure, described.

use super::legend::LegendEntry;
use super::look::Series;
use super::note::Annotation;
use super::plots::Plots;
use super::timing::{Timed, Timing};
use super::wording::{Phrasing, Readings};

/// Everything that the layout needs, apart from a size, the style and the words.
pub(crate) struct Page {
    /// The document's title, which it has even if no heading shows it.
    pub title: String,
    /// The alternative text.
    pub description: String,
    pub heading: Option<String>,
    pub subheading: Option<String>,
    /// One for each view, from the top. There is at least one.
    pub sections: Vec<Section>,
    /// The number of panels in the section that has most.
    pub most_panels: usize,
    /// Every entry. The layout leaves out those whose marks are labelled.
    pub legend: Vec<LegendEntry>,
    /// The author's captions, which stand under all the views.
    pub footnotes: Vec<Annotation>,
    pub time_bar: Option<TimeBar>,
    pub shows_axes: bool,
    pub shows_grid: bool,
    /// Whether a bar gives the world's scale.
    pub shows_scale: bool,
    /// The seconds of one loop, in whole milliseconds.
    pub duration: f64,
    pub repeat: bool,
}

/// One view's part of the page.
pub(crate) struct Section {
    pub heading: Option<Phrasing>,
    /// What stands above each panel.
    pub captions: Vec<Option<Phrasing>>,
    /// The author's captions under each panel. The list may be shorter than the panels.
    pub footnotes: Vec<Vec<Annotation>>,
    pub plots: Plots,
}

/// The clock: a number that counts, and a bar that fills.
pub(crate) struct TimeBar {
    /// The share of the bar that is filled, which changes steadily from each of these to the next.
    pub filled: Vec<Timed<f64>>,
    pub readings: Readings,
    /// Says how fast it runs, unless that is in real time.
    pub pace: Option<String>,
    pub notches: Vec<Notch>,
}

/// The share of the bar at which a shot of a series ends, or stops existing.
pub(crate) struct Notch {
    pub series: Series,
    pub share: f64,
    pub timing: Timing,
}
