//! Paints the shapes that are lines.

use kurbo::{BezPath, Rect};

use super::painter::{Painted, Painter};
use crate::figure::layout::cells::Content;
use crate::figure::layout::trace::{LINE_TOLERANCE, Trace};
use crate::figure::marks::{Curve, Mark, Pen, Source, Timed};
use crate::scene::{Keyframes, Node};

/// All the curves as one path. A label goes by the last.
pub(super) fn lines(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    curves: &[Curve],
    pen: Pen,
) -> Option<Painted> {
    let is_bold = matches!(pen, Pen::Bold);
    let mut pen = painter.style.pen(pen);
    // A run's dashes are for the line that stands for its shot, and not for its guides.
    if is_bold {
        pen = pen.of(mark.series);
    }
    let mut path = BezPath::new();
    let mut last = None;
    for curve in curves {
        let trace = painter.trace(curve);
        let stands_still = matches!(curve.source(), Source::Played { .. }) && !trace.is_visible();
        if stands_still || !trace.exists() {
            continue;
        }
        painter.note_trace(mark, &trace, if pen.blocks_labels { Content::Solid } else { Content::Faint });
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
    painter.note_trace(mark, &trace, Content::Solid);
    painter.stroke(mark, trace.trail(), painter.style.pen(pen).of(mark.series));
    Some(Painted::line(trace))
}

pub(super) fn cursor(painter: &mut Painter<'_, '_>, mark: &Mark, values: &[Timed<f64>]) -> Option<Painted> {
    let area = painter.plot.area;
    let pixels: Vec<_> = values.iter().map(|x| (x.t, painter.plot.x_pixel(x.value))).collect();
    let x = Keyframes::fit(&pixels, LINE_TOLERANCE);
    let rest = x.at(f64::MAX);
    // It passes behind every label.
    painter.sheet.space.shade(area);
    painter.sheet.space.cursors.push(Rect { x0: rest, x1: rest, ..area });
    let line = Node::line([x.clone(), area.y0.into()], [x, area.y1.into()]);
    painter.stroke(mark, line, painter.style.pen(Pen::Hairline));
    Some(Painted::line(Trace::through([(rest, area.y0).into(), (rest, area.y1).into()])))
}
