//! Hands each mark to the painter of its shape, and queues its label.

use std::f64::consts::FRAC_PI_4;

use glam::DVec3;
use kurbo::{Point, Rect};

use super::painter::{Painted, Painter};
use super::{envelope, lines, measures, morph, notes, pictures, points, regions, riders, scenery, terrain};
use crate::figure::layout::plane::even_shares;
use crate::figure::layout::plot::Edge;
use crate::figure::layout::spots::spots;
use crate::figure::layout::trace::{ONE_PIXEL, Trace};
use crate::figure::layout::transform::Transform;
use crate::figure::marks::{Label, Mark, Place, Series, Shape, Timed, Wording};
use crate::figure::style::Face;
use crate::ground::Ground;

/// A direction of which less than this share lies in the page is not worth an arrow.
const LEAST_SEEN_SHARE: f64 = 0.3;
/// Arrows by eighths of a turn, clockwise from the right.
const COMPASS: [&str; 8] = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"];

/// Paints in order the marks whose shape `is_shown`. Their labels will stay within `label_bounds`.
/// `takes_label` is given each label with its mark's index and outline, and says whether it belongs in this plot.
pub(super) fn paint_marks(
    painter: &mut Painter<'_, '_>,
    marks: &[Mark],
    is_shown: &dyn Fn(&Shape) -> bool,
    label_bounds: Rect,
    takes_label: &mut dyn FnMut(usize, &Label, &Trace) -> bool,
) {
    let marks: Vec<(usize, &Mark)> =
        marks.iter().enumerate().filter(|(_, mark)| is_shown(&mark.shape)).collect();
    let runs = named_runs(painter, &marks);
    let mut labelled_once: Vec<Point> = Vec::new();
    for (index, mark) in marks {
        let painted = paint(painter, mark);
        if painter.plot.edge != Edge::Window {
            for (label, part) in painted.iter().flat_map(|painted| &painted.parts) {
                queue_label(painter, mark, label, part, label_bounds, &[]);
            }
        }
        let Some((painted, label)) = painted.zip(mark.label.as_ref()) else { continue };
        if !takes_label(index, label, &painted.outline) {
            continue;
        }
        if let Place::AroundOnce = label.place {
            let point = painted.outline.last();
            if labelled_once.iter().any(|other| other.distance(point) <= painter.style.labels.same_point) {
                continue;
            }
            labelled_once.push(point);
        }
        let is_run = runs.iter().any(|run| run.index == index);
        let others =
            runs.iter().filter(|run| is_run && run.index != index).flat_map(|run| run.points.iter().copied());
        queue_label(painter, mark, label, &painted, label_bounds, &others.collect::<Vec<_>>());
    }
}

/// The path of one of several runs, by the index of the mark that names it.
struct NamedRun {
    index: usize,
    points: Vec<Point>,
}

fn named_runs(painter: &mut Painter<'_, '_>, marks: &[(usize, &Mark)]) -> Vec<NamedRun> {
    /// Among more runs, no part of any path is alone.
    const MOST_RUNS: usize = 16;
    const STEPS: u32 = 100;
    let run = |&(index, mark): &(usize, &Mark)| match (&mark.shape, &mark.label) {
        (Shape::Invisible(curve), Some(Label { place: Place::Summit, series: Series::Run(_), .. })) => {
            let trace = painter.trace(curve);
            let points = even_shares(STEPS).map(|share| trace.part_way(share));
            Some(NamedRun { index, points: points.collect() })
        }
        _ => None,
    };
    marks.iter().filter_map(run).take(MOST_RUNS).collect()
}

