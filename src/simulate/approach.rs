//! The closest that a shot comes to its target.

use crate::motion::{Chord, Path};

/// The answer's accuracy, as a share of the shot's size.
const ACCURACY: f64 = 1e-10;
/// In evaluations of a parabola.
const BUDGET: usize = 2_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Approach {
    pub time: f64,
    pub distance: f64,
    /// False if the search reached its bound on work.
    pub is_certain: bool,
    pub(super) work: usize,
}

/// From time 0 to `end`. Starting from the `likely` time spares a direct hit the whole search.
pub(super) fn closest(shot: &dyn Path, target: &dyn Path, likely: f64, end: f64, size: f64) -> Approach {
    let distance_at = |t: f64| shot.position(t).distance(target.position(t));
    let (mut time, mut least, tolerance) = (likely, distance_at(likely), ACCURACY * size);
    let mut chords = Vec::new();
    if end > 0.0 && least > 100.0 * tolerance {
        chords.push([Chord::of(shot, 0.0, end), Chord::of(target, 0.0, end)]);
    }
    let (cost, mut work) = (shot.cost() + target.cost(), 0);
    while work < BUDGET
        && let Some([a, b]) = chords.pop()
    {
        work += cost;
        let (start, shift) = (a.start - b.start, (a.end - b.end) - (a.start - b.start));
        if start.is_finite() && shift.is_finite() {
            let share = (-start.dot(shift) / (shift.length_squared() + f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            let (near, position_error) = (
                (start + shift * share).length(),
                shot.bend(&a).position_error + target.bend(&b).position_error,
            );
            if near + position_error < least || least.is_nan() {
                (time, least) = (a.from + share * a.duration(), near + position_error);
            }
            if near - position_error >= least - tolerance {
                continue;
            }
        } else if !b.start.is_finite() && !b.end.is_finite() {
            continue;
        }
        if a.duration() > 1e-13 * end {
            let ([a_early, a_late], [b_early, b_late]) = (a.halves(shot), b.halves(target));
            let halves = [[a_late, b_late], [a_early, b_early]];
            // The half nearer the best time so far goes on top, and is searched first.
            chords.extend(if time < a_late.from { halves } else { [halves[1], halves[0]] });
        }
    }
    Approach { time, distance: distance_at(time).min(least), is_certain: chords.is_empty(), work }
}
