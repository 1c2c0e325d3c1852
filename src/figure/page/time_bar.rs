//! The bar that runs with the clock, with a notch for each impact.

use std::ops::Range;

use kurbo::Point;

use crate::figure::canvas::{Canvas, Depth};
use crate::figure::lettering::SMALL;
use crate::figure::{Context, theme};
use crate::scene::{Anchor, Ink, Keyframes, Node, Text};
use crate::solver::Role;
use crate::text::{seconds, trimmed};

const LENGTHS: Range<f64> = 64.0..130.0;
const GAP: f64 = 9.0;
/// More of one colour would only paint the bar.
const MOST_NOTCHES: usize = 4;

pub(super) struct TimeBar<'a> {
    context: Context<'a>,
    label: Text,
}

impl<'a> TimeBar<'a> {
    pub fn new(context: Context<'a>) -> Self {
        let clock = context.clock;
        let speed = if clock.playback == 1.0 {
            String::new()
        } else {
            format!(" at {}× speed", trimmed(clock.playback))
        };
        Self { context, label: Text::plain(seconds(clock.span) + &speed, SMALL).anchored(Anchor::End) }
    }

    pub fn least_width(&self) -> f64 {
        LENGTHS.start + GAP + self.label.width()
    }

    pub fn draw(self, canvas: &mut Canvas, room: Range<f64>, y: f64) {
        let (clock, y) = (self.context.clock, y.round());
        let right = (room.end - self.label.width() - GAP).floor();
        let left = room.start.ceil().max(right - LENGTHS.end);
        if self.label.width() <= room.end - room.start {
            canvas.write(self.label, Point::new(room.end, y), Ink::Muted);
        }
        if right - left < 20.0 {
            return;
        }
        canvas.add(
            Depth::Grid,
            Node::lines([(Point::new(left, y), Point::new(right, y))]).stroke(Ink::Grid, 4.0),
        );
        let tip = Keyframes::through([(clock.delay, left), (clock.end(), right)], 1.0);
        canvas.add(Depth::Notes, Node::line([left.into(), y.into()], [tip, y.into()]).stroke(Ink::Axis, 4.0));
        for role in [Role::Optimal, Role::Lob] {
            let impacts = self.context.stories.iter().flat_map(|story| {
                let shots = story
                    .played()
                    .iter()
                    .flat_map(|launch| launch.shots.iter().map(move |shot| (launch, shot)));
                shots
                    .filter(|(_, shot)| shot.role == role)
                    .map(|(launch, shot)| (launch.time - story.start + shot.end()) / clock.span)
            });
            let notches: Vec<f64> = impacts
                .filter(|share| *share <= 1.0 + 1e-9)
                .map(|share| (left + share * (right - left)).round())
                .collect();

            if (1..=MOST_NOTCHES).contains(&notches.len()) {
                let lines = notches.iter().map(|&x| (Point::new(x, y - 5.0), Point::new(x, y + 5.0)));
                canvas.add(Depth::Front, Node::lines(lines).stroke(theme::ink(role), 2.0));
            }
        }
    }
}
