//! The one place where an SVG's numbers are rounded and written.

use kurbo::{BezPath, PathEl, Point};

use crate::text::write_digits;

/// Added to a value, in units of its last decimal, before it is rounded. An exact half then falls on the
/// same side on every platform, whatever each does to its last bit.
const ROUNDING_BIAS: f64 = 1e-4;
/// With no more decimals than this, any coordinate on a page still fits in an `i64`.
const MOST_DECIMALS: f64 = 9.0;
/// A tenth of a pixel in an outline cannot be seen.
const PATH_DECIMALS: usize = 1;

/// Writes a value as briefly as it can be at this many decimals: ".5", never "0.50" or "-0".
pub(super) fn number(value: f64, decimals: usize) -> String {
    /// Enough for any coordinate, so that the text is not moved as it grows.
    const USUAL_LENGTH: usize = 16;
    let mut text = String::with_capacity(USUAL_LENGTH);
    push_number(&mut text, value, decimals);
    text
}

pub(super) fn push_number(text: &mut String, value: f64, decimals: usize) {
    write_units(text, units(value, decimals), decimals);
}

/// Whether two values are written alike.
pub(super) fn rounds_to(value: f64, other: f64, decimals: usize) -> bool {
    units(value, decimals) == units(other, decimals)
}

/// What `push` writes for each item, as SMIL lists values.
pub(super) fn list<I: IntoIterator>(items: I, mut push: impl FnMut(&mut String, I::Item)) -> String {
    /// About what a number takes.
    const BYTES_EACH: usize = 8;
    let items = items.into_iter();
    let mut text = String::with_capacity(BYTES_EACH * items.size_hint().0);
    for item in items {
        push(&mut text, item);
        text.push(';');
    }
    text.pop();
    text
}

/// A value as a count of its last decimal.
fn units(value: f64, decimals: usize) -> i64 {
    (value * 10_i64.pow(decimals as u32) as f64 + ROUNDING_BIAS).round() as i64
}

/// A figure has thousands of numbers, and `format!` would take most of the time of writing it.
fn write_units(text: &mut String, units: i64, mut decimals: usize) {
    let mut rest = units.unsigned_abs();
    while decimals > 0 && rest.is_multiple_of(10) {
        rest /= 10;
        decimals -= 1;
    }
    if units < 0 {
        text.push('-');
    }
    write_digits(text, rest, decimals.max(1), decimals);
}

/// Enough decimals to write a number to within half of `tolerance`.
pub(super) fn decimals(tolerance: f64) -> usize {
    (-tolerance.log10()).ceil().clamp(0.0, MOST_DECIMALS) as usize
}

/// The value of a path's `d` attribute.
pub(super) fn path_data(path: &BezPath) -> String {
    written(path, PathData::line_to)
}

/// The same for a frame of a morph, whose commands must not depend on where its points are.
pub(super) fn morph_data(path: &BezPath) -> String {
    written(path, |data, to| data.command('L', &[to]))
}

fn written(path: &BezPath, line_to: impl Fn(&mut PathData, Point)) -> String {
    /// About what a cubic takes.
    const BYTES_EACH: usize = 36;
    let mut data =
        PathData { text: String::with_capacity(BYTES_EACH * path.elements().len()), current: None };
    for element in path.iter() {
        match element {
            PathEl::MoveTo(to) => data.command('M', &[to]),
            PathEl::LineTo(to) => line_to(&mut data, to),
            PathEl::QuadTo(control, to) => data.command('Q', &[control, to]),
            PathEl::CurveTo(first, second, to) => data.command('C', &[first, second, to]),
            PathEl::ClosePath => data.command('Z', &[]),
        }
    }
    data.text
}

struct PathData {
    text: String,
    /// Where the last command ended, unless it closed the path.
    current: Option<WrittenPoint>,
}

impl PathData {
    fn command(&mut self, letter: char, points: &[Point]) {
        self.text.push(letter);
        self.current = None;
        for &point in points {
            let point = WrittenPoint::new(point);
            self.coordinate(point.x);
            self.coordinate(point.y);
            self.current = Some(point);
        }
    }

    /// Leaves out a coordinate that does not change once it is rounded. A short line is written as a step.
    fn line_to(&mut self, point: Point) {
        let Some(from) = self.current else { return self.command('L', &[point]) };
        let to = WrittenPoint::new(point);
        let step = [to.x.saturating_sub(from.x), to.y.saturating_sub(from.y)];
        let (letter, written) = match step {
            [_, 0] => ('H', 0..1),
            [0, _] => ('V', 1..2),
            _ => ('L', 0..2),
        };
        let start = self.text.len();
        self.coordinates(letter, &[to.x, to.y][written.clone()]);
        let middle = self.text.len();
        self.coordinates(letter.to_ascii_lowercase(), &step[written]);
        let is_step_briefer = self.text.len() - middle < middle - start;
        self.text.drain(if is_step_briefer { start..middle } else { middle..self.text.len() });
        self.current = Some(to);
    }

    fn coordinates(&mut self, letter: char, coordinates: &[i64]) {
        self.text.push(letter);
        coordinates.iter().for_each(|&units| self.coordinate(units));
    }

    /// A command's letter or a minus sign already sets a number apart.
    fn coordinate(&mut self, units: i64) {
        if units >= 0 && self.text.ends_with(|last: char| last.is_ascii_digit()) {
            self.text.push(' ');
        }
        write_units(&mut self.text, units, PATH_DECIMALS);
    }
}

/// In units of a path's last decimal.
#[derive(Clone, Copy)]
struct WrittenPoint {
    x: i64,
    y: i64,
}

impl WrittenPoint {
    fn new(point: Point) -> Self {
        Self { x: units(point.x, PATH_DECIMALS), y: units(point.y, PATH_DECIMALS) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_brief() {
        let values = [0.0, -0.001, 0.5, -0.05, 120.0, 100.104, -7.999, 1e300];
        let expected = ["0", "0", ".5", "-.05", "120", "100.1", "-8", "92233720368547758.07"];
        assert_eq!(values.map(|value| number(value, 2)), expected);
    }

    #[test]
    fn a_path_has_no_needless_character() {
        let path = BezPath::from_svg("M 1 -2 L 1 0.5 L -3 0.5 Q -0.5 -1 0 0.1 L 20 30 L 21 29 Z").unwrap();
        assert_eq!(path_data(&path), "M1-2V.5H-3Q-.5-1 0 .1L20 30l1-1Z");
    }
}
