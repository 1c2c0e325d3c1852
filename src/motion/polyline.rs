//! Straight legs between timed points: waypoints and recorded tracks.

use std::ops::Range;

use glam::DVec3;

use super::bend::Bend;
use super::path::{Chord, Path};
use super::ramp::Ramp;
use super::state::State;
use crate::geometry::Block;

/// A chord with more corners than this is judged by about as many bounding boxes, so that its cost
/// does not grow with the length of a track.
const MOST_CORNERS: usize = 64;
/// How many points, or boxes of one level, make a box of the next. With eight, all the boxes together
/// take less than a third of the memory that the points do.
const FAN_OUT: usize = 8;
/// A time that is short of a corner's by this share of itself, some dozens of roundings, is at the corner.
const CORNER_TOLERANCE: f64 = 1e-14;
/// The work of one evaluation, most of which is the binary search for its leg.
const COST: usize = 3;

/// A path that waits at its first point before time 0, and at its last point unless it is periodic.
///
/// Its corners are numbered from 0, and on through every lap if it is periodic. Leg n ends at corner n,
/// so leg 0 is the wait before time 0.
pub(crate) struct Polyline {
    /// The time of each point. They increase from 0.
    times: Vec<f64>,
    points: Vec<DVec3>,
    /// Whether it starts again at its end. If so, its last point is the same as its first.
    is_periodic: bool,
    /// The boxes of level n bound runs of `FAN_OUT`ⁿ⁺¹ points. The last level is a single box.
    box_levels: Vec<Vec<Block>>,
}

/// What a target does at its last waypoint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Repeat {
    /// It stays there.
    Stop,
    /// It goes straight to the first waypoint, and starts again.
    Loop,
    /// It goes back the way it came, and starts again.
    Bounce,
}

impl Polyline {
    /// Needs at least one point, and a time for each that increases from 0.
    pub fn timed(times: Vec<f64>, points: Vec<DVec3>) -> Self {
        let mut box_levels = Vec::new();
        let mut level: Vec<Block> = points.chunks(FAN_OUT).map(box_of_points).collect();
        while level.len() > 1 {
            let coarser = level.chunks(FAN_OUT).map(box_of_boxes).collect();
            box_levels.push(level);
            level = coarser;
        }
        box_levels.push(level);
        Self { times, points, is_periodic: false, box_levels }
    }

    /// Follows `route` at a steady speed. Needs at least one point, and a positive speed.
    pub fn waypoints(mut route: Vec<DVec3>, speed: f64, repeat: Repeat) -> Self {
        match repeat {
            Repeat::Stop => {}
            Repeat::Loop => route.push(route[0]),
            Repeat::Bounce => route.extend(route.clone().into_iter().rev()),
        }
        let mut times = vec![0.0];
        let mut points = vec![route[0]];
        for point in route {
            let last = times.len() - 1;
            let arrival = times[last] + point.distance(points[last]) / speed;
            // A point that takes no time to reach is left out, so that the times increase.
            if arrival > times[last] {
                times.push(arrival);
                points.push(point);
            }
        }
        let is_periodic = repeat != Repeat::Stop && times.len() > 1;
        Self { is_periodic, ..Self::timed(times, points) }
    }

    /// The time of the last point, which is one lap if the path is periodic.
    pub fn duration(&self) -> f64 {
        self.times[self.times.len() - 1]
    }

    pub fn times(&self) -> &[f64] {
        &self.times
    }

    pub fn points(&self) -> &[DVec3] {
        &self.points
    }

    /// The index of the last point that a path which is not periodic has reached by time `t`.
    pub fn point_before(&self, t: f64) -> Option<usize> {
        (self.leg_from(t) as usize).checked_sub(1)
    }

    /// The leg that goes on from time `t`. A launch that is timed for a corner must not fall on the leg
    /// before it by rounding.
    fn leg_from(&self, t: f64) -> u64 {
        self.leg_at(t + CORNER_TOLERANCE * t.abs())
    }

    fn legs_in_a_lap(&self) -> u64 {
        self.times.len() as u64 - 1
    }

    /// The number of the leg at time `t`, which is also how many corners have been reached.
    fn leg_at(&self, t: f64) -> u64 {
        let laps = if self.is_periodic { (t / self.duration()).floor().max(0.0) } else { 0.0 };
        let time_in_lap = if laps > 0.0 { (t - laps * self.duration()).max(0.0) } else { t };
        let reached_in_lap = self.times.partition_point(|&time| time <= time_in_lap) as u64;
        (laps as u64).saturating_mul(self.legs_in_a_lap()).saturating_add(reached_in_lap)
    }

    /// The corner with this number. Past the end of a path that is not periodic, it is the last.
    fn corner(&self, number: u64) -> Corner {
        let legs = self.legs_in_a_lap();
        let laps = if self.is_periodic { number / legs } else { 0 };
        let index = if self.is_periodic { number % legs } else { number.min(legs) } as usize;
        Corner { time: laps as f64 * self.duration() + self.times[index], point: self.points[index] }
    }

