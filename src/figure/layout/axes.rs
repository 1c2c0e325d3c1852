//! The grid and the numbers of a flat plot, and the room that they take.

use kurbo::{Insets, Line, Point, Rect, Size, Vec2};

use super::context::LayoutContext;
use super::label_space::SLACK;
use super::labels::PendingLabel;
use super::plot::Plot;
use super::sheet::Sheet;
use super::spots::Spot;
use super::ticks::{self, Tick};
use crate::figure::marks::{Axis, Depth, Font, Label, Place, Priority, Series, Wording};
use crate::figure::round::round_up;
use crate::figure::style::Face;
use crate::scene::{Anchor, Ink, Node, Shape, Text};

const FONT: Font = Font::Small;

/// How a plot's axes are drawn.
#[derive(Clone, Copy)]
pub(super) struct AxesLook {
    /// The value of y at which a stronger line runs across.
    pub baseline: Option<f64>,
    /// Where a line runs along the bottom, ticks on that are enough.
    pub has_upright_grid: bool,
    /// Whether y's numbers stand on their lines inside the plot, where the world leaves room for them.
    pub has_numbers_inside: bool,
    /// Whether the band under the plot is shaded, as what things stand on.
    pub has_solid_band: bool,
}

/// The height under a plot for its numbers, in either lettering.
pub(super) fn band(context: LayoutContext<'_>) -> f64 {
    let sizes = &context.style.axes;
    if !context.shows_axes {
        return 0.0;
    }
    context.style.most(|face| face.size(FONT) + sizes.around_numbers).max(sizes.least_bottom_room).round()
}

/// What is left of `outer` for a chart, inside the numbers of its axes.
pub(super) fn inside_numbers(context: LayoutContext<'_>, outer: Rect, y: &Axis, band: f64) -> Rect {
    if !context.shows_axes {
        return outer;
    }
    let numbers = context.style.most(|face| widest_y_number(context, face, y, outer.height() - band));
    outer - Insets::new((numbers + context.style.axes.left_offset).ceil(), 0.0, 0.0, band)
}

pub(super) fn widest_y_number(context: LayoutContext<'_>, face: Face, y: &Axis, pixels: f64) -> f64 {
    widest(face, &y_numbers(context, face, y, pixels))
}

/// Draws the grid, the axis and numbers that stay within `bounds`.
pub(super) fn draw(sheet: &mut Sheet<'_>, plot: &Plot, look: AxesLook, bounds: Rect) {
    let context = sheet.context;
    let sizes = &context.style.axes;
    let area = plot.area;
    let x_step = ticks::step(&plot.x, area.width(), sizes.spacing.x);
    let x_ticks = x_step.map_or(Vec::new(), |step| x_ticks(context, plot, step));
    if context.shows_grid {
        let y_step = ticks::step(&plot.y, area.height(), sizes.spacing.y);
        let heights = y_step.into_iter().flat_map(|step| ticks::values(plot.y.start, plot.y.end, step));
        let mut lines: Vec<Line> = heights.map(|value| level_line(plot, plot.y_pixel(value))).collect();
        if look.has_numbers_inside {
            lines.retain(|line| has_headroom(context, plot, line.p0.y));
        }
        if look.has_upright_grid {
            lines.extend(x_ticks.iter().map(|tick| upright_line(plot, tick.value, area.y0, area.y1)));
        }
        for line in &lines {
            sheet.space.shade(Rect::from_points(line.p0, line.p1));
        }
        sheet.add(Depth::Grid, Node::lines(lines).stroke(Ink::Grid, sizes.line_width));
    }
    if !context.shows_axes {
        return;
    }
    if look.has_solid_band {
        let band = Rect::new(area.x0, area.y1, area.x1, area.y1 + plot.band).round();
        sheet.add(Depth::Grid, Node::new(Shape::Rect(band, 0.0)).fill(Ink::Axis).opacity(sizes.band_opacity));
    }
    let mut lines = Vec::new();
    if let Some(y) = look.baseline.map(|baseline| plot.y_pixel(baseline))
        && (area.y0..=area.y1 + SLACK).contains(&y)
    {
        let line = level_line(plot, y);
        sheet.space.occupy_line([line.p0, line.p1]);
        lines.push(line);
    }
    if plot.band > 0.0 && !look.has_upright_grid {
        lines.extend(
            x_ticks.iter().map(|tick| upright_line(plot, tick.value, area.y1, area.y1 + sizes.tick_length)),
        );
    }
    if !lines.is_empty() {
        sheet.add(Depth::Grid, Node::lines(lines).stroke(Ink::Axis, sizes.line_width));
    }
    for &face in &context.style.faces {
        if let Some(step) = x_step
            && plot.band > 0.0
        {
            write_x_numbers(sheet, face, plot, &x_ticks, step, bounds);
        }
        write_y_numbers(sheet, face, plot, look, bounds);
    }
}

