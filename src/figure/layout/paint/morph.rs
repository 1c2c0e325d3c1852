//! Paints outlines that change their shape, in as few frames and pieces as keep them true.

use kurbo::{BezPath, CubicBez, ParamCurve, PathEl, Point};

use super::painter::{Painted, Painter};
use crate::figure::layout::cells::Content;
use crate::figure::layout::plane::{FAR, essential, even_shares, no_further_than_far};
use crate::figure::marks::{Mark, PathPart, Pen, Reel, Timed};
use crate::figure::warning::Warning;
use crate::scene::{MorphFrame, Node, Shape, smooth_controls};

/// In pixels: how far the pieces may be from a frame's path, and the frames that are kept from those that are not.
/// With the rounding of the file and the error between the frames that are given, a morph is within half a pixel.
const PIECE_TOLERANCE: f64 = 0.1;
const FRAME_TOLERANCE: f64 = 0.15;
/// Pieces that stray further than this use up that half pixel, and the author is told.
const WORST_PIECE: f64 = 0.2;
/// The numbers of pieces that are tried.
const PIECES: [usize; 11] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48];
/// Only a path with corners needs more than those, and gets this many.
const MOST_PIECES: usize = 64;
/// The shares of a piece at which it is compared with its path. It was fitted at the thirds.
const PROBES: [f64; 5] = [0.1, 0.2, 0.5, 0.8, 0.9];
/// Labels look for a morph along this many straight steps of each frame.
const OUTLINE_STEPS: u32 = 16;
/// They look only at frames that are this many pixels apart, between which no label fits.
const NOTED_SPACING: f64 = 12.0;

pub(super) fn line(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    paths: &Reel<PathPart>,
    pen: Pen,
    is_on_floor: bool,
) -> Option<Painted> {
    let transform = painter.plot.transform;
    let floor = if is_on_floor { Some(painter.world?.frame.floor?) } else { None };
    let on_page = |part: &PathPart, share: f64| {
        let point = part.at(share);
        no_further_than_far(transform.point(floor.map_or(point, |floor| floor.under(point))))
    };
    let Fitted { controls, error, draw } =
        parabolas(paths.values(), &on_page).unwrap_or_else(|| fitted(paths.values(), &on_page));
    painter.sheet.warnings.extend((error > WORST_PIECE).then_some(Warning::Simplified { pixels: error }));

    let outline = |part| even_shares(OUTLINE_STEPS).map(move |share| on_page(part, share));
    let pen = painter.style.pen(pen);
    let mut noted: &[Point] = &[];
    for (part, points) in paths.values().iter().zip(&controls) {
        let has_moved = noted.iter().zip(points).any(|(old, new)| old.distance(*new) > NOTED_SPACING);
        if has_moved || noted.is_empty() {
            painter.sheet.space.note_line(outline(part), Content::Faint, painter.plot.clip());
            noted = points;
        }
    }
    let last = paths.frames().next_back()?.value;
    if pen.blocks_labels {
        painter.occupy_line(mark, outline(last));
    }
    let mut frames = paths.with_values(controls).to_frames();
    frames.retain(|frame| frame.value.iter().all(|point| point.is_finite()));
    painter.stroke(mark, through(&frames, &|points| Shape::Path(draw(points))), pen);
    Some(Painted::point(on_page(last, 1.0), painter.style.labels.line_gap))
}

/// Paths that are all drawn with the same commands.
struct Fitted {
    /// The points that decide each.
    controls: Vec<Vec<Point>>,
    /// None is further than this from its pieces.
    error: f64,
    draw: fn(&[Point]) -> BezPath,
}

/// A parabola is still one on the page, so its ends and its middle tell it exactly. `None` if any path is something
/// else, or reaches so far that it has been bent back.
fn parabolas(paths: &[PathPart], on_page: &impl Fn(&PathPart, f64) -> Point) -> Option<Fitted> {
    let is_near = |point: &Point| point.x.abs() < FAR && point.y.abs() < FAR;
    let points = |path: &PathPart| {
        path.motion.path().as_parabola()?;
        let points = [0.0, 0.5, 1.0].map(|share| on_page(path, share));
        points.iter().all(is_near).then(|| points.to_vec())
    };
    Some(Fitted { controls: paths.iter().map(points).collect::<Option<_>>()?, error: 0.0, draw: quadratic })
}

