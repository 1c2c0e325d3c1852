//! The closest that a shot comes to its target.

use crate::motion::{Chord, Path};

/// The search's accuracy, as a share of the flight's size. It is a tenth of that promised for any aim.
const ACCURACY: f64 = 1e-10;
/// A distance within this many times the accuracy is a direct hit. It is well inside the least radius that
/// a target can have, so nothing closer is sought.
const DIRECT_HIT: f64 = 100.0;
/// A span that is this share of the whole time is not halved, which ends the search at a jump.
const SHORTEST_SPAN: f64 = 1e-13;
/// The work allowed for one shot, in evaluations of a parabola: a fifth of what its solver may do.
const MOST_WORK: usize = 2_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Approach {
    /// Seconds after the launch.
    pub time: f64,
    pub distance: f64,
    /// False if the search reached its bound on work.
    pub is_certain: bool,
    /// In evaluations of a parabola.
    pub(super) work: usize,
}

impl Approach {
    pub(super) fn direct_hit(time: f64) -> Self {
        Self { time, distance: 0.0, is_certain: true, work: 0 }
    }
}

/// The same approach, with its time as exact as its distance. The distance is flat around its least value, so a
/// search by distance leaves the time with half the digits. Newton's method on the closing speed finds the rest.
pub(super) fn polished(mut approach: Approach, shot: &dyn Path, target: &dyn Path, end: f64) -> Approach {
    const STEPS: usize = 3;
    /// A step may seem to lose this share of the distance to rounding.
    const ROUNDING: f64 = 1e-14;
    for _ in 0..STEPS {
        let own = shot.state(approach.time);
        let other = target.state(approach.time);
        let offset = own.position - other.position;
        let velocity = own.velocity - other.velocity;
        let slope = velocity.length_squared() + offset.dot(own.acceleration - other.acceleration);
        let time = (approach.time - offset.dot(velocity) / slope).clamp(0.0, end);
        let distance = shot.position(time).distance(target.position(time));
        if distance <= approach.distance * (1.0 + ROUNDING) {
            approach = Approach { time, distance, ..approach };
        }
    }
    approach
}

/// The closest approach from time 0 to `end`. `size` is about the length of the flight.
///
/// This is a branch and bound over spans of time. Over a span, each path stays within its bend of its
/// chord, so the distance between the paths is within E, the sum of those bends, of the distance between
/// the chords. That is the length of a linear function, whose least value d is found by projection. So:
///
/// - at the time of d the paths are at most d + E apart, which may improve on the best so far;
/// - nowhere in the span are they closer than d − E, so unless that beats the best, the span is dropped.
///
/// Any other span is halved. That shrinks E, and once 2·E is within the accuracy a span is dropped.
///
/// The `likely` time gives the first best, which spares a direct hit the whole search. If the target has no
/// value at that time, neither has the result. A span where it has none at both ends is not looked into.
pub(super) fn closest(shot: &dyn Path, target: &dyn Path, likely: f64, end: f64, size: f64) -> Approach {
    let distance_at = |t: f64| shot.position(t).distance(target.position(t));
    let tolerance = ACCURACY * size;
    let mut time = likely;
    let mut least = distance_at(likely);
    let mut spans = Vec::new();
    if end > 0.0 && least > DIRECT_HIT * tolerance {
        spans.push(Span { shot: Chord::of(shot, 0.0, end), target: Chord::of(target, 0.0, end) });
    }
    let span_cost = shot.cost() + target.cost();
    let mut work = 0;
    while work < MOST_WORK
        && let Some(span) = spans.pop()
    {
        work += span_cost;
        if let Some(nearest) = span.nearest() {
            let error = shot.bend(&span.shot).position_error + target.bend(&span.target).position_error;
            if nearest.distance + error < least {
                time = nearest.time;
                least = nearest.distance + error;
            }
            if nearest.distance - error >= least - tolerance {
                continue;
            }
        } else if !span.target.start.is_finite() && !span.target.end.is_finite() {
            continue;
        }
        if span.shot.duration() > SHORTEST_SPAN * end {
            let [early, late] = span.halves(shot, target);
            // The half nearer the best time so far goes on top, and is searched first.
            spans.extend(if time < late.shot.from { [late, early] } else { [early, late] });
        }
    }
    Approach { time, distance: distance_at(time).min(least), is_certain: spans.is_empty(), work }
}

/// The chords of the two paths over one span of time.
struct Span {
    shot: Chord,
    target: Chord,
}

/// The closest approach of two chords.
struct Nearest {
    time: f64,
    distance: f64,
}

impl Span {
    /// `None` if a path has no value at one of the ends.
    fn nearest(&self) -> Option<Nearest> {
        let start = self.shot.start - self.target.start;
        let shift = (self.shot.end - self.target.end) - start;
        if !start.is_finite() || !shift.is_finite() {
            return None;
        }
        // The tiny term spares two chords that keep their distance from 0/0.
        let share = (-start.dot(shift) / (shift.length_squared() + f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let time = self.shot.from + share * self.shot.duration();
        Some(Nearest { time, distance: (start + shift * share).length() })
    }

    /// The earlier half, and the later.
    fn halves(&self, shot: &dyn Path, target: &dyn Path) -> [Self; 2] {
        let [early_shot, late_shot] = self.shot.halves(shot);
        let [early_target, late_target] = self.target.halves(target);
        [Self { shot: early_shot, target: early_target }, Self { shot: late_shot, target: late_target }]
    }
}
