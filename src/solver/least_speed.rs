//! The slowest shot that hits within a weapon's limits. It is also the speed that a target out of reach needs.

use std::f64::consts::FRAC_PI_2;
use std::ops::ControlFlow;

use super::aim::Aim;
use super::gap::Gap;
use super::intercepts;
use super::limits::Limits;
use super::problem::Problem;
use super::search;
use super::weapon::{Fixed, Weapon};
use crate::geometry::Interval;

/// The survey goes down to a flight this many times shorter than the typical one. It only finds a place
/// to start, so the value affects the work and not the answer.
const SURVEY_DEPTH: f64 = 64.0;
/// Each of its times is this share of the last. Limits may leave only a brief spell, so then it looks more closely.
const SURVEY_STEP: f64 = 0.5;
const LIMITED_SURVEY_STEP: f64 = 0.85;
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
pub(super) fn least_speed(problem: Problem<'_>) -> Option<f64> {
    let own_speed = problem.weapon.speed()?;
    let slowest = slowest_of_all(problem, own_speed)?.departure.speed;
    (slowest > own_speed && !problem.budget.is_spent()).then_some(slowest)
}

/// The shot of a weapon that uses the least speed. If none is within its limits, this is the slowest that is not.
pub(super) fn slowest_shot(problem: Problem<'_>) -> Option<Aim> {
    let slowest = from_rest(problem).or_else(|| slowest_of_all(problem, 0.0));
    slowest.or_else(|| {
        let unlimited = Weapon { limits: Limits::default(), ..*problem.weapon };
        if problem.weapon.limits.are_none() {
            None
        } else {
            slowest_of_all(Problem { weapon: &unlimited, ..problem }, 0.0)
        }
    })
}