/// Gives `None` for a mark that is left out, or that has no place for a label.
#[inline(never)]
fn paint(painter: &mut Painter<'_, '_>, mark: &Mark) -> Option<Painted> {
    if let Some(pictured) = &mark.picture
        && painter.plot.edge != Edge::Window
    {
        return pictures::picture(painter, mark, pictured);
    }
    match &mark.shape {
        Shape::Invisible(_) if mark.label.is_none() => None,
        Shape::Invisible(curve) => Some(Painted::line(painter.trace(curve))),
        Shape::Glyph { at, glyph } => points::glyph(painter, mark, painter.point(*at), *glyph),
        Shape::Ghost { at, ends, glyph } => points::ghost(painter, mark, *at, *ends, *glyph),
        Shape::Glyphs { at, glyph } => points::glyphs(painter, mark, at, *glyph),
        Shape::Picks(picks) => points::picks(painter, picks),
        Shape::Start { of, glyph } => points::start(painter, mark, of, *glyph),
        Shape::Marker { along, glyph, name } => points::marker(painter, mark, along, *glyph, *name),
        Shape::Burst { at, from, until } => points::burst(painter, mark, *at, *from..*until),
        Shape::Samples(at) => points::samples(painter, mark, at),
        Shape::Dots(at) => points::dots(painter, mark, at),
        Shape::Shadow { of, only_if_raised } => points::shadow(painter, mark, of, *only_if_raised),
        Shape::Lines { curves, pen } => lines::lines(painter, mark, curves, *pen),
        Shape::Trail { curve, pen } => lines::trail(painter, mark, curve, *pen),
        Shape::Morph { paths, pen, is_on_floor } => morph::line(painter, mark, paths, *pen, *is_on_floor),
        Shape::Cursor(values) => lines::cursor(painter, mark, values),
        Shape::Gap { from, to } => measures::gap(painter, mark, *from, *to),
        Shape::Dimension { from, to, tier, toward } => {
            measures::dimension(painter, mark, *from, *to, *tier, *toward)
        }
        Shape::Vectors(vectors) => measures::vectors(painter, mark, vectors),
        Shape::Angle(angle) => measures::angle(painter, mark, angle),
        Shape::Pointer { along, directions } => measures::pointer(painter, mark, along, directions),
        Shape::Disc { along, radius, changes, is_gradual, fill } => {
            regions::disc(painter, mark, along, *radius, changes, *is_gradual, *fill)
        }
        Shape::Between { first, second, fill } => regions::between(painter, mark, first, second, *fill),
        Shape::Ribbon { curve, half_height, fill } => {
            regions::ribbon(painter, mark, curve, *half_height, *fill)
        }
        Shape::Rectangle { corners, fill } => regions::rectangle(painter, mark, *corners, *fill),
        Shape::Bar { top } => regions::bar(painter, mark, *top),
        Shape::Envelope(region) => envelope::envelope(painter, mark, region),
        Shape::Wavefront(front) => envelope::wavefront(painter, mark, front),
        Shape::Ground(grounds) => {
            let level = |ground: &Timed<Ground>| Some(Timed::new(ground.t, ground.value.as_level()?));
            match grounds.iter().map(level).collect::<Option<Vec<_>>>() {
                Some(heights) => scenery::ground(painter, mark, &heights),
                None => terrain::terrain(painter, mark, grounds),
            }
        }
        Shape::Block(places) => scenery::block(painter, mark, places),
        Shape::Cells { corners, fill } => regions::cells(painter, mark, corners, *fill),
        Shape::Riders(labels) => riders::riders(painter, labels),
        Shape::Notes(annotations) => notes::notes(painter, annotations),
        Shape::Grip(grip) => points::grip(painter, mark, grip),
        Shape::Closeup(_) | Shape::Prop(_) => None,
    }
}

/// Where its mark runs together with `other_paths`, a label would seem to name those as well.
fn queue_label(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    label: &Label,
    painted: &Painted,
    bounds: Rect,
    other_paths: &[Point],
) {
    let Painter { style, plot, .. } = *painter;
    let mut label = label.clone();
    if bounds.width() < style.labels.small_panel && painter.world.is_some() {
        label = label.small();
    }
    if let Place::Compass(direction) = label.place {
        let Some(arrow) = compass(&plot.transform, direction) else { return };
        let name = label.phrasing.fullest().joined();
        label.phrasing = Wording::plain(painter.sheet.context.words.pointing(&name, arrow)).into();
    }
    let spots = |face: Face<'_>| {
        let mut spots = spots(style, face, label.place, &painted.outline, painted.berth, plot.area);
        for spot in &mut spots {
            spot.is_last_resort |=
                other_paths.iter().any(|point| point.distance(spot.point) < style.labels.same_point);
        }
        if let Some(clip) = plot.clip() {
            spots.retain(|spot| clip.inflate(ONE_PIXEL, ONE_PIXEL).contains(spot.point));
        }
        spots
    };
    painter.sheet.queue_label(&label, mark.legend.as_ref().map(|entry| &entry.wording), bounds, &spots);
}

/// The arrow that is nearest to a direction, as it is seen on the page.
fn compass(transform: &Transform, direction: DVec3) -> Option<&'static str> {
    let seen = transform.bearing(direction.try_normalize()?);
    if seen.length() <= LEAST_SEEN_SHARE {
        return None;
    }
    let eighths = (seen.angle() / FRAC_PI_4).round() as i32;
    Some(COMPASS[eighths.rem_euclid(8) as usize])
}