fn quadratic(points: &[Point]) -> BezPath {
    let &[start, middle, end] = points else { return BezPath::new() };
    let control = middle + (middle - start.midpoint(end));
    BezPath::from_vec(vec![PathEl::MoveTo(start), PathEl::QuadTo(control, end)])
}

/// In the fewest cubic pieces that are near enough, or else in the most. `on_page` gives the point at a share of a path.
fn fitted(paths: &[PathPart], on_page: &impl Fn(&PathPart, f64) -> Point) -> Fitted {
    let fitting = |pieces: usize| {
        paths.iter().map(move |path| {
            let controls = smooth_controls(pieces, |share| on_page(path, share));
            (straying(&controls, |share| on_page(path, share)), controls)
        })
    };
    let near_enough = |pieces: usize| {
        fitting(pieces).map(|(error, controls)| (error <= PIECE_TOLERANCE).then_some(controls)).collect()
    };
    if let Some(controls) = PIECES.into_iter().find_map(near_enough) {
        return Fitted { controls, error: PIECE_TOLERANCE, draw: cubics };
    }
    let (errors, controls): (Vec<f64>, _) = fitting(MOST_PIECES).unzip();
    Fitted { controls, error: errors.into_iter().fold(0.0, f64::max), draw: cubics }
}

/// The furthest that pieces are from the function of 0 to 1 that they were fitted to.
fn straying(controls: &[Point], point_at: impl Fn(f64) -> Point) -> f64 {
    let pieces = (controls.len() / 3) as f64;
    let mut furthest: f64 = 0.0;
    for (index, piece) in controls.windows(4).step_by(3).enumerate() {
        let piece = CubicBez::new(piece[0], piece[1], piece[2], piece[3]);
        for share in PROBES {
            furthest = furthest.max(piece.eval(share).distance(point_at((index as f64 + share) / pieces)));
        }
    }
    furthest
}

fn cubics(points: &[Point]) -> BezPath {
    let Some((&start, rest)) = points.split_first() else { return BezPath::new() };
    let curves = rest.as_chunks().0.iter().map(|&[first, second, end]| PathEl::CurveTo(first, second, end));
    [PathEl::MoveTo(start)].into_iter().chain(curves).collect()
}

/// What `draw` makes of each frame's points, changing steadily from one to the next. Every frame has as many points.
pub(super) fn through(frames: &[Timed<Vec<Point>>], draw: &dyn Fn(&[Point]) -> Shape) -> Node {
    let Some(last) = frames.last() else { return Node::path(BezPath::new()) };
    if frames.iter().all(|frame| is_between(frame, last, last)) {
        return Node::new(draw(&last.value));
    }
    let frame = |kept: &Timed<Vec<Point>>| match draw(&kept.value) {
        Shape::Path(path) => Some(MorphFrame { t: kept.t, path }),
        _ => None,
    };
    Node::new(Shape::Morph(essential(frames, &is_steady).into_iter().filter_map(frame).collect()))
}

/// Whether all the frames of a run can be left to the steady change from its first to its last.
fn is_steady(run: &[Timed<Vec<Point>>]) -> bool {
    let [first, between @ .., last] = run else { return true };
    between.iter().all(|frame| is_between(frame, first, last))
}

fn is_between(frame: &Timed<Vec<Point>>, before: &Timed<Vec<Point>>, after: &Timed<Vec<Point>>) -> bool {
    let share = if after.t > before.t { (frame.t - before.t) / (after.t - before.t) } else { 0.0 };
    let steady = before.value.iter().zip(&after.value).map(|(from, to)| from.lerp(*to, share));
    steady.zip(&frame.value).all(|(steady, point)| steady.distance(*point) <= FRAME_TOLERANCE)
}
