//! The grid and the numbers of a flat plot, and the room that they take.

use kurbo::{Insets, Line, Point, Rect};

use super::context::LayoutContext;
use super::label_space::SLACK;
use super::plot::Plot;
use super::sheet::Sheet;
use super::ticks::{self, Tick};
use crate::figure::marks::{Axis, Depth, Font, Series};
use crate::figure::round::round_up;
use crate::scene::{Anchor, Ink, Node, Text};

/// What is left of `outer` for a plot, inside the numbers of its axes.
pub(super) fn inside_numbers(context: LayoutContext<'_>, outer: Rect, y: &Axis) -> Rect {
    if !context.shows_axes {
        return outer;
    }
    let sizes = &context.style.axes;
    let ticks = ticks_of(context, y, outer.height(), sizes.spacing.y);
    let numbers = widest(context, &ticks).max(sizes.least_number_width);
    let left = (numbers + (sizes.left_offset + sizes.left_margin)).ceil();
    outer - Insets::new(left, 0.0, 0.0, sizes.bottom_room)
}

/// Draws the grid, a stronger line across at the value `baseline`, and numbers that stay within `bounds`.
pub(super) fn draw(sheet: &mut Sheet<'_>, plot: &Plot, baseline: Option<f64>, bounds: Rect) {
    let context = sheet.context;
    let sizes = &context.style.axes;
    let x_ticks = ticks_of(context, &plot.x, plot.area.width(), sizes.spacing.x);
    let y_ticks = ticks_of(context, &plot.y, plot.area.height(), sizes.spacing.y);
    if context.shows_grid {
        let upright = x_ticks.iter().map(|tick| upright_line(plot, tick.value));
        let level = y_ticks.iter().map(|tick| level_line(plot, tick.value));
        sheet.add(Depth::Grid, Node::lines(upright.chain(level)).stroke(Ink::Grid, sizes.line_width));
    }
    if !context.shows_axes {
        return;
    }
    if let Some(baseline) = baseline
        && (0.0..=1.0).contains(&plot.y.share(baseline))
    {
        let line = level_line(plot, baseline);
        sheet.space.occupy_line([line.p0, line.p1]);
        sheet.add(Depth::Grid, Node::lines([line]).stroke(Ink::Axis, sizes.line_width));
    }
    write_x_numbers(sheet, plot, &x_ticks, bounds);
    for tick in y_ticks {
        let text = Text { anchor: Anchor::End, ..context.style.line(tick.number, Font::Small) };
        let at = Point::new(plot.area.x0 - sizes.left_offset, plot.y_pixel(tick.value));
        sheet.write_if_free(text, at, Series::Muted, bounds);
    }
}

/// Long numbers are thinned evenly. The last that fits carries the unit, so they are written from the right.
fn write_x_numbers(sheet: &mut Sheet<'_>, plot: &Plot, every_tick: &[Tick], bounds: Rect) {
    let context = sheet.context;
    let sizes = &context.style.axes;
    let Some(step) = ticks::step(&plot.x, plot.area.width(), sizes.spacing.x) else { return };
    let unit_width = context.style.width_in(&plot.x.unit, Font::Small).min(sizes.unit_allowance);
    let needed = widest(context, every_tick) + sizes.between_numbers + unit_width;
    let spacing = step / (plot.x.end - plot.x.start) * plot.area.width();
    let numbered_step = if spacing >= needed { step } else { step * round_up(needed / spacing) };

    let mut unit = plot.x.unit.as_str();
    for tick in ticks::ticks(context.words, plot.x.start, plot.x.end, numbered_step).iter().rev() {
        let number = context.words.with_unit(&tick.number, unit);
        let text = Text { anchor: Anchor::Middle, ..context.style.line(number, Font::Small) };
        let half_width = context.style.width(&text) / 2.0;
        let exact = plot.x_pixel(tick.value);
        let x = exact.max(bounds.x0 + half_width + SLACK).min(bounds.x1 - half_width - SLACK);
        let is_under_its_tick = (x - exact).abs() < half_width - sizes.least_overlap;
        let at = Point::new(x, plot.area.y1 + sizes.bottom_offset);
        if is_under_its_tick && sheet.write_if_free(text, at, Series::Muted, bounds) {
            unit = "";
        }
    }
}

fn ticks_of(context: LayoutContext<'_>, axis: &Axis, pixels: f64, spacing: f64) -> Vec<Tick> {
    match ticks::step(axis, pixels, spacing) {
        Some(step) => ticks::ticks(context.words, axis.start, axis.end, step),
        None => Vec::new(),
    }
}

fn widest(context: LayoutContext<'_>, ticks: &[Tick]) -> f64 {
    ticks.iter().map(|tick| context.style.width_in(&tick.number, Font::Small)).fold(0.0, f64::max)
}

fn level_line(plot: &Plot, value: f64) -> Line {
    let y = crisp(plot.y_pixel(value));
    Line::new(Point::new(plot.area.x0.round(), y), Point::new(plot.area.x1.round(), y))
}

fn upright_line(plot: &Plot, value: f64) -> Line {
    let x = crisp(plot.x_pixel(value));
    Line::new(Point::new(x, plot.area.y0.round()), Point::new(x, plot.area.y1.round()))
}

/// The middle of the pixel that `at` is in, where a thin line is sharp.
fn crisp(at: f64) -> f64 {
    // This nudge puts a line that is exactly between two pixels in the same one on every platform.
    const NUDGE: f64 = 1e-6;
    (at + NUDGE).floor() + 0.5
}
