//! A bar of a round length, which gives the scale of a plot that has no axes.

use kurbo::{Point, Rect};

use crate::figure::layout::labels::halo;
use crate::figure::layout::plot::Plot;
use crate::figure::layout::sheet::Sheet;
use crate::figure::marks::{Depth, Font, Pen, Series};
use crate::figure::round::round_up;
use crate::scene::{Ink, Lettering, Node};

/// Rounding up to 1, 2 or 5 makes a number less than this many times as large.
const MOST_ROUNDING: f64 = 2.5;

/// It goes in the corner of `room` where least is drawn.
pub(super) fn draw_scale_bar(sheet: &mut Sheet<'_>, plot: &Plot, room: Rect, unit: &str) {
    let context = sheet.context;
    let sizes = &context.style.panels.closeup;
    let scale = plot.transform.pixels_per_unit();
    let length = round_up(sizes.bar_share * plot.area.width() / scale / MOST_ROUNDING);
    let words = context.words.with_unit(&context.words.trimmed(length), unit);
    let line_gap = context.style.labels.line_gap;
    let width = length * scale + line_gap + context.style.most(|face| face.width_in(&words, Font::Small));
    let right = (room.x1 - width).max(room.x0);
    let corners = [(room.x0, room.y1), (right, room.y1), (room.x0, room.y0), (right, room.y0)];
    let crowding = |start: &Point| {
        let area = Rect::from_origin_size(*start, (width, 0.0)).inflate(0.0, sizes.bar_inset.y / 2.0);
        sheet.space.coverage(area).occupied
    };
    let start = corners.map(Point::from).into_iter().min_by_key(crowding).unwrap_or(room.origin()).round();
    let end = start + (length * scale, 0.0);
    let upright = |at: Point| (at - (0.0, sizes.bar_end / 2.0), at + (0.0, sizes.bar_end / 2.0));
    let bar = Node::lines([(start, end), upright(start), upright(end)]);
    sheet.space.occupy_line([start, end]);
    sheet.add(Depth::Front, context.style.pen(Pen::Thin).draw(bar, Ink::Muted));

    for &face in &context.style.faces {
        let text = face.line(&words, Font::Small);
        let at = end + (line_gap, 0.0);
        if sheet.has_room(face, &text, at, plot.area) {
            let halo = halo(context.style, face);
            sheet.write_styled(face, text, at, Series::Muted, |node| node.stroke(Ink::Background, halo));
        }
    }
    // A label that touched the bar would seem to be its own.
    sheet.space.reserve(Rect::from_points(start, end).inflate(0.0, sizes.bar_end), Lettering::Both);
}
