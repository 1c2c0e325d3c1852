//! The clock: a number that counts and, in the wide lettering, a bar that fills.

use kurbo::{Line, Point, Rect, Shape as _};

use super::sheet::Sheet;
use crate::figure::marks::{Depth, Font, Series, TimeBar};
use crate::figure::style::{Face, Style};
use crate::scene::{Anchor, Ink, Keyframes, Lettering, Node, Shape, Text};

const FONT: Font = Font::Body;
/// More notches would only paint the bar.
const MOST_NOTCHES: usize = 8;
/// Nothing is read off the bar's tip, so it can be a pixel out.
const TIP_TOLERANCE: f64 = 1.0;

pub(super) struct ClockPlace<'a> {
    bar: &'a TimeBar,
    /// The right end of the number's baseline.
    end: Point,
    /// The reading that takes the most room.
    widest: &'a str,
    /// From the start of the bar to the start of that reading. `None` if that leaves no room on the page for a bar.
    before_number: Option<f64>,
}

impl<'a> ClockPlace<'a> {
    /// It keeps within `room` if it can.
    pub fn new(style: &Style, bar: &'a TimeBar, end: Point, room: f64) -> Self {
        let sizes = &style.time_bar;
        let width = |words: &str| style.wide().width_in(words, FONT);
        let widest = bar.readings.widest(width);
        let bar_length =
            (room - width(widest) - sizes.label_gap).floor().clamp(sizes.least_length, sizes.greatest_length);
        let before_number = bar_length + sizes.label_gap;
        let has_room = end.x - width(widest) - before_number >= style.page.margin;
        Self { bar, end, widest, before_number: has_room.then_some(before_number) }
    }

    /// The room that it takes in a lettering.
    pub fn frame(&self, face: Face) -> Rect {
        let number = face.frame(&self.look(face, self.widest), self.middle(face));
        match self.before_number {
            Some(before_number) if !face.is_narrow() => Rect { x0: number.x0 - before_number, ..number },
            _ => number,
        }
    }

    fn look(&self, face: Face, words: &str) -> Text {
        Text { anchor: Anchor::End, ..face.line(words, FONT) }
    }

    fn middle(&self, face: Face) -> Point {
        Point::new(self.end.x, face.middle_on(self.end.y, FONT))
    }

    pub fn draw(&self, sheet: &mut Sheet<'_>) {
        let style = sheet.context.style;
        for &face in &style.faces {
            sheet.space.reserve(self.frame(face), face.lettering);
        }
        if let Some(before_number) = self.before_number {
            self.draw_bar(sheet, before_number - style.time_bar.label_gap);
        }
        let look = self.look(style.wide(), "");
        let counter = self.bar.readings.counter(look);
        sheet.add(
            Depth::Front,
            Node::new(Shape::Counter(counter)).fill(style.ink(Series::Foreground)).placed(self.end),
        );
    }

    fn draw_bar(&self, sheet: &mut Sheet<'_>, length: f64) {
        let style = sheet.context.style;
        let sizes = &style.time_bar;
        let TimeBar { filled, notches, .. } = self.bar;
        let start = self.frame(style.wide()).x0.ceil();
        let end = start + length;
        let y = self.middle(style.wide()).y.round();
        let mut add = |depth: Depth, node: Node| sheet.add(depth, node.lettered(Lettering::Wide));

        let groove = Node::lines([(Point::new(start, y), Point::new(end, y))]);
        add(Depth::Grid, groove.stroke(Ink::Grid, sizes.thickness));
        let along = |share: f64| start + share * length;
        let unfilled = filled.iter().map(|share| (share.t, end - along(share.value)));
        let elapsed = Node::new(Shape::Trail {
            path: Line::new((start, y), (end, y)).to_path(0.0),
            length,
            hidden: Keyframes::through(unfilled, TIP_TOLERANCE),
        });
        add(Depth::Trails, elapsed.stroke(Ink::Axis, sizes.thickness));
        if notches.len() > MOST_NOTCHES {
            return;
        }
        for notch in notches {
            let x = along(notch.share).round();
            let half = sizes.notch.height / 2.0;
            let line = Node::lines([(Point::new(x, y - half), Point::new(x, y + half))]);
            let line = line.stroke(style.ink(notch.series), sizes.notch.width);
            add(Depth::Details, line.opacity(notch.timing.opacity(1.0)));
        }
    }
}
