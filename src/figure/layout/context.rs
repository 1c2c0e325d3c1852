//! What every part of the layout consults.

use crate::figure::style::Style;
use crate::words::Words;

#[derive(Clone, Copy)]
pub(super) struct LayoutContext<'a> {
    pub style: &'a Style<'a>,
    pub words: &'a Words,
    pub shows_axes: bool,
    pub shows_grid: bool,
    pub shows_scale: bool,
    /// Whether the page has only one view.
    pub is_alone: bool,
    /// The ratio of height to width for a scene that is stretched to fit.
    pub fitted_aspect: f64,
}
