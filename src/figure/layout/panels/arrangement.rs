//! What the page needs to know of a view's panels.

use kurbo::{Rect, Size};

use crate::figure::layout::sheet::Sheet;

pub(crate) trait Arrangement {
    /// The height that a panel of this width would like, given that `budget` is generous.
    fn height(&self, width: f64, budget: f64) -> f64;

    /// A panel of this width that is any shorter is refused.
    fn least_height(&self, width: f64) -> f64;

    /// How large things are drawn in a panel of this size, to compare grids by.
    fn scale(&self, panel: Size) -> f64;

    /// Whether that scale is in pixels for a length, and is to be the same as other such views'.
    fn shares_scale(&self) -> bool {
        false
    }

    fn limit_scale(&mut self, _scale: f64) {}

    /// Draws the panel with this index.
    fn draw(&self, sheet: &mut Sheet<'_>, index: usize, panel: Rect);
}
