//! A note's text, broken into lines. It takes the room of the largest thing that it ever says.

use kurbo::{Point, Rect, Size};

use super::wrap::fitted;
use crate::figure::marks::{Font, Readings, Series, Wording};
use crate::figure::style::Face;
use crate::scene::{Anchor, Node, Reading, Shape, Text};

const FONT: Font = Font::Body;
/// This is enough for the longest note across a phone.
const MOST_LINES: usize = 16;

pub(super) struct Saying<'a> {
    pub face: Face<'a>,
    /// What each line says over time.
    lines: Vec<Readings>,
    pub size: Size,
}

impl<'a> Saying<'a> {
    pub fn new(face: Face<'a>, readings: &Readings, room: f64) -> Self {
        let broken = |readings: &[Reading]| -> Vec<Vec<Text>> {
            readings.iter().map(|reading| balanced(face, &reading.words, room)).collect()
        };
        let exact = broken(&readings.exact);
        let coarse = broken(&readings.coarse);
        let count = exact.iter().chain(&coarse).map(Vec::len).max().unwrap_or(0);
        let width = exact.iter().chain(&coarse).flatten().map(|line| face.width(line)).fold(0.0, f64::max);
        let row_of = |readings: &[Reading], broken: &[Vec<Text>], row: usize| {
            let line = |(reading, lines): (&Reading, &Vec<Text>)| Reading {
                t: reading.t,
                words: lines.get(row).map(|line| line.plain.as_str()).unwrap_or_default().into(),
            };
            let mut said: Vec<Reading> = readings.iter().zip(broken).map(line).collect();
            said.dedup_by(|later, earlier| later.words == earlier.words);
            said
        };
        let line = |row: usize| {
            Readings::new(row_of(&readings.exact, &exact, row), row_of(&readings.coarse, &coarse, row))
        };
        Self {
            face,
            lines: (0..count).map(line).collect(),
            size: Size::new(width, count as f64 * face.pitch(FONT)),
        }
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// A node for each line in `frame`. The reader's font may be narrower, so the lines keep to the side of `anchor`.
    pub fn nodes(&self, frame: Rect, anchor: Anchor, series: Series) -> Vec<Node> {
        let x = match anchor {
            Anchor::Start => frame.x0,
            Anchor::Middle => frame.center().x,
            Anchor::End => frame.x1,
        };
        let node = |(row, line): (usize, &Readings)| {
            let at = Point::new(x, frame.y0 + (row as f64 + 0.5) * self.face.pitch(FONT));
            let look = Text { anchor, ..self.face.line(&*line.exact[0].words, FONT) };
            let still = self.face.node(look.clone(), at, series);
            if line.exact.len() > 1 {
                Node { shape: Shape::Counter(line.counter(look)), ..still }
            } else {
                still
            }
        };
        self.lines.iter().enumerate().map(node).collect()
    }
}

/// As few lines as fit, and of about one length, so that the last is no lone word.
fn balanced(face: Face<'_>, text: &str, room: f64) -> Vec<Text> {
    /// A line may be this many times as long as the mean.
    const UNEVENNESS: f64 = 1.2;
    /// A last line that is this share of the first is no lone word.
    const LONG_ENOUGH: f64 = 0.4;
    let within = |room: f64| fitted(face, &[Wording::plain(text)], FONT, room, MOST_LINES);
    let lines = within(room);
    if !matches!(&lines[..], [first, .., last] if face.width(last) < LONG_ENOUGH * face.width(first)) {
        return lines;
    }
    let even = within((UNEVENNESS * face.width_in(text, FONT) / lines.len() as f64).min(room));
    let keeps_words = |lines: &[Text]| lines.iter().flat_map(|line| line.plain.split_whitespace()).count();
    if even.len() == lines.len() && keeps_words(&even) <= keeps_words(&lines) { even } else { lines }
}
