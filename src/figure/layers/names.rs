//! The names of layers that more than one file has to know. Any other layer's name is only in its own file.

pub(crate) const TITLE: &str = "title";
pub(crate) const PARAMETERS: &str = "parameters";
pub(crate) const LEGEND: &str = "legend";
pub(crate) const CLOCK: &str = "clock";
pub(crate) const AXES: &str = "axes";
pub(crate) const GRID: &str = "grid";
pub(crate) const SCALE: &str = "scale";
pub(crate) const NOTES: &str = "notes";

/// The layers that are parts of the page, and not marks in the world.
pub(crate) const OF_THE_PAGE: [&str; 8] = [TITLE, PARAMETERS, LEGEND, CLOCK, AXES, GRID, SCALE, NOTES];

pub(crate) const TRAILS: &str = "trails";
pub(crate) const LABELS: &str = "labels";
pub(crate) const PREDICTION: &str = "prediction";
pub(crate) const ASSUMED: &str = "assumed";
pub(crate) const OBSERVATIONS: &str = "observations";
pub(crate) const RADIUS: &str = "radius";
pub(crate) const ANGLES: &str = "angles";
pub(crate) const BARRELS: &str = "barrels";
pub(crate) const IMPACTS: &str = "impacts";
pub(crate) const SHADOWS: &str = "shadows";
