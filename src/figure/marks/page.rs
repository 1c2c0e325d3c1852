//! A whole figure, described.

use super::legend::LegendEntry;
use super::look::Series;
use super::plots::Plots;

/// Everything that the layout needs, apart from the style and the words.
pub(crate) struct Page {
    /// The size that the author asked for. With no height, it is fitted.
    pub width: f64,
    pub height: Option<f64>,
    /// The document's title, which it has even if no heading shows it.
    pub title: String,
    /// The alternative text.
    pub description: String,
    pub heading: Option<String>,
    pub subheading: Option<String>,
    /// One for each view, from the top. There is at least one.
    pub sections: Vec<Section>,
    pub variants: usize,
    pub legend: Vec<LegendEntry>,
    pub time_bar: Option<TimeBar>,
    pub shows_axes: bool,
    pub shows_grid: bool,
    /// The seconds of one loop, in whole milliseconds.
    pub duration: f64,
    pub repeat: bool,
}

/// One view's part of the page.
pub(crate) struct Section {
    pub heading: Option<String>,
    /// One for each panel.
    pub captions: Vec<Caption>,
    pub plots: Plots,
}

/// What stands above a panel.
#[derive(Default)]
pub(crate) struct Caption {
    pub name: Option<String>,
    pub outcomes: Vec<LegendEntry>,
}

/// A bar that fills between two of the figure's times.
pub(crate) struct TimeBar {
    pub from: f64,
    pub until: f64,
    pub label: String,
    pub notches: Vec<Notches>,
}

/// The moments of one series, as shares of the time bar's length.
pub(crate) struct Notches {
    pub series: Series,
    pub shares: Vec<f64>,
}
