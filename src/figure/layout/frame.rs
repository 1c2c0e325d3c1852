//! What a world view must hold, and the direction that it is seen from. Both follow from the marks, and
//! neither depends on the size of a panel.

use glam::DVec3;
use kurbo::{Point, Rect};

use super::camera;
use super::contents::{Contents, Overhang};
use super::context::LayoutContext;
use super::floor::Floor;
use super::plane::bounding_box;
use super::transform::Projection;
use crate::figure::marks::{Curve, Framing, Shape, Viewpoint, WorldPanel, WorldSpace};
use crate::figure::round::round_up;
use crate::figure::warning::Warning;
use crate::geometry::{Block, Interval};
use crate::scenario::{STRETCHES, Stretch};

/// A block widens the frame as far as this share of the action's size outside the action.
const NEARBY: f64 = 0.35;
/// The ground widens it if it is no more than this many times that size below the action.
const UNDERFOOT: f64 = 1.5;
/// A side view that starts within this share of its size above its base is taken down to that, or it would seem to float.
const NEAR_BASE: f64 = 0.12;
/// Far from the origin, numbers cannot tell apart what is closer than this share of the distance.
const RESOLUTION: f64 = 1e-9;
/// A scene that is smaller than that gets this many times as much room around it.
const ROOM_AROUND_A_POINT: f64 = 1e3;
/// A side view that is more than this many times as wide as it is high is a mere line.
const FLAT: f64 = 30.0;
/// A scene that would be stretched by no more than this to fit is better left true.
const NEAR_ONE: std::ops::RangeInclusive<f64> = 0.8..=1.25;
/// What is no further than this share of the scene's size below its base still stands on it.
const SUNK: f64 = 0.01;
/// A point is at an edge of the frame if it is within this share of the width from it.
const BUSY_EDGE: f64 = 0.12;
/// A note is at the top or the bottom if it is within this share of the frame's size from it.
const NOTED_EDGE: f64 = 0.07;

/// One frame serves all of a view's panels, so they share a scale.
pub(super) struct Frame<'a> {
    pub space: &'a WorldSpace,
    pub projection: Projection,
    /// Only the 3D view has one.
    pub floor: Option<Floor>,
    /// The box around what must be seen.
    pub bounds: Block,
    /// What must be seen, as projected.
    pub extent: Rect,
    /// Whether things stand on the bottom of that, which is then the ground or the height 0.
    pub is_standing: bool,
    /// Whether a miss or observations lie at its left edge, and at its right.
    pub is_busy_at: [bool; 2],
    pub overhangs: Vec<Overhang>,
    /// Whether a note points at its top, and whether one measures along its bottom.
    pub has_note_above: bool,
    pub has_note_below: bool,
    pub warning: Option<Warning>,
}

impl<'a> Frame<'a> {
    pub fn fit(context: LayoutContext<'_>, space: &'a WorldSpace, panels: &[&WorldPanel]) -> Self {
        let mut contents = Contents::new(space.viewpoint);
        contents.add_marks(panels, Framing::Action);
        let origin = Block { min: space.origin, max: space.origin };
        let action = origin.including(&contents.points);
        let in_action = contents.points.len();
        contents.add_marks(panels, Framing::Incidental);
        for panel in panels {
            contents.points.extend(nearby_scenery(space, panel, action));
        }
        let bounds = action.including(&contents.points[in_action..]).including(&contents.landmarks);

        let stretch = match space.stretch {
            None => 1.0,
            Some(Stretch::By(factor)) => factor,
            Some(Stretch::ToFit) => {
                flatness(space, bounds).map_or(1.0, |ratio| fitting(context.fitted_aspect * ratio))
            }
        };
        let mut floor = None;
        let projection = match space.viewpoint {
            Viewpoint::Side => {
                Projection::side(space.axes, space.origin, space.forward).stretching(space.axes, stretch)
            }
            Viewpoint::Top if space.is_flipped => Projection::top(space.axes).flipped(),
            Viewpoint::Top => Projection::top(space.axes),
            Viewpoint::ThreeD(angles) => {
                let floor = floor.insert(Floor::new(space.axes, bounds, stretch));
                camera::choose(context.style, space, angles, &contents.points, floor, stretch)
            }
        };
        if let Some(floor) = &floor {
            contents.landmarks.extend(floor.corners());
            let hills =
                panels.iter().flat_map(|panel| panel.grounds()).filter(|ground| ground.as_level().is_none());
            contents.landmarks.extend(hills.flat_map(|hill| floor.edges_of(hill, bounds)));
        }

        let base = panels
            .iter()
            .map(|panel| panel.ground_over(action.along_x()).map_or(0.0, |heights| heights.low))
            .fold(f64::INFINITY, f64::min);
        let lowest = space.axes.heights(bounds).low;
        let size = (bounds.max - bounds.min).max_element();
        let is_above_base = space.is_upright() && lowest >= base - SUNK * size / stretch.max(1.0);
        let mut points = contents.projected(&projection);
        // A disc that rests on the ground, or a shot that ends in it, would otherwise lift the scene off its axis.
        if is_above_base {
            for point in &mut points {
                point.y = point.y.max(base * stretch);
            }
        }
        let extent = extent(space, &projection, &points, base * stretch);
        let is_standing = space.is_upright() && extent.y0 == base * stretch;

        let near_edge = BUSY_EDGE * extent.width();
        let busy: Vec<f64> =
            busy_points(panels).into_iter().map(|point| projection.project(point).x).collect();
        let is_busy_at = [extent.x0, extent.x1].map(|edge| busy.iter().any(|x| (x - edge).abs() < near_edge));

        let near_edge = NOTED_EDGE * extent.size().max_side();
        let reaches = |anchor: &Curve, edge: f64| {
            anchor.outline().iter().any(|&point| (projection.project(point).y - edge).abs() < near_edge)
        };
        let has_note_above = contents.notes.iter().flatten().any(|anchor| reaches(anchor, extent.y1));
        let has_note_below = contents
            .notes
            .iter()
            .any(|ends| ends.len() == 2 && ends.iter().all(|end| reaches(end, extent.y0)));

        let mut warning = None;
        if space.viewpoint.is_side() && space.stretch.is_none() && space.y_range.is_none() {
            warning =
                flatness(space, bounds).filter(|&ratio| ratio > FLAT).map(|ratio| Warning::Flat { ratio });
        }
        Self {
            space,
            projection,
            floor,
            bounds,
            extent,
            is_standing,
            is_busy_at,
            overhangs: contents.overhangs(&projection),
            has_note_above,
            has_note_below,
            warning,
        }
    }
}

