//! Panels that each show the world, under its close-ups if any panel needs one.

use kurbo::{Rect, Size};

use super::arrangement::Arrangement;
use crate::figure::layout::closeup::{self, Overview, Window};
use crate::figure::layout::context::LayoutContext;
use crate::figure::layout::frame::Frame;
use crate::figure::layout::geometry::Pane;
use crate::figure::layout::memo::Memo;
use crate::figure::layout::paint::paint_world;
use crate::figure::layout::sheet::Sheet;
use crate::figure::layout::viewport::Viewport;
use crate::figure::marks::{Closeup, Shape, WorldPanel, WorldSpace};
use crate::figure::warning::Warning;

/// The whole scene gives up this share of its close-ups' height, and the page grows by the rest.
const SHARE_GIVEN_UP: f64 = 0.5;

pub(super) struct WorldPanels<'a> {
    context: LayoutContext<'a>,
    viewport: Viewport<'a>,
    panels: &'a [WorldPanel],
    /// By the width of the panel.
    closeup_heights: Memo,
    /// By the same. It is infinite where no close-up is of a miss.
    shared_scales: Memo,
}

impl<'a> WorldPanels<'a> {
    pub fn new(context: LayoutContext<'a>, space: &'a WorldSpace, panels: &'a [WorldPanel]) -> Self {
        let frame = Frame::fit(context, space, &Vec::from_iter(panels));
        let viewport = Viewport::new(context, frame);
        Self { context, viewport, panels, closeup_heights: Memo::default(), shared_scales: Memo::default() }
    }

    /// The close-ups that a panel needs at this width. The need is judged at the scale that the scene would have
    /// alone, so that it does not depend on the room that they take.
    fn needed(&self, panel: &'a WorldPanel, width: f64) -> Vec<&'a Closeup> {
        let style = self.context.style;
        let mut closeups = closeups(panel);
        if !closeups.is_empty() {
            let scale = self.viewport.own_scale(Size::new(width, style.panels.tallest.of(width)));
            let alone = self.overview(scale, width);
            let size = Size::new(width / closeups.len() as f64, style.panels.closeup.height.of(width));
            closeups.retain(|closeup| closeup::is_needed(style, closeup, alone, size));
        }
        closeups
    }

    fn overview(&self, scale: f64, width: f64) -> Overview {
        let frame = &self.viewport.frame;
        let among_panels = self.context.style.panels.closeup.among_panels;
        Overview {
            projection: frame.projection,
            scale,
            width,
            strictness: if self.panels.len() > 1 { among_panels } else { 1.0 },
            may_turn: frame.space.viewpoint.is_3d(),
            shared_scale: None,
        }
    }

    /// The height that the close-ups would like, with the gap under them.
    fn wanted_for_closeups(&self, width: f64) -> f64 {
        let sizes = &self.context.style.panels.closeup;
        self.closeup_heights.get(width, &|| {
            let is_any_needed = self.panels.iter().any(|panel| !self.needed(panel, width).is_empty());
            if is_any_needed { sizes.height.of(width).round() + 2.0 * sizes.gap.height } else { 0.0 }
        })
    }

    /// What they get of a panel. That is none, rather than too little.
    fn room_for_closeups(&self, panel: Size) -> f64 {
        let sizes = &self.context.style.panels;
        let room = self
            .wanted_for_closeups(panel.width)
            .min((panel.height - sizes.world.flat.of(panel.width)).floor());
        if room < sizes.closeup.least_height { 0.0 } else { room }
    }

    /// The least scale that any panel's close-up of a miss would have, if there are panels to compare.
    fn shared_scale(&self, row: Rect, overview: Overview) -> Option<f64> {
        if self.panels.len() < 2 {
            return None;
        }
        let least = self.shared_scales.get(row.width(), &|| {
            let missing =
                self.panels.iter().filter(|panel| closeups(panel).iter().any(|closeup| closeup.is_miss));
            let windows = missing.flat_map(|panel| self.windows(panel, row, overview));
            windows.map(|window| window.plot.transform.pixels_per_unit()).fold(f64::INFINITY, f64::min)
        });
        least.is_finite().then_some(least)
    }

    /// The close-ups stand side by side in `row`. A panel that needs none has one too, to compare with the others.
    fn windows(&self, panel: &'a WorldPanel, row: Rect, overview: Overview) -> Vec<Window> {
        let style = self.context.style;
        let gap = style.panels.closeup.gap;
        let mut shown = self.needed(panel, row.width());
        if shown.is_empty() {
            shown.extend(closeups(panel).first());
        }
        let window = |closeup: &Closeup, index: usize, count: usize| {
            let pitch = (row.width() + gap.width) / count as f64;
            let left = row.x0 + index as f64 * pitch;
            let area = Rect::new(left, row.y0 + gap.height, left + pitch - gap.width, row.y1 - gap.height);
            closeup::window(style, closeup, overview, area.round().inflate(-0.5, -0.5))
        };
        // One is enough if the misses are close together.
        let mut alone = shown.iter().map(|closeup| window(closeup, 0, 1));
        if let Some(only) = alone.find(|window| shown.iter().all(|closeup| window.holds(style, closeup))) {
            return vec![only];
        }
        shown.iter().enumerate().map(|(index, closeup)| window(closeup, index, shown.len())).collect()
    }
}

fn closeups(panel: &WorldPanel) -> Vec<&Closeup> {
    let shapes = panel.marks.iter().map(|mark| &mark.shape);
    shapes
        .filter_map(|shape| if let Shape::Closeup(closeup) = shape { Some(closeup) } else { None })
        .collect()
}

impl Arrangement for WorldPanels<'_> {
    fn height(&self, width: f64, budget: f64) -> f64 {
        let closeups = self.wanted_for_closeups(width);
        closeups + self.viewport.height(width, budget - SHARE_GIVEN_UP * closeups)
    }

    fn least_height(&self, _width: f64) -> f64 {
        self.context.style.panels.least_height
    }

    fn scale(&self, panel: Size) -> f64 {
        self.viewport.scale(Size::new(panel.width, panel.height - self.room_for_closeups(panel)))
    }

    fn shares_scale(&self) -> bool {
        !self.viewport.frame.space.viewpoint.is_3d()
    }

    fn limit_scale(&mut self, scale: f64) {
        self.viewport.greatest_scale = scale;
    }

    fn draw(&self, sheet: &mut Sheet<'_>, index: usize, panel: Rect) {
        let world = &self.panels[index];
        let held = sheet.held_pane();
        let fitted = || Rect { y0: panel.y0 + self.room_for_closeups(panel.size()), ..panel };
        let whole = held.map_or_else(fitted, |pane| pane.outer);
        let row = Rect { y1: whole.y0, ..panel };
        let mut windows = Vec::new();
        if row.height() > 0.0 {
            let mut overview = self.overview(self.viewport.scale(whole.size()), whole.width());
            if let Some(transform) = held.map(Pane::transform) {
                overview = Overview {
                    projection: transform.projection,
                    scale: transform.pixels_per_unit(),
                    ..overview
                };
            }
            overview.shared_scale = self.shared_scale(row, overview);
            windows = self.windows(world, row, overview);
        } else if self.wanted_for_closeups(panel.width()) > 0.0 {
            sheet.warnings.push(Warning::CloseupLeftOut);
        }
        paint_world(sheet, &self.viewport, world, whole, &windows);
    }
}
