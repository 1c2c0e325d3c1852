//! Paints a ground that is not level: as a section from the side, as bands from above, and as a surface in 3D.

use glam::DVec3;
use kurbo::{BezPath, Line, ParamCurveNearest, PathEl, Point};

use super::morph;
use super::painter::{Painted, Painter, WorldSetting};
use crate::figure::layout::cells::Content;
use crate::figure::layout::floor::Floor;
use crate::figure::layout::plane::{FAR, essential, even_shares};
use crate::figure::layout::trace::LINE_TOLERANCE;
use crate::figure::marks::{Depth, Mark, Pen, Timed};
use crate::geometry::Interval;
use crate::ground::{Corner, Ground};
use crate::scene::{Ink, Node, Shape};

/// From above, the ground is a shade darker at each of this many even steps of its height.
const BANDS: u32 = 5;
/// In 3D, this many even steps across it have a line.
const SECTIONS: u32 = 6;

pub(super) fn terrain(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    grounds: &[Timed<Ground>],
) -> Option<Painted> {
    let world = painter.world?;
    match world.frame.floor {
        Some(floor) => surface(painter, mark, world, floor, grounds),
        None if world.frame.space.viewpoint.is_side() => section(painter, mark, world, grounds),
        None => bands(painter, mark, world, grounds),
    }
    None
}

/// The cut by the side view's plane.
fn section(painter: &mut Painter<'_, '_>, mark: &Mark, world: WorldSetting<'_>, grounds: &[Timed<Ground>]) {
    let sizes = &painter.style.marks.scenery;
    let whole = painter.area_and_band();
    let right = world.frame.projection.right;
    let origin = painter.point(world.origin);
    let pixels_per_unit = painter.plot.transform.direction(right).x;
    let x_at = |pixel: f64| world.origin.x + right.x * (pixel - origin.x) / pixels_per_unit;
    let [left, end] = [whole.x0, whole.x1].map(x_at);
    let y = |height: f64| painter.plot.y_pixel(world.frame.space.axes.coordinate(height)).clamp(-FAR, FAR);
    let outlines = outlines(grounds, &|ground| {
        // A plane that is square to x has one height.
        if left == end {
            return [whole.x0, whole.x1].map(|x| Point::new(x, y(ground.height_at(left)))).into();
        }
        let on_page = |corner: Corner| {
            Point::new(whole.x0 + whole.width() * (corner.x - left) / (end - left), y(corner.height))
        };
        ground.over(Interval { low: left.min(end), high: left.max(end) }).map(on_page).collect()
    });
    let earth = morph::through(&outlines, &|outline| {
        let below =
            [outline[outline.len() - 1], outline[0]].map(|end| Point::new(end.x, end.y.max(whole.y1)));
        Node::polygon(outline.iter().copied().chain(below)).shape
    });
    let ink = painter.ink(mark);
    let opacity = |full: f64| mark.timing.opacity(full);
    let nodes = [
        earth.clone().fill(Ink::Background).opacity(opacity(1.0)),
        earth.fill(ink).opacity(opacity(sizes.earth_opacity)),
        sizes.surface.draw(morph::through(&outlines, &polyline), ink).opacity(opacity(1.0)),
    ];
    for node in nodes {
        painter.sheet.add(Depth::Terrain, Node { clip: Some(whole), ..node });
    }
    let last = outlines.last().into_iter().flat_map(|outline| outline.value.iter().copied());
    painter.sheet.space.note_line(last, Content::Solid, Some(whole));
}

/// The ground over the floor, seen through like a block.
fn surface(
    painter: &mut Painter<'_, '_>,
    mark: &Mark,
    world: WorldSetting<'_>,
    floor: Floor,
    grounds: &[Timed<Ground>],
) {
    let sizes = &painter.style.marks.scenery;
    let axes = world.frame.space.axes;
    let block = floor.block();

    let [mut near, mut far] = [block.max, block.min].map(|corner| axes.across() * corner.dot(axes.across()));
    if world.frame.projection.toward_viewer().dot(axes.across()) < 0.0 {
        std::mem::swap(&mut near, &mut far);
    }
    let transform = painter.plot.transform;
    let on_page = |x: f64, height: f64| transform.point(axes.at_height(near + DVec3::X * x, height));
    let outlines = outlines(grounds, &|ground| {
        let corners = floor.outline_of(ground, world.frame.bounds);
        corners.into_iter().map(|corner| on_page(corner.x, corner.height)).collect()
    });
    let depth = transform.direction(far - near);
    let feet = [block.max.x, block.min.x].map(|x| on_page(x, floor.height()));
    let top = morph::through(&outlines, &|outline| {
        let mut path = BezPath::new();
        for piece in outline.windows(2) {
            // Faces that wind the same way do not cancel where one hides another.
            let [from, to] = if (piece[1] - piece[0]).cross(depth) < 0.0 {
                [piece[0], piece[1]]
            } else {
                [piece[1], piece[0]]
            };
            path.extend(line_through([from, to, to + depth, from + depth]));
            path.close_path();
        }
        Shape::Path(path)
    });
    let front =
        morph::through(&outlines, &|outline| Node::polygon(outline.iter().copied().chain(feet)).shape);
    let sections = morph::through(&outlines, &|outline| {
        let section = |share: f64| line_through(outline.iter().map(|&point| point + depth * share));
        Shape::Path(even_shares(SECTIONS).flat_map(section).collect())
    });
    painter.fill(mark, top, sizes.earth_opacity);
    painter.fill(mark, front, sizes.other_face_opacity);
    painter.stroke(mark, sections, painter.style.pen(Pen::Hairline).translucent(sizes.section_opacity));
}