    /// The state at `t` of the steady motion along `leg`.
    fn state_on_leg(&self, leg: u64, t: f64) -> State {
        let start = self.corner(leg.saturating_sub(1));
        let end = self.corner(leg);
        let velocity = if end.time > start.time {
            (end.point - start.point) / (end.time - start.time)
        } else {
            DVec3::ZERO
        };
        State { position: start.point + velocity * (t - start.time), velocity, acceleration: DVec3::ZERO }
    }

    /// The exact bend, from each of the `corners` within the chord and the legs on both sides of them.
    fn bend_by_corners(&self, chord: &Chord, corners: Range<u64>) -> Bend {
        let mut bend = Bend::default();
        for number in corners.clone() {
            let corner = self.corner(number);
            bend.position_error = bend.position_error.max(corner.point.distance(chord.at(corner.time)));
        }
        let chord_velocity = chord.velocity();
        for leg in corners.start..=corners.end {
            let velocity = self.state_on_leg(leg, chord.from).velocity;
            bend.velocity_error = bend.velocity_error.max(velocity.distance(chord_velocity));
        }
        bend
    }

    /// A bound on how far the `corners` of a path that is not periodic lie from the chord.
    ///
    /// Each run of corners lies in its box. During that run the chord is straight, so it lies in the
    /// box of its points at the run's first and last times. The two boxes bound the distance.
    fn position_error_by_boxes(&self, chord: &Chord, corners: Range<usize>) -> f64 {
        let mut run_length = 1;
        for level in &self.box_levels {
            run_length *= FAN_OUT;
            // The finest level with few enough boxes gives the tightest bound that is cheap.
            if corners.len() / run_length >= MOST_CORNERS {
                continue;
            }
            let first_run = corners.start / run_length;
            let last_run = (corners.end - 1) / run_length;
            let mut greatest: f64 = 0.0;
            for (run, path_box) in (first_run..).zip(&level[first_run..=last_run]) {
                let first = (run * run_length).max(corners.start);
                let last = ((run + 1) * run_length).min(corners.end) - 1;
                let chord_box = box_of_points(&[chord.at(self.times[first]), chord.at(self.times[last])]);
                greatest = greatest.max(greatest_distance(*path_box, chord_box));
            }
            return greatest;
        }
        f64::INFINITY
    }

    /// The box around every point.
    fn bounding_box(&self) -> Block {
        self.box_levels[self.box_levels.len() - 1][0]
    }
}

impl Path for Polyline {
    fn position(&self, t: f64) -> DVec3 {
        self.state_on_leg(self.leg_at(t), t).position
    }

    fn state(&self, t: f64) -> State {
        self.state_on_leg(self.leg_from(t), t)
    }

    /// Between two corners, the path less the chord is linear in time, so its length is convex and is
    /// greatest at one of them. At the chord's own ends it is zero. So only the corners within the
    /// chord matter for the position. The velocity is constant on each leg.
    fn bend(&self, chord: &Chord) -> Bend {
        let corners = self.leg_at(chord.from)..self.leg_at(chord.to);
        if corners.is_empty() {
            return Bend::default();
        }
        if corners.end - corners.start <= MOST_CORNERS as u64 {
            return self.bend_by_corners(chord, corners);
        }
        let position_error = if self.is_periodic {
            // The chord may span any number of laps, but both it and the path stay in the whole box.
            let Block { min, max } = self.bounding_box();
            min.distance(max)
        } else {
            self.position_error_by_boxes(chord, corners.start as usize..corners.end as usize)
        };
        Bend { position_error, velocity_error: f64::INFINITY }
    }

    /// The whole path lies between its points, so the least of them is a floor at any time. A path with too
    /// many to try is judged by the corners of their box.
    fn floor(&self, _: &Chord, direction: DVec3) -> Ramp {
        if self.points.len() > MOST_CORNERS {
            let Block { min, max } = self.bounding_box();
            return Ramp::level((direction * min).min(direction * max).element_sum());
        }
        Ramp::level(self.points.iter().map(|&point| direction.dot(point)).fold(f64::INFINITY, f64::min))
    }

    fn cost(&self) -> usize {
        COST
    }
}

/// Where two legs meet, and when.
struct Corner {
    time: f64,
    point: DVec3,
}

/// The box around no points, from which any other can grow.
const EMPTY_BOX: Block = Block { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

fn box_of_points(points: &[DVec3]) -> Block {
    EMPTY_BOX.including(points)
}

fn box_of_boxes(boxes: &[Block]) -> Block {
    boxes.iter().fold(EMPTY_BOX, |all, one| all.including(&[one.min, one.max]))
}

/// How far a point of one box can be from a point of the other.
fn greatest_distance(one: Block, other: Block) -> f64 {
    (one.max - other.min).max(other.max - one.min).length()
}
