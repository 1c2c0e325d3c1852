//! A handle on the page: where it is, and the numbers that it has when it is dragged somewhere else.

use glam::DVec3;
use kurbo::{Point, Vec2};

use super::layout::Pane;
use super::marks::Grip;
use crate::motion::Axes;
use crate::scenario::WrittenVector;
use crate::spec::{DragName, Edit};
use crate::text::{power_below, tidied};

/// In pixels. A velocity's arrow starts this far from the target, so that its tip is clear of the target's own handle,
/// and a tip that is dragged nearer stops the target.
const ARROW_GAP: f64 = 36.0;
/// The arrow is as long as the target goes in this share of a launch's time.
const ARROW_SHARE: f64 = 0.2;
/// But it takes no more than this share of the room between the target and the edge of the plot.
const ARROW_ROOM: f64 = 0.6;
/// In pixels. It may always be this long, or a target at the edge would change its speed by leaps.
const LEAST_ARROW_ROOM: f64 = 24.0;
/// In pixels: how far outside its plot a handle can still be taken.
const OVERHANG: f64 = 8.0;

/// How far a handle has been moved on the page.
#[derive(Clone, Copy)]
pub(crate) struct Drag {
    pub pixels: Vec2,
    /// Keys change a velocity at once, where a pointer must first cross the gap around the target.
    pub is_by_key: bool,
}

/// A grip as it was when the plot was fitted, which gives a drag its start and its scale.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub pane: &'a Pane,
    pub grip: &'a Grip,
    /// Its place among the pane's grips.
    pub index: usize,
}