/// Each band shades the stretches of x that are above its height.
fn bands(painter: &mut Painter<'_, '_>, mark: &Mark, world: WorldSetting<'_>, grounds: &[Timed<Ground>]) {
    let area = painter.plot.area;
    let origin = painter.point(world.origin);
    let pixels_per_unit = painter.plot.transform.direction(DVec3::X).x;
    let pixel = |x: f64| origin.x + (x - world.origin.x) * pixels_per_unit;
    let seen = Interval::holding(
        [area.x0, area.x1].map(|pixel| world.origin.x + (pixel - origin.x) / pixels_per_unit),
    );
    let corners = |ground: &Ground| seen.into_iter().flat_map(|seen| ground.over(seen)).collect::<Vec<_>>();
    let heights = grounds.iter().flat_map(|ground| corners(&ground.value)).map(|corner| corner.height);
    let Some(heights) = Interval::holding(heights).filter(|heights| heights.length() > 0.0) else { return };
    for band in 0..BANDS {
        let level = heights.low + heights.length() * (f64::from(band) + 0.5) / f64::from(BANDS);
        // As an outline, it runs along the top of the plot where the ground is above the level, and else the bottom.
        let outlines = outlines(grounds, &|ground| {
            let edge = |corner: Corner| if corner.height > level { area.y0 } else { area.y1 };
            let mut outline = vec![Point::new(area.x0, area.y1)];
            for piece in corners(ground).windows(2) {
                let [from, to] = [piece[0], piece[1]];
                let share = if edge(from) == edge(to) {
                    0.0
                } else {
                    (level - from.height) / (to.height - from.height)
                };
                let x = pixel(from.x + (to.x - from.x) * share);
                outline.extend(
                    [(pixel(from.x), edge(from)), (x, edge(from)), (x, edge(to)), (pixel(to.x), edge(to))]
                        .map(Point::from),
                );
            }
            outline.push(Point::new(area.x1, area.y1));
            outline
        });
        let shade = morph::through(&outlines, &|outline| Node::polygon(outline.iter().copied()).shape);
        painter.fill(mark, shade, painter.style.marks.scenery.band_opacity);
    }
}

/// What `draw` makes of each ground, with as many points in each. One that never changes has only those that show.
fn outlines(grounds: &[Timed<Ground>], draw: &dyn Fn(&Ground) -> Vec<Point>) -> Vec<Timed<Vec<Point>>> {
    if let [first, rest @ ..] = grounds
        && rest.iter().all(|other| other.value == first.value)
    {
        return vec![Timed::new(first.t, simplified(&draw(&first.value)))];
    }
    let mut outlines: Vec<_> =
        grounds.iter().map(|ground| Timed::new(ground.t, draw(&ground.value))).collect();
    let most = outlines.iter().map(|outline| outline.value.len()).max().unwrap_or(0);
    for Timed { value: outline, .. } in &mut outlines {
        outline.resize(most, outline[outline.len() - 1]);
    }
    outlines
}

/// Leaves out the points that are on the line between two others. There are at least two.
fn simplified(points: &[Point]) -> Vec<Point> {
    let is_straight = |run: &[Point]| {
        let line = Line::new(run[0], run[run.len() - 1]);
        run.iter().all(|&point| line.nearest(point, 0.0).distance_sq <= LINE_TOLERANCE.powi(2))
    };
    essential(points, &is_straight).into_iter().copied().collect()
}

fn polyline(points: &[Point]) -> Shape {
    Shape::Path(line_through(points.iter().copied()))
}

fn line_through(points: impl IntoIterator<Item = Point>) -> BezPath {
    let verb = |(index, point)| if index == 0 { PathEl::MoveTo(point) } else { PathEl::LineTo(point) };
    points.into_iter().enumerate().map(verb).collect()
}
