//! The least speed that would hit a target that is out of reach.

use std::ops::ControlFlow;

use super::gap::Gap;
use super::problem::Problem;
use super::search;
use super::weapon::{Fixed, Weapon};

/// The survey goes down to a flight this many times shorter than the typical one. It only finds a place
/// to start, so the value affects the work and not the answer.
const SURVEY_DEPTH: f64 = 64.0;
/// Another dip counts only if it needs less speed by this share, which is the accuracy of a flight.
const DEEPER: f64 = 1e-6;
/// A slower weapon with more intercepts than this is too fast to tell which dip is the deepest.
const MOST_INTERCEPTS: usize = 8;
/// (3 − √5)/2. A probe at this share of the wider side keeps a bracket's proportions from round to round.
const GOLDEN_SECTION: f64 = 0.381_966_011_250_105;
/// The bottom of a dip is found when both ends of the bracket are within this share of its speed.
const FLAT: f64 = 1e-10;
/// A dip that ends in a jump never gets flat. This many rounds narrow its bracket to rounding.
const MOST_ROUNDS: usize = 80;

/// `None` if the weapon chooses its own speed, if more speed is not the cure, or if the budget runs out.
///
/// The needed speed can have many dips over time. Each round finds the bottom of one, then has
/// the search try a slightly slower weapon: wherever that one reaches, there is a deeper dip. If there are
/// too many of those to visit, the speed is bisected until few are left.
pub(super) fn least_speed(problem: Problem<'_>) -> Option<f64> {
    let own_speed = problem.weapon.speed()?;
    let mut gap = Gap::at_any_speed(problem);
    let first_dip = survey(&mut gap);
    let mut gap = gap.precise();
    let mut enough = bottom(&mut gap, first_dip);
    let mut too_little = own_speed;
    let mut is_crowded = false;
    let mut earliest = 0.0;
    while enough.is_finite() && enough > own_speed && !problem.budget.is_spent() {
        let just_below = enough * (1.0 - DEEPER);
        if just_below <= too_little {
            return Some(enough);
        }
        let speed = if is_crowded { too_little.midpoint(enough).min(just_below) } else { just_below };
        let Some(reach) = reach_at(problem, speed, earliest) else {
            too_little = speed;
            continue;
        };
        // This speed reached the dip, so its bottom is no higher.
        enough = reach.deepest.map_or(speed, |dip| bottom(&mut gap, dip).min(speed));
        is_crowded = reach.deepest.is_none();
        if is_crowded {
            earliest = reach.first;
        }
    }
    None
}

/// The speed that is needed at one flight time.
#[derive(Clone, Copy)]
struct Probe {
    t: f64,
    speed: f64,
}

fn probe(gap: &mut Gap<'_>, t: f64) -> Probe {
    Probe { t, speed: gap.at(t).launch.speed() }
}

/// Of the horizon, its half, its quarter and so on, the time that needs the least speed.
fn survey(gap: &mut Gap<'_>) -> f64 {
    let problem = gap.problem;
    let earliest = problem.typical_time() / SURVEY_DEPTH;
    let mut t = problem.horizon;
    let mut best = probe(gap, t);
    // Only the budget ends the halving of a horizon that has overflowed.
    while t > earliest && !problem.budget.is_spent() {
        t /= 2.0;
        let next = probe(gap, t);
        if next.speed.total_cmp(&best.speed).is_lt() {
            best = next;
        }
    }
    best.t
}

/// The least needed speed in the dip between half and twice the time `t`, by golden section.
fn bottom(gap: &mut Gap<'_>, t: f64) -> f64 {
    let horizon = gap.problem.horizon;
    let mut best = probe(gap, t);
    let mut early = probe(gap, t / 2.0);
    let mut late = probe(gap, horizon.min(2.0 * t));
    for _ in 0..MOST_ROUNDS {
        if early.speed.max(late.speed) <= best.speed * (1.0 + FLAT) {
            break;
        }
        let is_late_wider = late.t - best.t > best.t - early.t;
        let (wide_end, narrow_end) =
            if is_late_wider { (&mut late, &mut early) } else { (&mut early, &mut late) };
        let next = probe(gap, best.t + GOLDEN_SECTION * (wide_end.t - best.t));
        if next.speed < best.speed {
            *narrow_end = best;
            best = next;
        } else {
            *wide_end = next;
        }
    }
    best.speed
}

/// Where a weapon of some speed gets to the target.
struct Reach {
    /// No slower weapon has an intercept before this one's first.
    first: f64,
    /// Of the times that were sampled, the one when the target is deepest within reach. `None` if the search
    /// was ended after [`MOST_INTERCEPTS`].
    deepest: Option<f64>,
}

/// `None` if it never does. It is known not to before the time `earliest`.
fn reach_at(problem: Problem<'_>, speed: f64, earliest: f64) -> Option<Reach> {
    let weapon = Weapon { fixed: Fixed::Speed(speed), ..*problem.weapon };
    let mut gap = Gap::new(Problem { weapon: &weapon, ..problem });
    let mut times = Vec::new();
    search::intercepts(&mut gap, earliest, &mut |aim| {
        times.push(aim.flight_time);
        if times.len() > MOST_INTERCEPTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let deepest = gap.deepest().or(times.last().copied())?;
    // A target that jumps into reach has no intercept there, so the sample may be the earlier of the two.
    let first = times.first().map_or(earliest, |&first| first.min(deepest));
    Some(Reach { first, deepest: if times.len() > MOST_INTERCEPTS { None } else { Some(deepest) } })
}
