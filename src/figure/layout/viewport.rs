//! Fits a frame into a panel, so that nothing is clipped.

use kurbo::{Insets, Point, Rect, Size, Vec2};

use super::axes;
use super::contents::Overhang;
use super::context::LayoutContext;
use super::frame::Frame;
use super::memo::Memo;
use super::plot::{Edge, Plot};
use super::trace::ONE_PIXEL;
use super::transform::Transform;
use crate::figure::marks::{Axis, Font, Ticks};
use crate::figure::round::round_up;
use crate::geometry::Interval;

/// The padding adds about this share of the frame's size to the range that is numbered.
const PADDING_SHARE: f64 = 0.1;
/// A scene that takes less than this share of its panel's width has its axes drawn in toward it.
const SLENDER: f64 = 0.35;
/// A short panel cannot spare more than this share of its height for the labels above what is drawn.
const MOST_TOP_SHARE: f64 = 0.25;
/// A grid seen from above has cells that are no larger than would give its shorter side this many, before rounding.
const LEAST_CELLS: f64 = 4.0;
/// A panel cannot spare more than this share of its height for the author's notes, above or below.
const MOST_NOTE_SHARE: f64 = 0.33;
/// What is drawn fills at least about this share of a panel's width or of its height.
const LEAST_FILLED: f64 = 0.5;

/// A frame, ready for a panel of any size.
pub(super) struct Viewport<'a> {
    pub frame: Frame<'a>,
    context: LayoutContext<'a>,
    /// Lowered to match another view's.
    pub greatest_scale: f64,
    /// By the height of the panel.
    widest_numbers: Memo,
}

impl<'a> Viewport<'a> {
    pub fn new(context: LayoutContext<'a>, frame: Frame<'a>) -> Self {
        Self { frame, context, greatest_scale: f64::INFINITY, widest_numbers: Memo::default() }
    }

    /// Pixels for each unit of length.
    pub fn scale(&self, panel: Size) -> f64 {
        self.own_scale(panel).min(self.greatest_scale)
    }

    /// The same, if it did not have to match another view's.
    pub fn own_scale(&self, panel: Size) -> f64 {
        let room = self.room(panel.to_rect()).size();
        let across = room.width.max(ONE_PIXEL) / self.frame.extent.width();
        let up = room.height.max(ONE_PIXEL) / self.frame.extent.height();
        across.min(up)
    }

    /// A panel's height: no more than it needs of `budget`, but not a mere strip either.
    pub fn height(&self, width: f64, budget: f64) -> f64 {
        let sizes = &self.context.style.panels.world;
        let panel = Size::new(width, budget.max(sizes.least_budget));
        let around = panel.height - self.room(panel.to_rect()).height();
        (self.frame.extent.height() * self.scale(panel) + around).max(sizes.flat.of(width))
    }

    pub fn plot(&self, panel: Rect) -> Plot {
        let Frame { space, projection, extent, .. } = self.frame;
        let scale = self.scale(panel.size());
        let room = self.room(panel);
        let size = extent.size() * scale;
        // From the side, things stand on the bottom of the panel.
        let stands = space.is_upright() && space.y_range.is_none();
        let bottom = if stands { room.y1 } else { room.center().y + size.height / 2.0 };
        let drawn = Rect::from_origin_size((room.center().x - size.width / 2.0, bottom - size.height), size);
        let transform = Transform {
            projection,
            anchor: extent.origin(),
            anchor_on_page: Point::new(drawn.x0, drawn.y1),
            scale: Vec2::new(scale, scale),
        };

        // A range that the author chose is shown exactly, so the plot shrinks to it.
        let mut area = self.area(panel);
        let sizes = &self.context.style.panels.world;
        let most_spare = sizes.most_spare.max(room.x0 - area.x0).max(area.x1 - room.x1);
        if space.x_range.is_some() {
            area = Rect { x0: drawn.x0, x1: drawn.x1, ..area };
        } else if self.frame.floor.is_none() && size.width < SLENDER * panel.width() {
            area.x0 = area.x0.max((drawn.x0 - most_spare).round());
            area.x1 = area.x1.min((drawn.x1 + most_spare).round());
        }
        if space.y_range.is_some() {
            area = Rect { y0: drawn.y0, y1: drawn.y1, ..area };
        }
        let is_ranged = space.x_range.is_some() || space.y_range.is_some();
        let mut plot = Plot::of_world(transform, area, if is_ranged { Edge::Ranged } else { Edge::Open });
        plot.x.unit.clone_from(&space.unit);
        plot.band = self.band();
        // A scene that is little more than a point still has numbers around it.
        let spare = sizes.numbered_spare.max(sizes.most_spare - size.width / 2.0);
        plot.numbered = Some(Interval { low: drawn.x0 - spare, high: drawn.x1 + spare });
        if !space.is_upright() && projection.stretch == 1.0 {
            // Square cells show that the scale is the same on both axes.
            let cell = self.context.style.axes.spacing.y.min(area.size().min_side() / LEAST_CELLS);
            plot.x.ticks = Ticks::Every(round_up(cell.max(ONE_PIXEL) / scale));
            plot.y.ticks = plot.x.ticks;
        }
        plot
    }

