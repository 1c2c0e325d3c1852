//! Fits a subject into a panel, so that nothing is clipped.

use glam::DVec3;
use kurbo::{Insets, Point, Rect, Size};

use super::floor::Floor;
use super::{Lens, Stage, Subject, camera};
use crate::figure::Context;
use crate::figure::chart::{self, Axis, Plot};
use crate::figure::trace::extent;
use crate::motion::Axes;
use crate::scenario::{Block, FigureOptions, Layer, View};

/// Around what is drawn: room for a marker and its ring, and above for a label.
const FLAT_PADDING: Insets = Insets::new(16.0, 24.0, 18.0, 16.0);
/// In 3D the floor's labels need room too.
const FLOOR_PADDING: Insets = Insets::new(30.0, 22.0, 30.0, 26.0);

/// A view of a subject, for a panel of any size.
pub(in crate::figure) struct Framing<'a> {
    options: &'a FigureOptions,
    view: View,
    axes: Axes,
    unit: &'a str,
    lens: Lens,
    floor: Option<Floor>,
    bounds: Block,
    line_of_fire: DVec3,
    /// What must be seen, as projected.
    extent: Rect,
    /// Whether the user has chosen the extent across the page, and up it.
    chosen: [bool; 2],
    pub greatest_scale: f64,
}

impl<'a> Framing<'a> {
    pub fn new(context: Context<'a>, view: View, subject: &Subject) -> Self {
        let (options, world) = (context.options, &context.stories[0].setup.world);
        let with_reach = subject.bounds().including(&subject.reach);
        let floor = (view == View::ThreeD).then(|| Floor::new(world.axes, with_reach));
        let lens = match &floor {
            Some(floor) => camera::choose(world.axes, options.camera, subject, floor),
            None if view == View::Top => Lens::top(world.axes),
            None => Lens::side(world.axes, subject.weapon, subject.line_of_fire),
        };
        let corners = floor.iter().flat_map(Floor::corners);
        let points = subject
            .points
            .iter()
            .chain(&subject.reach)
            .copied()
            .chain(corners)
            .map(|point| lens.project(point));
        let (radius, centres) = &subject.halo;
        let halo =
            centres.iter().flat_map(|&centre| [-radius, *radius].map(|by| lens.project(centre) + (by, by)));
        let mut framing = Self {
            options,
            view,
            axes: world.axes,
            unit: &world.unit,
            lens,
            floor,
            bounds: with_reach,
            line_of_fire: subject.line_of_fire,
            extent: Rect::ZERO,
            chosen: [false; 2],
            greatest_scale: f64::INFINITY,
        };
        framing.frame(points.chain(halo).filter(|point| point.is_finite()).collect());
        framing
    }

    /// Takes the user's ranges, and for the rest, the points inside them.
    fn frame(&mut self, points: Vec<Point>) {
        let is_ranged = self.options.views.contains(&self.view) && self.floor.is_none();
        let [across, up] = [self.options.x_range, self.options.y_range]
            .map(|range| range.filter(|_| is_ranged).map(|range| (range.low, range.high)));
        // With both views, `y_range` is the side view's heights.
        let up = up.filter(|_| self.view == View::Side || !self.options.views.contains(&View::Side));
        let up = up.map(|(low, high)| if self.up_sign() < 0.0 { (-high, -low) } else { (low, high) });
        let holds = |range: Option<(f64, f64)>, value: f64| {
            range.is_none_or(|(low, high)| (low..=high).contains(&value))
        };
        let inside: Vec<Point> =
            points.iter().copied().filter(|point| holds(across, point.x) && holds(up, point.y)).collect();
        let found = extent(if inside.len() > 1 { inside } else { points });
        // Far from the origin, numbers cannot tell apart what is too close together.
        let least = 1e-9 * found.center().to_vec2().length();
        let spare = if found.size().max_side() > least {
            0.0
        } else {
            Some(1e3 * least).filter(|spare| *spare > 0.0).unwrap_or(1.0)
        };
        let mut found = found.inflate(spare, spare);
        // A scene that is only just above zero looks as if it floats without that line.
        if self.view == View::Side && found.y0 < 0.12 * found.size().max_side() {
            found.y0 = found.y0.min(0.0);
        }
        let ((x0, x1), (y0, y1)) =
            (across.unwrap_or((found.x0, found.x1)), up.unwrap_or((found.y0, found.y1)));
        (self.extent, self.chosen) = (Rect::new(x0, y0, x1, y1), [across.is_some(), up.is_some()]);
    }

