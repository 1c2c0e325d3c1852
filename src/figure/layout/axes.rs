//! The grid and the numbers of a flat plot, and the room that they take.

use kurbo::{Insets, Point, Rect};

use super::look::Look;
use super::plot::Plot;
use super::sheet::Sheet;
use super::ticks::{self, Tick};
use crate::figure::marks::{Axis, Depth, Font, Series};
use crate::figure::round::round_up;
use crate::scene::{Anchor, Ink, Node, Text};

/// A number that is moved up to a bound stops this short of it, so that rounding cannot put it outside.
const SLACK: f64 = 0.01;

/// What is left of `outer` for a plot, inside the numbers of its axes.
pub(super) fn inside_numbers(look: Look<'_>, outer: Rect, y: &Axis) -> Rect {
    if !look.shows_axes {
        return outer;
    }
    let sizes = &look.style.axes;
    let ticks = ticks_of(look, y, outer.height(), sizes.spacing.y);
    let numbers = widest(look, &ticks).max(sizes.least_number_width);
    // One more pixel keeps the widest number from touching the panel's edge.
    let left = (numbers + (sizes.left_offset + 1.0)).ceil();
    outer - Insets::new(left, 0.0, 0.0, sizes.bottom_room)
}

/// Draws the grid, a stronger line across at the value `baseline`, and numbers that stay within `bounds`.
pub(super) fn draw(sheet: &mut Sheet<'_>, plot: &Plot, baseline: Option<f64>, bounds: Rect) {
    let look = sheet.look;
    let sizes = &look.style.axes;
    let x_ticks = ticks_of(look, &plot.x, plot.area.width(), sizes.spacing.x);
    let y_ticks = ticks_of(look, &plot.y, plot.area.height(), sizes.spacing.y);
    if look.shows_grid {
        let upright = x_ticks.iter().map(|tick| upright_line(plot, tick.value));
        let level = y_ticks.iter().map(|tick| level_line(plot, tick.value));
        sheet.add(Depth::Grid, Node::lines(upright.chain(level)).stroke(Ink::Grid, sizes.line_width));
    }
    if !look.shows_axes {
        return;
    }
    if let Some(baseline) = baseline
        && (0.0..=1.0).contains(&plot.y.share(baseline))
    {
        let (from, to) = level_line(plot, baseline);
        sheet.space.occupy_line([from, to]);
        sheet.add(Depth::Grid, Node::lines([(from, to)]).stroke(Ink::Axis, sizes.line_width));
    }
    write_x_numbers(sheet, plot, &x_ticks, bounds);
    for tick in y_ticks {
        let text = Text { anchor: Anchor::End, ..look.style.line(tick.number, Font::Small) };
        let at = Point::new(plot.area.x0 - sizes.left_offset, plot.y_pixel(tick.value));
        sheet.write_if_free(text, at, Series::Muted, bounds);
    }
}

/// Long numbers are thinned evenly. The last that fits carries the unit, so they are written from the right.
fn write_x_numbers(sheet: &mut Sheet<'_>, plot: &Plot, every_tick: &[Tick], bounds: Rect) {
    let look = sheet.look;
    let sizes = &look.style.axes;
    let Some(step) = ticks::step(&plot.x, plot.area.width(), sizes.spacing.x) else { return };
    let unit_width = look.style.width_in(&plot.x.unit, Font::Small).min(sizes.unit_allowance);
    let needed = widest(look, every_tick) + sizes.between_numbers + unit_width;
    let spacing = step / (plot.x.end - plot.x.start) * plot.area.width();
    let numbered_step = if spacing >= needed { step } else { step * round_up(needed / spacing) };

    let mut unit = plot.x.unit.as_str();
    for tick in ticks::ticks(look.words, plot.x.start, plot.x.end, numbered_step).iter().rev() {
        let number = look.words.with_unit(&tick.number, unit);
        let text = Text { anchor: Anchor::Middle, ..look.style.line(number, Font::Small) };
        let half_width = look.style.width(&text) / 2.0;
        let exact = plot.x_pixel(tick.value);
        let x = exact.max(bounds.x0 + half_width + SLACK).min(bounds.x1 - half_width - SLACK);
        let is_under_its_tick = (x - exact).abs() < half_width - sizes.least_overlap;
        let at = Point::new(x, plot.area.y1 + sizes.bottom_offset);
        if is_under_its_tick && sheet.write_if_free(text, at, Series::Muted, bounds) {
            unit = "";
        }
    }
}

fn ticks_of(look: Look<'_>, axis: &Axis, pixels: f64, spacing: f64) -> Vec<Tick> {
    match ticks::step(axis, pixels, spacing) {
        Some(step) => ticks::ticks(look.words, axis.start, axis.end, step),
        None => Vec::new(),
    }
}

fn widest(look: Look<'_>, ticks: &[Tick]) -> f64 {
    ticks.iter().map(|tick| look.style.width_in(&tick.number, Font::Small)).fold(0.0, f64::max)
}

fn level_line(plot: &Plot, value: f64) -> (Point, Point) {
    let y = crisp(plot.y_pixel(value));
    (Point::new(plot.area.x0.round(), y), Point::new(plot.area.x1.round(), y))
}

fn upright_line(plot: &Plot, value: f64) -> (Point, Point) {
    let x = crisp(plot.x_pixel(value));
    (Point::new(x, plot.area.y0.round()), Point::new(x, plot.area.y1.round()))
}

/// The middle of the pixel that `at` is in, where a thin line is sharp.
fn crisp(at: f64) -> f64 {
    // This nudge puts a line that is exactly between two pixels in the same one on every platform.
    const NUDGE: f64 = 1e-6;
    (at + NUDGE).floor() + 0.5
}
