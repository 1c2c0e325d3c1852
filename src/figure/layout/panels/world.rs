//! Panels that each show the world.

use kurbo::{Rect, Size};

use super::arrangement::Arrangement;
use crate::figure::layout::context::LayoutContext;
use crate::figure::layout::frame::Frame;
use crate::figure::layout::paint::paint_world;
use crate::figure::layout::sheet::Sheet;
use crate::figure::layout::viewport::Viewport;
use crate::figure::marks::{WorldPanel, WorldSpace};

pub(super) struct WorldPanels<'a> {
    context: LayoutContext<'a>,
    viewport: Viewport<'a>,
    panels: &'a [WorldPanel],
}

impl<'a> WorldPanels<'a> {
    pub fn new(context: LayoutContext<'a>, space: &'a WorldSpace, panels: &'a [WorldPanel]) -> Self {
        Self {
            context,
            viewport: Viewport::new(context, Frame::fit(context.style, space, panels.iter())),
            panels,
        }
    }
}

impl Arrangement for WorldPanels<'_> {
    fn height(&self, width: f64, budget: f64) -> f64 {
        self.viewport.height(width, budget)
    }

    fn least_height(&self, _width: f64) -> f64 {
        self.context.style.panels.least_height
    }

    fn scale(&self, panel: Size) -> f64 {
        self.viewport.scale(panel)
    }

    fn shares_scale(&self) -> bool {
        !self.viewport.frame.space.viewpoint.is_3d()
    }

    fn limit_scale(&mut self, scale: f64) {
        self.viewport.greatest_scale = scale;
    }

    fn draw(&self, sheet: &mut Sheet<'_>, index: usize, panel: Rect) {
        paint_world(sheet, &self.viewport, &self.panels[index], panel);
    }
}
