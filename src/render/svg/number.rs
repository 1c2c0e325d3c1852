//! The one place where an SVG's numbers are rounded and written.

use kurbo::{BezPath, PathEl, Point};

/// Added to a value, in units of its last decimal, before it is rounded. An exact half then falls on the
/// same side on every platform, whatever each does to its last bit.
const ROUNDING_BIAS: f64 = 1e-4;
/// With no more decimals than this, any coordinate on a page still fits in an `i64`.
const MOST_DECIMALS: f64 = 9.0;
/// A tenth of a pixel in an outline cannot be seen.
const PATH_DECIMALS: usize = 1;

/// Writes a value as briefly as it can be at this many decimals: ".5", never "0.50" or "-0".
pub(super) fn number(value: f64, decimals: usize) -> String {
    let units_in_one = 10_i64.pow(decimals as u32);
    let units = (value * units_in_one as f64 + ROUNDING_BIAS).round() as i64;
    let sign = if units < 0 { "-" } else { "" };
    let whole = (units / units_in_one).unsigned_abs();
    let fraction = (units % units_in_one).unsigned_abs();
    if fraction == 0 {
        return format!("{sign}{whole}");
    }
    let padded = if whole == 0 {
        format!("{sign}.{fraction:0decimals$}")
    } else {
        format!("{sign}{whole}.{fraction:0decimals$}")
    };
    padded.trim_end_matches('0').into()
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
    let mut data = PathData::default();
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

#[derive(Default)]
struct PathData {
    text: String,
    /// Where the last command ended, unless it closed the path.
    current: Option<WrittenPoint>,
}

impl PathData {
    fn command(&mut self, letter: char, points: &[Point]) {
        self.text.push(letter);
        self.current = None;
        for (index, &point) in points.iter().enumerate() {
            let point = WrittenPoint::new(point);
            if index > 0 {
                self.text.push(' ');
            }
            self.text.extend([&point.x, " ", &point.y]);
            self.current = Some(point);
        }
    }

    /// Leaves out a coordinate that does not change once it is rounded.
    fn line_to(&mut self, to: Point) {
        let to = WrittenPoint::new(to);
        match &self.current {
            Some(from) if from.y == to.y => self.text.extend(["H", &to.x]),
            Some(from) if from.x == to.x => self.text.extend(["V", &to.y]),
            _ => self.text.extend(["L", &to.x, " ", &to.y]),
        }
        self.current = Some(to);
    }
}

struct WrittenPoint {
    x: String,
    y: String,
}

impl WrittenPoint {
    fn new(point: Point) -> Self {
        Self { x: number(point.x, PATH_DECIMALS), y: number(point.y, PATH_DECIMALS) }
    }
}