/// The earliest shot within the limits that its thrust alone gets there. No dip could be followed down to that.
fn from_rest(problem: Problem<'_>) -> Option<Aim> {
    let weapon = Weapon { fixed: Fixed::Speed(0.0), ..*problem.weapon };
    if weapon.is_inert() {
        return None;
    }
    let mut first = None;
    intercepts::each(Problem { weapon: &weapon, ..problem }, &mut |aim| {
        first = weapon.permit(aim).ok();
        if first.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    first
}

/// The search ends early if it comes to a speed that is no more than `slow_enough`.
fn slowest_of_all(problem: Problem<'_>, slow_enough: f64) -> Option<Aim> {
    let weapon = Weapon { fixed: Fixed::LeastSpeed, ..*problem.weapon };
    let problem = Problem { weapon: &weapon, ..problem };
    let families = [Some(problem), problem.facing_away()].into_iter().flatten();
    families.map(|family| slowest_of_family(family, slow_enough)).reduce(Probe::slower)?.aim
}

/// The needed speed can have many dips over time. Each round finds the bottom of one, then has
/// the search try a slightly slower weapon: wherever that one reaches, there is a deeper dip. If there are
/// too many of those to visit, the speed is bisected until few are left.
///
/// A spell that is within the limits begins and ends either on one of them or where that weapon's reach does. So once
/// the shots that lie on the limits have been tried, none that needs less speed can be overlooked.
fn slowest_of_family(problem: Problem<'_>, mut too_little: f64) -> Probe {
    let mut gap = Gap::new(problem);
    let first_dip = survey(&mut gap).slower(slowest_on_a_limit(problem));
    let mut best = bottom(&mut gap, first_dip);
    let mut is_crowded = false;
    let mut earliest = 0.0;
    while best.speed.is_finite() && !problem.budget.is_spent() {
        let just_below = best.speed * (1.0 - DEEPER);
        if just_below <= too_little {
            break;
        }
        let speed = if is_crowded { too_little.midpoint(best.speed).min(just_below) } else { just_below };
        let Some(reach) = reach_at(problem, speed, earliest) else {
            too_little = speed;
            continue;
        };
        let start = reach.last.map_or(Probe::NONE, Probe::of);
        let found = match reach.deepest {
            Some(dip) => {
                let dip = probe(&mut gap, dip).slower(start);
                bottom(&mut gap, dip)
            }
            None => start,
        };
        if found.speed >= best.speed {
            break;
        }
        best = found;
        is_crowded = reach.deepest.is_none();
        if is_crowded {
            earliest = reach.first;
        }
    }
    best
}

/// The shot at one flight time. If it has none within the limits, its speed is infinite.
#[derive(Clone, Copy)]
struct Probe {
    t: f64,
    speed: f64,
    aim: Option<Aim>,
}

impl Probe {
    const NONE: Self = Self { t: 0.0, speed: f64::INFINITY, aim: None };

    fn of(aim: Aim) -> Self {
        Self { t: aim.flight_time, speed: aim.departure.speed, aim: Some(aim) }
    }

    fn slower(self, other: Self) -> Self {
        if other.speed < self.speed { other } else { self }
    }
}

fn probe(gap: &mut Gap<'_>, t: f64) -> Probe {
    let weapon = gap.problem.weapon;
    let aim = gap.at(t).aim(weapon).filter(|aim| weapon.breach(aim, 0.0).is_none());
    aim.map_or(Probe { t, ..Probe::NONE }, Probe::of)
}

/// Of the horizon and ever shorter times, the one that needs the least speed.
fn survey(gap: &mut Gap<'_>) -> Probe {
    let problem = gap.problem;
    let earliest = problem.typical_time() / SURVEY_DEPTH;
    let step = if problem.weapon.limits.are_none() { SURVEY_STEP } else { LIMITED_SURVEY_STEP };
    let mut t = problem.horizon;
    let mut best = probe(gap, t);
    // Only the budget ends the halving of a horizon that has overflowed.
    while t > earliest && !problem.budget.is_spent() {
        t *= step;
        best = best.slower(probe(gap, t));
    }
    best
}

/// Each limit is a condition that the search can solve for, like any other.
fn slowest_on_a_limit(problem: Problem<'_>) -> Probe {
    let limits = problem.weapon.limits;
    let ends = |range: Option<Interval>| {
        let radians = range.into_iter().flat_map(|range| [range.low, range.high]).map(f64::to_radians);
        radians.filter(|angle| angle.abs() < FRAC_PI_2)
    };
    let mut best = Probe::NONE;
    for fixed in ends(limits.pitch).map(Fixed::Pitch).chain(ends(limits.arrival).map(Fixed::Arrival)) {
        let weapon = Weapon { fixed, ..*problem.weapon };
        search::intercepts(&mut Gap::new(Problem { weapon: &weapon, ..problem }), 0.0, &mut |aim| {
            best = best.slower(weapon.permit(aim).map_or(Probe::NONE, Probe::of));
            ControlFlow::Continue(())
        });
    }
    best
}

/// The slowest shot in the dip between half and twice the time of the `best` so far, by golden section.
fn bottom(gap: &mut Gap<'_>, mut best: Probe) -> Probe {
    let mut early = probe(gap, best.t / 2.0);
    let mut late = probe(gap, gap.problem.horizon.min(2.0 * best.t));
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
    best
}

/// Where a weapon of some speed gets to the target.
struct Reach {
    /// No slower weapon has an intercept before this one's first.
    first: f64,
    /// The last of its intercepts that were found.
    last: Option<Aim>,
    /// Of the times that were sampled, the one when the target is deepest within reach. `None` if the search
    /// was ended after [`MOST_INTERCEPTS`].
    deepest: Option<f64>,
}

/// `None` if it never does. It is known not to before the time `earliest`.
fn reach_at(problem: Problem<'_>, speed: f64, earliest: f64) -> Option<Reach> {
    let weapon = Weapon { fixed: Fixed::Speed(speed), ..*problem.weapon };
    let mut gap = Gap::new(Problem { weapon: &weapon, ..problem });
    let mut aims = Vec::new();
    search::intercepts(&mut gap, earliest, &mut |aim| {
        aims.extend(weapon.permit(aim).ok());
        if aims.len() > MOST_INTERCEPTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let last = aims.last().copied();
    let deepest = gap.deepest().or(last.map(|aim| aim.flight_time))?;
    // A target that jumps into reach has no intercept there, so the sample may be the earlier of the two.
    let first = aims.first().map_or(earliest, |first| first.flight_time.min(deepest));
    // A slower weapon may be within the limits where this one is not.
    let first = if weapon.limits.are_none() { first } else { 0.0 };
    Some(Reach { first, last, deepest: if aims.len() > MOST_INTERCEPTS { None } else { Some(deepest) } })
}
