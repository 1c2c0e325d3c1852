//! Straight legs between timed points: waypoints and recorded tracks.

use glam::DVec3;

use super::{Bend, Chord, Path, State};

/// A chord with more corners than this is judged by bounding boxes, so that its cost stays small.
const MOST_CORNERS: usize = 64;
/// How many boxes of one level make a box of the next.
const FAN_OUT: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Repeat {
    Stop,
    Loop,
    Bounce,
}

/// Waits at its first point before time 0, and at its last unless it is periodic.
pub(crate) struct Polyline {
    /// Increasing, from 0.
    times: Vec<f64>,
    points: Vec<DVec3>,
    periodic: bool,
    /// Level n bounds runs of `FAN_OUT`ⁿ⁺¹ points. The last level is a single box.
    boxes: Vec<Vec<[DVec3; 2]>>,
}

impl Polyline {
    /// Needs at least one point, and a time for each that increases from 0.
    pub fn timed(times: Vec<f64>, points: Vec<DVec3>) -> Self {
        let join = |[low, high]: [DVec3; 2], [a, b]: [DVec3; 2]| [low.min(a), high.max(b)];
        let empty = [DVec3::INFINITY, DVec3::NEG_INFINITY];
        let mut level: Vec<[DVec3; 2]> =
            points.chunks(FAN_OUT).map(|run| run.iter().map(|&point| [point; 2]).fold(empty, join)).collect();
        let mut boxes = Vec::new();
        while level.len() > 1 {
            let next = level.chunks(FAN_OUT).map(|run| run.iter().copied().fold(empty, join)).collect();
            boxes.push(std::mem::replace(&mut level, next));
        }
        boxes.push(level);
        Self { times, points, periodic: false, boxes }
    }

    /// Needs at least one point, and a positive speed.
    pub fn waypoints(mut route: Vec<DVec3>, speed: f64, repeat: Repeat) -> Self {
        match repeat {
            Repeat::Stop => {}
            Repeat::Loop => route.push(route[0]),
            Repeat::Bounce => route.extend(route.clone().into_iter().rev()),
        }
        let (mut times, mut points) = (vec![0.0], vec![route[0]]);
        for point in route {
            let last = times.len() - 1;
            let arrival = times[last] + point.distance(points[last]) / speed;
            if arrival > times[last] {
                times.push(arrival);
                points.push(point);
            }
        }
        Self { periodic: repeat != Repeat::Stop && times.len() > 1, ..Self::timed(times, points) }
    }

    pub fn duration(&self) -> f64 {
        self.times[self.times.len() - 1]
    }

    /// How many corners have been reached by time `t`, counting through every lap.
    fn passed(&self, t: f64) -> u64 {
        let laps = if self.periodic { (t / self.duration()).floor().max(0.0) } else { 0.0 };
        let local = if laps > 0.0 { (t - laps * self.duration()).max(0.0) } else { t };
        let legs = self.times.len() as u64 - 1;
        (laps as u64)
            .saturating_mul(legs)
            .saturating_add(self.times.partition_point(|&time| time <= local) as u64)
    }

    fn corner(&self, index: u64) -> (f64, DVec3) {
        let legs = self.times.len() as u64 - 1;
        let (laps, within) = if self.periodic { (index / legs, index % legs) } else { (0, index.min(legs)) };
        (laps as f64 * self.duration() + self.times[within as usize], self.points[within as usize])
    }

    /// The state at `t` on the leg that follows `passed` corners.
    fn on_leg(&self, passed: u64, t: f64) -> State {
        let ((from, start), (to, end)) = (self.corner(passed.saturating_sub(1)), self.corner(passed));
        let velocity = if to > from { (end - start) / (to - from) } else { DVec3::ZERO };
        State { position: start + velocity * (t - from), velocity, acceleration: DVec3::ZERO }
    }

    /// An upper bound on how far corners `first..last` lie from the chord.
    fn boxed_stray(&self, chord: &Chord, first: usize, last: usize) -> f64 {
        let mut run = 1;
        for level in &self.boxes {
            run *= FAN_OUT;
            if (last - first) / run < MOST_CORNERS {
                let position_error = |index: usize| {
                    let [low, high] = level[index];
                    let ends = [(index * run).max(first), ((index + 1) * run).min(last) - 1];
                    let [a, b] = ends.map(|corner| chord.at(self.times[corner]));
                    (high - a.min(b)).max(a.max(b) - low).length()
                };
                return (first / run..=(last - 1) / run).map(position_error).fold(0.0, f64::max);
            }
        }
        f64::INFINITY
    }
}

impl Path for Polyline {
    fn position(&self, t: f64) -> DVec3 {
        self.on_leg(self.passed(t), t).position
    }

    fn state(&self, t: f64) -> State {
        // A launch that is timed for a corner must not land on the old leg by rounding.
        self.on_leg(self.passed(t + 1e-14 * t.abs()), t)
    }

    fn bend(&self, chord: &Chord) -> Bend {
        let (first, last) = (self.passed(chord.from), self.passed(chord.to));
        if last.saturating_sub(first) > MOST_CORNERS as u64 {
            let [low, high] = self.boxes[self.boxes.len() - 1][0];
            let position_error = if self.periodic {
                low.distance(high)
            } else {
                self.boxed_stray(chord, first as usize, last as usize)
            };
            return Bend { position_error, velocity_error: f64::INFINITY };
        }
        if first >= last {
            return Bend::default();
        }
        let strays =
            (first..last).map(|index| self.corner(index)).map(|(t, point)| point.distance(chord.at(t)));
        let sways =
            (first..=last).map(|leg| self.on_leg(leg, chord.from).velocity.distance(chord.velocity()));
        Bend { position_error: strays.fold(0.0, f64::max), velocity_error: sways.fold(0.0, f64::max) }
    }

    fn cost(&self) -> usize {
        3
    }
}
