//! Paints the shapes that are shaded areas. Labels may lie over shading.

use glam::DVec3;
use kurbo::{Affine, BezPath, Point, Rect, Shape as _, Vec2};

use super::painter::{Painted, Painter};
use crate::figure::layout::plane::bounding_box;
use crate::figure::layout::trace::{self, LINE_TOLERANCE, ONE_PIXEL, Trace};
use crate::figure::marks::{Curve, Fill, Mark, Timed};
use crate::scene::{Keyframes, Node, Shape};

pub(super) fn disc(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    along: &Curve,
    radius: f64,
    changes: &[Timed<f64>],
    is_gradual: bool,
    fill: Fill,
) -> Option<Painted> {
    let radii = painter.plot.transform.unit_radii();
    let label_gap = radius * radii.x;
    let centre = painter.trace(along);
    if label_gap <= painter.style.marks.least_disc_radius || !centre.exists() {
        return None;
    }
    let scaled = |scale: f64| {
        let radii = changes.iter().map(|change| (change.t, change.value * scale));
        if is_gradual {
            Keyframes::fit(&radii.collect::<Vec<_>>(), LINE_TOLERANCE)
        } else {
            Keyframes::steps(radius * scale, radii)
        }
    };
    let mut node = sphere(radii, scaled).moving(centre.keyframes());
    // The frame does not hold what is under the ground, or all of a disc that is stretched.
    let reach = bounding_box(centre.points()).inflate(label_gap, radius * radii.y);
    if !painter.area_and_band().contains_rect(reach) {
        node.clip = Some(painter.area_and_band());
    }
    painter.fill(mark, node, painter.style.fill_opacity(fill));
    Some(Painted::around(centre, label_gap))
}

/// A sphere's outline. `radii` are the pixels for each unit of its radius, and `scaled` gives that radius at a scale.
pub(super) fn sphere(radii: Vec2, scaled: impl Fn(f64) -> Keyframes) -> Node {
    if radii.x == radii.y {
        Node::circle(scaled(radii.x))
    } else {
        Node::new(Shape::Ellipse(Box::new([scaled(radii.x), scaled(radii.y)])))
    }
}

pub(super) fn between(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    first: &Curve,
    second: &Curve,
    fill: Fill,
) -> Option<Painted> {
    let first = painter.trace(first);
    let second = painter.trace(second);
    painter.fill(
        mark,
        Node::path(trace::between(first.path(), second.path())),
        painter.style.fill_opacity(fill),
    );
    Some(Painted::line(first))
}

pub(super) fn ribbon(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    curve: &Curve,
    half_height: f64,
    fill: Fill,
) -> Option<Painted> {
    let middle = painter.trace(curve);
    let pixels = half_height * painter.plot.transform.pixels_per_unit();
    let shifted = |by: f64| Affine::translate((0.0, by)) * middle.path();
    let area = trace::between(&shifted(-pixels), &shifted(pixels));
    painter.fill(mark, Node::path(area), painter.style.fill_opacity(fill));
    Some(Painted::line(middle))
}

pub(super) fn rectangle(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    corners: [DVec3; 2],
    fill: Fill,
) -> Option<Painted> {
    let corners = corners.map(|corner| painter.point(corner));
    let area = Rect::from_points(corners[0], corners[1]);
    // A label may lie on the shading or beside it, but not half on it.
    for x in [area.x0, area.x1] {
        painter.occupy_line(mark, [Point::new(x, area.y0), Point::new(x, area.y1)]);
    }
    let shape = Shape::Rect(area, 0.0);
    painter.fill(mark, Node::new(shape), painter.style.fill_opacity(fill));
    Some(Painted::line(Trace::through(corners)))
}

/// They are one path on whole pixels, so that no seam shows between them.
pub(super) fn cells(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    corners: &[[DVec3; 2]],
    fill: Fill,
) -> Option<Painted> {
    let mut outlines = BezPath::new();
    for &[from, to] in corners {
        let cell = Rect::from_points(painter.point(from), painter.point(to)).round();
        painter.sheet.space.shade(cell);
        outlines.extend(cell.path_elements(ONE_PIXEL));
    }
    painter.fill(mark, Node::path(outlines), painter.style.fill_opacity(fill));
    None
}

/// Bars stand one unit of x apart. Being solid, they keep labels off.
pub(super) fn bar(painter: &mut Painter<'_, '_>, mark: &Mark, top: DVec3) -> Option<Painted> {
    let sizes = &painter.style.marks;
    let half_width = (sizes.bar_share * painter.plot.transform.scale.x).min(sizes.greatest_bar_half_width);
    let foot = painter.point(top.with_y(0.0));
    let top = Point::new(foot.x, painter.point(top).y.min(foot.y - sizes.least_bar_height));
    let bar = Rect::new(foot.x - half_width, top.y, foot.x + half_width, foot.y);
    painter.sheet.space.occupy(bar);
    painter.fill(mark, Node::new(Shape::Rect(bar, 0.0)), 1.0);
    Some(Painted::point(top, painter.style.labels.line_gap))
}
