//! Paints the shapes that are lines.

use kurbo::BezPath;

use super::painter::{Painted, Painter};
use crate::figure::layout::label_space::Content;
use crate::figure::layout::trace::{LINE_TOLERANCE, Trace};
use crate::figure::marks::{Curve, Mark, PathPart, Pen, Source, Timed};
use crate::scene::{Keyframes, MorphFrame, Node, Shape, smooth_path};

/// Labels look for a morph along this many straight steps of each frame.
const MORPH_STEPS: u32 = 12;

/// All the curves as one path. A label goes by the last.
pub(super) fn lines(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    curves: &[Curve],
    pen: Pen,
) -> Option<Painted> {
    let pen = painter.style.pen(pen);
    let mut path = BezPath::new();
    let mut last = None;
    for curve in curves {
        let trace = painter.trace(curve);
        let stands_still = matches!(curve.source(), Source::Played { .. }) && !trace.is_visible();
        if stands_still || !trace.exists() {
            continue;
        }
        painter.note_line(
            mark,
            trace.points(),
            if pen.blocks_labels { Content::Solid } else { Content::Faint },
        );
        path.extend(trace.path());
        last = Some(trace);
    }
    let last = last?;
    painter.stroke(mark, Node::path(path), pen);
    Some(Painted::line(last))
}

pub(super) fn trail(painter: &mut Painter<'_, '_>, mark: &Mark, curve: &Curve, pen: Pen) -> Option<Painted> {
    let trace = painter.trace(curve);
    if !trace.is_visible() {
        return None;
    }
    painter.occupy_line(mark, trace.points());
    painter.stroke(mark, trace.trail(), painter.style.pen(pen));
    Some(Painted::line(trace))
}

pub(super) fn morph(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    frames: &[Timed<PathPart>],
    pieces: usize,
    pen: Pen,
) -> Option<Painted> {
    let transform = painter.plot.transform;
    let on_page =
        |part: &PathPart, share: f64| transform.point(part.motion.path().position(share * part.duration));
    let path = |part: &PathPart| smooth_path(pieces, |share| on_page(part, share));
    let last = &frames.last()?.value;
    let end = on_page(last, 1.0);
    for frame in frames {
        let steps =
            (0..=MORPH_STEPS).map(|step| on_page(&frame.value, f64::from(step) / f64::from(MORPH_STEPS)));
        let outline: Vec<_> = steps.collect();
        painter.sheet.space.note_line(outline, Content::Faint, painter.plot.clip());
    }
    let shape = if frames.len() == 1 {
        Shape::Path(path(last))
    } else {
        Shape::Morph(frames.iter().map(|frame| MorphFrame { t: frame.t, path: path(&frame.value) }).collect())
    };
    painter.stroke(mark, Node::new(shape), painter.style.pen(pen));
    Some(Painted::point(end, painter.style.labels.line_gap))
}

pub(super) fn cursor(painter: &mut Painter<'_, '_>, mark: &Mark, values: &[Timed<f64>]) -> Option<Painted> {
    let area = painter.plot.area;
    let x = Keyframes::through(values.iter().map(|x| (x.t, painter.plot.x_pixel(x.value))), LINE_TOLERANCE);
    let rest = x.at(f64::MAX);
    let line = Node::line([x.clone(), area.y0.into()], [x, area.y1.into()]);
    painter.stroke(mark, line, painter.style.pen(Pen::Hairline));
    Some(Painted::line(Trace::through([(rest, area.y0).into(), (rest, area.y1).into()])))
}