    pub fn view(&self) -> View {
        self.view
    }

    /// −1 if the world's coordinate grows down the page, as z does from above when y is up.
    fn up_sign(&self) -> f64 {
        self.lens.up.element_sum().signum()
    }

    fn padding(&self) -> Insets {
        let Insets { x0, y0, x1, y1 } = if self.floor.is_some() && self.options.shows(Layer::Axes) {
            FLOOR_PADDING
        } else {
            FLAT_PADDING
        };
        let [across, up] = self.chosen.map(|is_chosen| if is_chosen { 0.0 } else { 1.0 });
        Insets::new(x0 * across, y0 * up, x1 * across, y1 * up)
    }

    /// The part of a panel that is not for the labels of the axes.
    fn area(&self, panel: Rect) -> Rect {
        if self.floor.is_some() {
            return panel;
        }
        // The labels depend on the scale, and so on this; the range at its widest errs on the safe side.
        let spare = (self.extent.width() * panel.height() / panel.width() - self.extent.height())
            .max(0.1 * self.extent.height());
        let (below, above) = if self.view == View::Side {
            (0.1 * self.extent.size().max_side(), spare)
        } else {
            (spare / 2.0, spare / 2.0)
        };
        let range = (self.up_sign() * (self.extent.y0 - below), self.up_sign() * (self.extent.y1 + above));
        chart::inside_labels(
            self.options,
            panel,
            chart::gutter(self.options, &Axis::new(range, ""), panel.height()),
        )
    }

    /// Pixels for each unit of length.
    pub fn scale(&self, panel: Size) -> f64 {
        let room = (self.area(panel.to_rect()) - self.padding()).size();
        (room.width.max(1.0) / self.extent.width())
            .min(room.height.max(1.0) / self.extent.height())
            .min(self.greatest_scale)
    }

    /// No taller than it needs to be, but not a mere strip either.
    pub fn height(&self, width: f64, budget: f64) -> f64 {
        let panel = Size::new(width, budget.max(100.0));
        let around = panel.height - (self.area(panel.to_rect()) - self.padding()).height();
        (self.extent.height() * self.scale(panel) + around).max((0.2 * width).clamp(110.0, 150.0))
    }

    pub fn stage(&self, panel: Rect) -> Stage<'a> {
        let (scale, mut area) = (self.scale(panel.size()), self.area(panel));
        let (room, size) = (area - self.padding(), self.extent.size() * scale);
        // From the side, things stand on the bottom of the panel.
        let bottom = if self.view == View::Side && !self.chosen[1] {
            room.y1
        } else {
            room.center().y + size.height / 2.0
        };
        let drawn = Rect::from_origin_size((room.center().x - size.width / 2.0, bottom - size.height), size);
        if self.chosen[0] {
            (area.x0, area.x1) = (drawn.x0, drawn.x1);
        }
        if self.chosen[1] {
            (area.y0, area.y1) = (drawn.y0, drawn.y1);
        }
        let x = |pixel: f64| self.extent.x0 + (pixel - drawn.x0) / scale;
        let y = |pixel: f64| self.up_sign() * (self.extent.y0 + (drawn.y1 - pixel) / scale);
        // Square cells show that the scale is the same on both axes.
        let step = Some(chart::round_up((area.size().min_side() / 6.0).clamp(26.0, 50.0) / scale));
        let axis = |range| Axis { range, unit: self.unit, step };
        Stage {
            view: self.view,
            axes: self.axes,
            lens: self.lens,
            floor: self.floor,
            bounds: self.bounds,
            line_of_fire: self.line_of_fire,
            scale,
            anchor: (Point::new(self.extent.x0, self.extent.y0), Point::new(drawn.x0, drawn.y1)),
            plot: Plot { area, x: axis((x(area.x0), x(area.x1))), y: axis((y(area.y1), y(area.y0))) },
            clip: self.chosen.contains(&true).then_some(area),
        }
    }
}
