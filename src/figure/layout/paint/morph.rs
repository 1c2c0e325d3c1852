//! Paints outlines that change their shape, in as few frames and pieces as keep them true.

use kurbo::{BezPath, ParamCurve, PathEl, Point};

use super::painter::{Painted, Painter};
use crate::figure::layout::cells::Content;
use crate::figure::layout::plane::{essential, even_shares, no_further_than_far};
use crate::figure::marks::{Mark, PathPart, Pen, Timed};
use crate::figure::warning::Warning;
use crate::scene::{MorphFrame, Node, Shape, smooth_path};

/// In pixels: how far the pieces may be from a frame's path, and the frames that are kept from those that are not.
/// With the rounding of the file and the error between the frames that are given, a morph is within half a pixel.
const PIECE_TOLERANCE: f64 = 0.1;
const FRAME_TOLERANCE: f64 = 0.15;
/// Pieces that stray further than this use up that half pixel, and the author is told.
const WORST_PIECE: f64 = 0.25;
/// The numbers of pieces that are tried. One draws a parabola exactly, and only a path with corners needs the last.
const PIECES: [usize; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
/// The shares of a piece at which it is compared with its path. It was fitted at the thirds.
const PROBES: [f64; 5] = [0.1, 0.2, 0.5, 0.8, 0.9];
/// Labels look for a morph along this many straight steps of each frame.
const OUTLINE_STEPS: u32 = 24;
/// They look only at frames that are this many pixels apart, between which no label fits.
const NOTED_SPACING: f64 = 8.0;

pub(super) fn line(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    frames: &[Timed<PathPart>],
    pen: Pen,
    is_on_floor: bool,
) -> Option<Painted> {
    let transform = painter.plot.transform;
    let floor = if is_on_floor { Some(painter.world?.frame.floor?) } else { None };
    let on_page = |part: &PathPart, share: f64| {
        let point = part.at(share);
        no_further_than_far(transform.point(floor.map_or(point, |floor| floor.under(point))))
    };
    let path = |part: &PathPart, pieces: usize| smooth_path(pieces, |share| on_page(part, share));
    let error = |part: &PathPart, pieces: usize| straying(&path(part, pieces), |share| on_page(part, share));
    let parts: Vec<&PathPart> = PathPart::distinct(frames).collect();
    let suffices = |&pieces: &usize| parts.iter().all(|part| error(part, pieces) <= PIECE_TOLERANCE);
    let pieces = PIECES.into_iter().find(suffices).unwrap_or_else(|| {
        let most = PIECES[PIECES.len() - 1];
        let pixels = parts.iter().map(|part| error(part, most)).fold(0.0, f64::max);
        painter.sheet.warnings.extend((pixels > WORST_PIECE).then_some(Warning::Simplified { pixels }));
        most
    });

    let outline = |part: &PathPart| -> Vec<Point> {
        even_shares(OUTLINE_STEPS).map(|share| on_page(part, share)).collect()
    };
    let pen = painter.style.pen(pen);
    let mut noted: Vec<Point> = Vec::new();
    for part in parts {
        let points = control_points(&path(part, pieces));
        let has_moved = noted.iter().zip(&points).any(|(old, new)| old.distance(*new) > NOTED_SPACING);
        if has_moved || noted.is_empty() {
            painter.sheet.space.note_line(outline(part), Content::Faint, painter.plot.clip());
            noted = points;
        }
    }
    let last = &frames.last()?.value;
    if pen.blocks_labels {
        painter.occupy_line(mark, outline(last));
    }
    let controls = |frame: &Timed<PathPart>| Timed::new(frame.t, control_points(&path(&frame.value, pieces)));
    let mut controls: Vec<_> = frames.iter().map(controls).collect();
    controls.retain(|frame| frame.value.iter().all(|point| point.is_finite()));
    painter.stroke(mark, through(&controls, &|points| Shape::Path(cubics(points))), pen);
    Some(Painted::point(on_page(last, 1.0), painter.style.labels.line_gap))
}

/// The furthest that a path's pieces are from the function of 0 to 1 that they were fitted to.
fn straying(path: &BezPath, point_at: impl Fn(f64) -> Point) -> f64 {
    let pieces = path.segments().count() as f64;
    let mut furthest: f64 = 0.0;
    for (index, piece) in path.segments().enumerate() {
        for share in PROBES {
            furthest = furthest.max(piece.eval(share).distance(point_at((index as f64 + share) / pieces)));
        }
    }
    furthest
}

fn control_points(path: &BezPath) -> Vec<Point> {
    let mut points = Vec::with_capacity(3 * path.elements().len());
    for verb in path.iter() {
        match verb {
            PathEl::CurveTo(first, second, end) => points.extend([first, second, end]),
            other => points.extend(other.end_point()),
        }
    }
    points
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