/// The points around which labels gather.
fn busy_points(panels: &[&WorldPanel]) -> Vec<DVec3> {
    let mut busy = Vec::new();
    for mark in panels.iter().flat_map(|panel| &panel.marks) {
        match &mark.shape {
            Shape::Gap { from, to } => busy.extend([from, to]),
            Shape::Samples(points) => busy.extend(points.first()),
            _ => {}
        }
    }
    busy
}

/// How many times as wide as it is high a scene is. `None` if it has no height or no width to speak of.
fn flatness(space: &WorldSpace, bounds: Block) -> Option<f64> {
    let size = bounds.max - bounds.min;
    let width = space.x_range.map_or(space.axes.level(size).length(), Interval::length);
    let height = space.y_range.map_or(space.axes.heights(bounds).length(), Interval::length);
    let ratio = width / height;
    if STRETCHES.contains(&ratio) { Some(ratio) } else { None }
}

/// A stretch, rounded down by a little so that the figure can say it briefly.
fn fitting(stretch: f64) -> f64 {
    const LEAST_ROUNDING: f64 = 0.04;
    let digit = round_up(LEAST_ROUNDING * stretch);
    let rounded = (stretch / digit).floor() * digit;
    if NEAR_ONE.contains(&rounded) { 1.0 } else { rounded }
}

/// Points that hold as much of a panel's ground and blocks as is near the action.
fn nearby_scenery(space: &WorldSpace, panel: &WorldPanel, action: Block) -> Vec<DVec3> {
    let axes = space.axes;
    let size = (action.max - action.min).max_element();
    let mut near = Block { min: action.min - NEARBY * size, max: action.max + NEARBY * size };
    let mut points = Vec::new();
    let heights = panel.ground_over(action.along_x());
    if let Some(Interval { high: top, .. }) = heights
        && !space.viewpoint.is_top()
        && top > axes.heights(action).low
    {
        points.push(axes.at_height(space.origin, top.min(axes.heights(near).high)));
    }
    if let Some(Interval { low: ground, .. }) = heights
        && ground >= axes.heights(action).low - UNDERFOOT * size
    {
        points.push(axes.at_height(space.origin, ground));
        let bottom = if axes.is_y_down() { &mut near.max } else { &mut near.min };
        *bottom = axes.at_height(*bottom, ground);
    }
    for mark in &panel.marks {
        if let Shape::Block(places) = &mark.shape {
            points.extend(
                places.iter().filter_map(|place| place.value.within(&near)).flat_map(|part| part.corners()),
            );
        }
    }
    points
}

/// Takes the author's ranges, and for the rest, the points that are inside them. `base` is the projected height of
/// the ground, or of 0 if there is none.
fn extent(space: &WorldSpace, projection: &Projection, points: &[Point], base: f64) -> Rect {
    let across = space.x_range;
    let projected = |range: Interval| [range.low, range.high].map(|end| end * projection.per_unit_up());
    let up = space.y_range.and_then(|range| Interval::holding(projected(range)));
    let holds = |range: Option<Interval>, value: f64| range.is_none_or(|range| range.contains(value));
    let inside = || points.iter().copied().filter(|point| holds(across, point.x) && holds(up, point.y));
    let mut found =
        if inside().nth(1).is_some() { bounding_box(inside()) } else { bounding_box(points.iter().copied()) };

    let least_size = RESOLUTION * found.center().to_vec2().length();
    if found.size().max_side() <= least_size {
        let spare = if least_size > 0.0 { ROOM_AROUND_A_POINT * least_size } else { 1.0 };
        found = found.inflate(spare, spare);
    }
    if space.is_upright() && found.y0 - base < NEAR_BASE * found.size().max_side() {
        found.y0 = found.y0.min(base);
    }
    let across = across.unwrap_or(Interval { low: found.x0, high: found.x1 });
    let up = up.unwrap_or(Interval { low: found.y0, high: found.y1 });
    Rect::new(across.low, up.low, across.high, up.high)
}
