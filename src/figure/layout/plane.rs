//! Small geometry on the page: boxes, and even or few points along a line.

use kurbo::{Line, Point, Rect, Size};

use crate::scene::longest_runs;

/// Far outside a chosen range, a point only needs to stay far outside.
pub(super) const FAR: f64 = 1e7;

/// The box around some points.
pub(super) fn bounding_box(points: impl IntoIterator<Item = Point>) -> Rect {
    let mut points = points.into_iter();
    let Some(first) = points.next() else { return Rect::ZERO };
    let grown =
        |around: Rect, point: Point| if around.contains(point) { around } else { around.union_pt(point) };
    points.fold(Rect::from_points(first, first), grown)
}

/// Clockwise from the top left.
pub(super) fn corners_of(Rect { x0, y0, x1, y1 }: Rect) -> [Point; 4] {
    [Point::new(x0, y0), Point::new(x1, y0), Point::new(x1, y1), Point::new(x0, y1)]
}

/// Whether any of a line is in an area.
#[inline]
pub(super) fn enters(line: Line, area: Rect) -> bool {
    let Line { p0, p1 } = line;
    let is_beside = (p0.x < area.x0 && p1.x < area.x0) || (p0.x > area.x1 && p1.x > area.x1);
    if is_beside || (p0.y < area.y0 && p1.y < area.y0) || (p0.y > area.y1 && p1.y > area.y1) {
        return false;
    }
    let sides = corners_of(area).map(|corner| side(line, corner));
    sides.iter().any(|&side| side <= 0.0) && sides.iter().any(|&side| side >= 0.0)
}

/// Its sign tells which side of a line a point is on.
pub(super) fn side(line: Line, point: Point) -> f64 {
    (line.p1 - line.p0).cross(point - line.p0)
}

/// The point of `room` that is nearest to this one. A room that is inside out gives its `x0` or its `y0`.
pub(super) fn nearest_in(room: Rect, point: Point) -> Point {
    Point::new(point.x.min(room.x1).max(room.x0), point.y.min(room.y1).max(room.y0))
}

/// The frame of this size within `area` that is as near as it can be to having this centre.
pub(super) fn frame_near(area: Rect, size: Size, centre: Point) -> Rect {
    let room = area.inflate(-size.width / 2.0, -size.height / 2.0);
    Rect::from_center_size(nearest_in(room, centre), size)
}

/// The point, brought in to [`FAR`] if it is further out.
pub(super) fn no_further_than_far(point: Point) -> Point {
    Point::new(point.x.clamp(-FAR, FAR), point.y.clamp(-FAR, FAR))
}

/// From 0 to 1 in this many even steps, with both ends.
pub(super) fn even_shares(steps: u32) -> impl Iterator<Item = f64> {
    (0..=steps).map(move |step| f64::from(step) / f64::from(steps))
}

/// The first and the last of one or more items, and few between them. Each run from one that is kept to the next is
/// `told_by_its_ends`.
pub(super) fn essential<'a, T>(items: &'a [T], told_by_its_ends: &dyn Fn(&[T]) -> bool) -> Vec<&'a T> {
    let end = |run: &'a [T]| (run.len() == 2 || told_by_its_ends(run)).then(|| &run[run.len() - 1]);
    items.first().into_iter().chain(longest_runs(items, end)).collect()
}