    /// The part of a panel that the frame may fill.
    fn room(&self, panel: Rect) -> Rect {
        let LayoutContext { style, shows_axes, .. } = self.context;
        let sizes = &style.panels.world;
        let side = sizes.side_padding.of(panel.width());
        let top = sizes.top_padding.min(MOST_TOP_SHARE * panel.height());
        let mut padding = Insets::new(side, top, side, sizes.bottom_padding);
        if shows_axes && self.frame.floor.is_some() {
            let numbers = sizes.floor_padding * style.most(|face| face.size(Font::Small));
            let numbers = numbers.min(sizes.floor_padding_share * panel.width()).max(sizes.bottom_padding);
            padding = Insets::new(
                numbers,
                sizes.top_padding,
                numbers,
                (sizes.under_floor_share * numbers).max(sizes.bottom_padding),
            );
        } else if shows_axes {
            let numbers = self.widest_numbers.get(panel.height(), &|| self.widest_number(panel.height()));
            padding.x0 = side.max((numbers + sizes.after_numbers).ceil());
            if self.frame.is_standing {
                padding.y1 = 0.0;
            }
        }
        if panel.width() < style.labels.small_panel && self.frame.space.viewpoint.is_side() {
            // There a shot's outcome stands under its name, over the top of its path.
            padding.y0 += style.wide().pitch(Font::Small);
        }
        if panel.width() >= sizes.least_width_for_busy && self.frame.floor.is_none() {
            let [left, right] = self
                .frame
                .is_busy_at
                .map(|is_busy| f64::from(is_busy) * sizes.busy_padding.of(panel.width()));
            padding = Insets { x0: padding.x0.max(left), x1: padding.x1.max(right), ..padding };
        }
        padding = self.with_room_for_the_authors(padding, panel);
        if self.frame.space.x_range.is_some() {
            padding = Insets { x0: 0.0, x1: 0.0, ..padding };
        }
        if self.frame.space.y_range.is_some() {
            padding = Insets { y0: 0.0, y1: 0.0, ..padding };
        }
        self.area(panel) - padding
    }

    /// The padding, widened for pictures, notes and a scale bar.
    fn with_room_for_the_authors(&self, mut padding: Insets, panel: Rect) -> Insets {
        let LayoutContext { style, shows_axes, shows_scale, .. } = self.context;
        let sizes = &style.panels.world;
        let extent = self.frame.extent;
        // The scale depends on the padding, so this is one that it hardly ever falls below.
        let scale = LEAST_FILLED * (panel.width() / extent.width()).min(panel.height() / extent.height());
        let pictures = &style.marks.pictures;
        for Overhang { pixels, way } in &self.frame.overhangs {
            let pixels = pixels * pictures.zoom(panel.width());
            let past = |share: f64, inside: f64| share * pixels - (inside * scale).max(0.0);
            padding.x0 = padding.x0.max(past(pictures.share_beside, way.x0 - extent.x0));
            padding.x1 = padding.x1.max(past(pictures.share_beside, extent.x1 - way.x1));
            padding.y0 = padding.y0.max(past(1.0, extent.y1 - way.y1));
            if !self.frame.is_standing {
                padding.y1 = padding.y1.max(past(pictures.share_beside, way.y0 - extent.y0));
            }
        }
        let most = MOST_NOTE_SHARE * panel.height();
        let note = sizes.note_padding + style.most_pitch(Font::Body);
        if self.frame.has_note_above {
            padding.y0 = padding.y0.max(note.min(most));
        }
        // Under an axis that things stand on are its numbers.
        if self.frame.has_note_below && !(shows_axes && self.frame.is_standing) {
            padding.y1 = padding.y1.max(note.min(most));
        }
        if shows_scale && !shows_axes {
            padding.y1 = padding.y1.max((style.most_pitch(Font::Small) + sizes.around_scale).min(most));
        }
        padding
    }

    /// The part of a panel that is not for the numbers along the bottom.
    fn area(&self, panel: Rect) -> Rect {
        Rect { y1: panel.y1 - self.band(), ..panel }
    }

    fn band(&self) -> f64 {
        if self.frame.floor.is_some() { 0.0 } else { axes::band(self.context) }
    }

    /// The width of the numbers up the page. They depend on the scale, which depends on this, so it is for the
    /// frame's own range with a little more.
    fn widest_number(&self, panel_height: f64) -> f64 {
        let Frame { extent, projection, is_standing, .. } = self.frame;
        let spare = PADDING_SHARE * extent.size().max_side();
        let low = if is_standing { extent.y0 } else { extent.y0 - spare };
        let range = Axis::new(low / projection.per_unit_up(), (extent.y1 + spare) / projection.per_unit_up());
        axes::widest_y_number(self.context, self.context.style.wide(), &range, panel_height.max(ONE_PIXEL))
    }
}
