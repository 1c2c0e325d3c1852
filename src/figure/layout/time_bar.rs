//! The bar that runs with the clock, and where on the page it goes.

use kurbo::Point;

use super::header::Header;
use super::legend::{Legend, Slot};
use super::sheet::Sheet;
use crate::figure::marks::{Depth, Font, Series, TimeBar};
use crate::figure::style::Style;
use crate::scene::{Anchor, Ink, Keyframes, Node, Text};

/// More notches of one colour would only paint the bar.
const MOST_NOTCHES: usize = 4;
/// Nothing is read off the bar's tip, so it can be a pixel out.
const TIP_TOLERANCE: f64 = 1.0;

/// The bar goes at the end of a line that has room, so that it rarely costs one of its own.
#[derive(Clone, Copy)]
pub(super) enum BarPlace {
    Legend(Slot),
    /// On the header's line whose middle is at `y`, from `x` after the margin.
    Header {
        x: f64,
        y: f64,
    },
}

impl BarPlace {
    pub fn choose(style: &Style, bar: &TimeBar, legend: &Legend, header: &Header, room: f64) -> Self {
        let sizes = &style.time_bar;
        let width = sizes.usual_length + sizes.label_gap + style.width_in(&bar.label, Font::Small);
        let slot = legend.slot_for(width);
        let needs_a_new_row = slot.row == legend.rows();
        if needs_a_new_row {
            // Two lines are usually a title and its parameters, and the bar may stand beside either. In a
            // longer header, any line but the last would put it in the middle of a text.
            let is_title_and_one_line = header.lines.len() == 2;
            let candidates = if is_title_and_one_line { header.lines.len() } else { 1 };
            for line in header.lines.iter().rev().take(candidates) {
                let x = style.width(&line.text) + style.legend.gap;
                if x + width <= room {
                    return Self::Header { x, y: line.middle };
                }
            }
        }
        Self::Legend(slot)
    }
}

/// Draws the label so that it ends at `right`, and before it the bar, in what is left after `left`.
pub(super) fn draw(sheet: &mut Sheet<'_>, bar: &TimeBar, left: f64, right: f64, y: f64) {
    let style = sheet.context.style;
    let sizes = &style.time_bar;
    let y = y.round();
    let label = Text { anchor: Anchor::End, ..style.line(&bar.label, Font::Small) };
    let label_width = style.width(&label);
    if label_width <= right - left {
        sheet.write(label, Point::new(right, y), Series::Muted);
    }
    let end = (right - label_width - sizes.label_gap).floor();
    let start = left.ceil().max(end - sizes.greatest_length);
    if end - start < sizes.least_length {
        return;
    }
    let groove = Node::lines([(Point::new(start, y), Point::new(end, y))]);
    sheet.add(Depth::Grid, groove.stroke(Ink::Grid, sizes.thickness));
    let tip = Keyframes::through([(bar.from, start), (bar.until, end)], TIP_TOLERANCE);
    let elapsed = Node::line([start.into(), y.into()], [tip, y.into()]);
    sheet.add(Depth::MovingFront, elapsed.stroke(Ink::Axis, sizes.thickness));

    let notch = |share: &f64| {
        let x = (start + share * (end - start)).round();
        (Point::new(x, y - sizes.notch.height / 2.0), Point::new(x, y + sizes.notch.height / 2.0))
    };
    for notches in bar.notches.iter().filter(|notches| (1..=MOST_NOTCHES).contains(&notches.shares.len())) {
        let lines = Node::lines(notches.shares.iter().map(notch));
        sheet.add(Depth::Front, lines.stroke(style.ink(notches.series), sizes.notch.width));
    }
}
