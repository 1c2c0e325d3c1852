//! When an animation shows each value of a sweep.

use std::sync::Arc;

use super::course::Frame;
use crate::figure::marks::{Reel, Timed};

/// The figure's seconds for which the value rests at the start, and at each end.
const REST: f64 = 0.6;

/// The value runs steadily from the poster's to the last, back to the first, and on to the poster's again. So a loop
/// has no seam, and its last frame is worth looking at.
pub(crate) struct Schedule {
    /// The seconds from one end of the sweep to the other.
    pass: f64,
    legs: Vec<Leg>,
    /// The time when the loop is over, with its pause.
    pub end: f64,
}

/// A run between two shares of the sweep.
struct Leg {
    start: f64,
    from: f64,
    to: f64,
}

impl Schedule {
    pub(super) fn new(poster: f64, pass: f64, pause: f64) -> Self {
        // It opens at rest, so that a viewer that stays at time 0 shows the poster's exact numbers.
        let mut legs = vec![Leg { start: 0.0, from: poster, to: poster }];
        let mut start = REST;
        for [from, to] in [[poster, 1.0], [1.0, 0.0], [0.0, poster]] {
            if from != to {
                legs.push(Leg { start, from, to });
                start += pass * (to - from).abs() + REST;
            }
        }
        Self { pass, legs, end: start - REST + pause }
    }

    fn time(&self, leg: &Leg, share: f64) -> f64 {
        leg.start + self.pass * (share - leg.from).abs()
    }

    /// The share of the sweep, which changes steadily from each of these to the next.
    pub fn shares(&self) -> Vec<Timed<f64>> {
        let ends = |leg: &Leg| [leg.from, leg.to].map(|share| Timed::new(self.time(leg, share), share));
        self.legs.iter().flat_map(ends).collect()
    }

    /// The frames, which are in order of their shares and include the poster's, at the times when they are shown.
    pub fn played<'a>(&self, frames: &'a [Frame]) -> Reel<&'a Frame> {
        // A value that is held has a frame at each end of its stay, and all those are shown alike.
        let mut distinct = Vec::with_capacity(frames.len());
        let mut indices = Vec::with_capacity(frames.len());
        for alike in frames.chunk_by(|a, b| Arc::ptr_eq(&a.pose, &b.pose)) {
            indices.resize(indices.len() + alike.len(), distinct.len());
            distinct.push(&alike[0]);
        }
        let mut turns = Vec::new();
        for leg in &self.legs {
            let first = frames.partition_point(|frame| frame.share < leg.from.min(leg.to));
            let end = frames.partition_point(|frame| frame.share <= leg.from.max(leg.to));
            let start = turns.len();
            turns.extend((first..end).map(|at| Timed::new(self.time(leg, frames[at].share), indices[at])));
            if leg.to < leg.from {
                turns[start..].reverse();
            }
        }
        Reel::new(distinct, turns)
    }
}