/// Numbers `all` the ticks, which are `step` apart, or thins them evenly. They are written from the right, and the first
/// that has room for it carries the unit.
fn write_x_numbers(sheet: &mut Sheet<'_>, face: Face, plot: &Plot, all: &[Tick], step: f64, bounds: Rect) {
    let context = sheet.context;
    let between = context.style.axes.between_numbers.x * face.zoom();
    let needed = widest(face, all) + between;
    let spacing = plot.area.width() * step / (plot.x.end - plot.x.start);
    let ticks = thinned(step, spacing, needed, &|step| x_ticks(context, plot, step));
    let y = plot.area.y1 + (plot.band + context.style.axes.tick_length) / 2.0;

    let mut unit = plot.x.unit.as_str();
    for (index, tick) in ticks.iter().enumerate().rev() {
        let text =
            Text { anchor: Anchor::Middle, ..face.line(context.words.with_unit(&tick.number, unit), FONT) };
        let half_width = face.width(&text) / 2.0;
        let half_number = face.width_in(&tick.number, FONT) / 2.0;
        let exact = plot.x_pixel(tick.value);
        let wanted = exact + half_width - half_number;
        let x = wanted.max(bounds.x0 + half_width + SLACK).min(bounds.x1 - half_width - SLACK);
        let previous_end = ticks[..index].last().map_or(f64::MIN, |before| {
            plot.x_pixel(before.value) + face.width_in(&before.number, FONT) / 2.0
        });
        let is_under_its_tick = (x - exact).abs() < half_width;
        let spares_its_neighbour = x - half_width >= previous_end + between / 2.0;
        let at = Point::new(x, y);
        if is_under_its_tick && spares_its_neighbour && sheet.has_room(face, &text, at, bounds) {
            sheet.write(face, text, at, Series::Muted);
            unit = "";
        }
    }
}

fn write_y_numbers<'a>(sheet: &mut Sheet<'a>, face: Face<'a>, plot: &Plot, look: AxesLook, bounds: Rect) {
    let context = sheet.context;
    let sizes = &context.style.axes;
    for tick in y_numbers(context, face, &plot.y, plot.area.height()) {
        let y = plot.y_pixel(tick.value);
        let text = face.line(&tick.number, FONT);
        // The line that things stand on needs no number.
        let is_underfoot = tick.value == 0.0 && y > plot.area.y1 - SLACK;
        if !look.has_numbers_inside {
            let text = Text { anchor: Anchor::End, ..text };
            let at = Point::new(plot.area.x0 - sizes.left_offset, y);
            if sheet.has_room(face, &text, at, bounds) {
                sheet.write(face, text, at, Series::Muted);
            }
        } else if has_headroom(context, plot, crisp(y)) && !is_underfoot {
            // The plot leaves room only for the wide lettering's numbers, so the narrow one's take what is left.
            let priority = if face.is_narrow() { Priority::Aside } else { Priority::Axis };
            let label = Label::new(Wording::plain(tick.number), Series::Muted, Place::Above, priority);
            let point = Point::new(plot.area.x0 + face.width(&text) / 2.0, y);
            let spots = vec![Spot::new(point, Vec2::new(0.0, -sizes.above_line))];
            let bounds = Rect { y0: bounds.y0.max(plot.area.y0 - sizes.above_line), ..bounds };
            sheet.queue(PendingLabel {
                label: label.small(),
                face,
                spots,
                bounds,
                entry: None,
                footroom: Size::ZERO,
            });
        }
    }
}

/// Whether a number can stand on a line at `y`. Without one, the line would only be a rule under the header.
fn has_headroom(context: LayoutContext<'_>, plot: &Plot, y: f64) -> bool {
    y > plot.area.y0 + context.style.wide().pitch(FONT)
}

fn x_ticks(context: LayoutContext<'_>, plot: &Plot, step: f64) -> Vec<Tick> {
    let mut ticks = ticks::of_axis(context.words, &plot.x, step);
    ticks.retain(|tick| plot.numbered.is_none_or(|numbered| numbered.contains(plot.x_pixel(tick.value))));
    ticks
}

fn y_numbers(context: LayoutContext<'_>, face: Face, y: &Axis, pixels: f64) -> Vec<Tick> {
    let sizes = &context.style.axes;
    let Some(step) = ticks::step(y, pixels, sizes.spacing.y) else { return Vec::new() };
    let needed = face.size(FONT) + sizes.between_numbers.y * face.zoom();
    let spacing = pixels * step / (y.end - y.start).abs();
    let with_unit = |tick: Tick| Tick { number: context.words.with_unit(&tick.number, &y.unit), ..tick };
    let numbers = thinned(step, spacing, needed, &|step| ticks::of_axis(context.words, y, step));
    numbers.into_iter().map(with_unit).collect()
}

/// The `ticks` at a round multiple of a `step` that is `spacing` pixels long, which are at least `needed` pixels apart.
/// One number gives no scale, so where that would leave fewer than two, the step's own outermost are kept.
fn thinned(step: f64, spacing: f64, needed: f64, ticks: &dyn Fn(f64) -> Vec<Tick>) -> Vec<Tick> {
    let few = ticks(if spacing >= needed { step } else { step * round_up(needed / spacing) });
    if few.len() >= 2 {
        return few;
    }
    let mut all = ticks(step).into_iter();
    all.next().into_iter().chain(all.next_back()).collect()
}

fn widest(face: Face, ticks: &[Tick]) -> f64 {
    ticks.iter().map(|tick| face.width_in(&tick.number, FONT)).fold(0.0, f64::max)
}

fn level_line(plot: &Plot, y: f64) -> Line {
    Line::new(Point::new(plot.area.x0.round(), crisp(y)), Point::new(plot.area.x1.round(), crisp(y)))
}

fn upright_line(plot: &Plot, value: f64, top: f64, bottom: f64) -> Line {
    let x = crisp(plot.x_pixel(value));
    Line::new(Point::new(x, top.round()), Point::new(x, bottom.round()))
}

/// The middle of the pixel that `at` is in, where a thin line is sharp.
fn crisp(at: f64) -> f64 {
    // This nudge puts a line that is exactly between two pixels in the same one on every platform.
    const NUDGE: f64 = 1e-6;
    (at + NUDGE).floor() + 0.5
}