impl Placed<'_> {
    pub fn is_in_view(&self) -> bool {
        self.pane.area().inflate(OVERHANG, OVERHANG).contains(self.base(self.grip))
    }

    /// Where the thing that is dragged is, given its grip as it is `now`.
    pub fn base(&self, now: &Grip) -> Point {
        let point = self.pane.transform().point(now.at);
        // A wall may be taller than the frame.
        if now.handle.kind == DragName::Obstacles {
            Point::new(point.x, point.y.max(self.pane.area().y0))
        } else {
            point
        }
    }

    /// Where the handle is.
    pub fn point(&self, now: &Grip) -> Point {
        self.base(now) + self.arrow(now).unwrap_or_default()
    }

    pub fn is_at_rest(&self, now: &Grip) -> bool {
        now.handle.kind == DragName::Velocity && self.shaft(now) == Vec2::ZERO
    }

    /// From the target to the tip of its velocity's arrow, if that is what this is.
    fn arrow(&self, now: &Grip) -> Option<Vec2> {
        if now.handle.kind != DragName::Velocity {
            return None;
        }
        // A target that has been stopped keeps its handle on the side where it was.
        let toward_middle = Vec2::new((self.pane.area().center().x - self.base(self.grip).x).signum(), 0.0);
        let way = [self.shaft(now), self.shaft(self.grip)].into_iter().find(|shaft| shaft.length() > 0.0);
        Some(self.shaft(now) + ARROW_GAP * way.map_or(toward_middle, Vec2::normalize))
    }

    /// The part of that arrow which is to scale.
    fn shaft(&self, now: &Grip) -> Vec2 {
        self.pane.transform().direction(now.handle.vectors[0].value) * self.arrow_seconds()
    }

    /// The time for which the arrow shows the target's way.
    fn arrow_seconds(&self) -> f64 {
        let pixels = self.pane.transform().direction(self.grip.handle.vectors[0].value);
        let seconds = ARROW_SHARE * self.grip.span;
        if pixels.length() == 0.0 {
            return seconds;
        }
        let room = self.pane.room(self.base(self.grip), pixels.normalize()) - ARROW_GAP;
        seconds.min((ARROW_ROOM * room).max(LEAST_ARROW_ROOM) / pixels.length())
    }

    /// Every number that it can change, as it is after a drag.
    pub fn dragged(&self, drag: Drag) -> Vec<Edit> {
        let handle = &self.grip.handle;
        let values = match handle.kind {
            DragName::Velocity => return self.with_velocity(self.velocity(drag)),
            DragName::Obstacles => self.corners(drag.pixels),
            _ => {
                let shift = self.above_ground(self.shift(drag.pixels));
                handle.vectors.iter().map(|vector| vector.value + shift).collect()
            }
        };
        handle.vectors.iter().zip(values).flat_map(|(vector, value)| self.changes(vector, value)).collect()
    }

    /// A figure that starts after t = 0 has the target's position changed too, so that the arrow turns about its foot.
    fn with_velocity(&self, velocity: DVec3) -> Vec<Edit> {
        let Grip { handle, start, .. } = self.grip;
        let mut changes = self.changes(&handle.vectors[0], velocity);
        if let Some(origin) = &handle.origin
            && *start != 0.0
        {
            let drift = (velocity - handle.vectors[0].value) * *start;
            changes.extend(self.changes(origin, origin.value - rounded(drift, self.quantum())));
        }
        changes
    }

    /// One for each component that is free.
    fn changes(&self, vector: &WrittenVector, value: DVec3) -> Vec<Edit> {
        let free = self.free() * vector.free;
        let change = |axis: usize| {
            let size = value[axis].abs().max(vector.value[axis].abs()).max(self.quantum());
            Edit::of_known_key(&format!("{}.{}", vector.key, Axes::NAMES[axis]), tidied(value[axis], size))
        };
        (0..Axes::NAMES.len()).filter(|&axis| free[axis] > 0.0).map(change).collect()
    }

    /// From the side a handle moves in the page, and otherwise over the ground.
    fn in_world(&self, pixels: Vec2) -> DVec3 {
        self.pane.transform().vector_in(self.plane(), pixels).unwrap_or_default()
    }

    fn plane(&self) -> [DVec3; 2] {
        let Pane { viewpoint, axes, .. } = *self.pane;
        let transform = self.pane.transform();
        let level = [DVec3::X, axes.across()];
        let is_floor_seen = !viewpoint.is_side() && transform.vector_in(level, Vec2::ZERO).is_some();
        if is_floor_seen { level } else { [transform.projection.right, axes.up()] }
    }

    /// 1 on each axis along which a drag in this pane moves it, and 0 on any other.
    fn free(&self) -> DVec3 {
        let [first, second] = self.plane();
        DVec3::select((first.abs() + second.abs()).cmpgt(DVec3::ZERO), self.grip.handle.free(), DVec3::ZERO)
    }

    /// The power of ten that is next below a pixel, so that a file gets no digits that a drag did not mean.
    fn quantum(&self) -> f64 {
        power_below(self.pane.transform().finest_scale().recip())
    }

    fn shift(&self, pixels: Vec2) -> DVec3 {
        rounded(self.in_world(pixels) * self.free(), self.quantum())
    }

    /// What started above the ground slides along it.
    fn above_ground(&self, shift: DVec3) -> DVec3 {
        let Grip { at, ground: Some(ground), .. } = self.grip else { return shift };
        let axes = self.pane.axes;
        let clearance = |point: DVec3| axes.height(point) - ground.height_at(point.x);
        let is_free = self.free()[axes.up_index()] > 0.0;
        if !is_free || clearance(*at) < 0.0 || clearance(*at + shift) >= 0.0 {
            return shift;
        }
        // A slope's height is rounded up, since a weapon that is under it by any amount is refused.
        let level = ground.height_at(at.x + shift.x);
        let height = if ground.as_level().is_some() {
            level
        } else {
            (level / self.quantum()).ceil() * self.quantum()
        };
        axes.at_height(shift, height - axes.height(*at))
    }

    fn velocity(&self, Drag { pixels, is_by_key }: Drag) -> DVec3 {
        let before = self.grip.handle.vectors[0].value;
        if pixels == Vec2::ZERO {
            return before;
        }
        let arrow = self.arrow(self.grip).unwrap_or_default() + pixels;
        let shaft = if is_by_key {
            self.shaft(self.grip) + pixels
        } else {
            arrow * (1.0 - ARROW_GAP / arrow.length()).max(0.0)
        };
        // What the page does not show of the velocity stays as it is.
        let unseen = before - self.in_world(self.pane.transform().direction(before));
        let quantum = power_below((self.pane.transform().finest_scale() * self.arrow_seconds()).recip());
        rounded(unseen + self.in_world(shaft) / self.arrow_seconds(), quantum)
    }

    /// A box that stands on the ground keeps its foot there, and grows or shrinks.
    fn corners(&self, pixels: Vec2) -> Vec<DVec3> {
        let axes = self.pane.axes;
        let corners = || self.grip.handle.vectors.iter().map(|corner| corner.value);
        let foot = corners().map(|corner| axes.height(corner)).fold(f64::INFINITY, f64::min);
        let stands =
            self.grip.ground.as_ref().map_or(foot == 0.0, |ground| foot <= ground.height_at(self.grip.at.x));
        let shift = self.shift(pixels);
        let moved = |corner: DVec3| match corner + shift {
            moved if !stands || axes.height(shift) == 0.0 => moved,
            moved if axes.height(corner) == foot && axes.height(self.grip.at) > foot => {
                axes.at_height(moved, foot)
            }
            moved => axes.at_height(moved, axes.height(moved).max(foot + self.quantum())),
        };
        corners().map(moved).collect()
    }
}

fn rounded(vector: DVec3, quantum: f64) -> DVec3 {
    (vector / quantum).round() * quantum
}
