//! Names the intercepts: which is the optimal shot, and which the lob.

use std::ops::ControlFlow;

use glam::DVec3;

use super::aim::{Aim, Failure, Role};
use super::gap::Gap;
use super::intercepts;
use super::least_speed::slowest_shot;
use super::problem::Problem;
use super::weapon::Fixed;
use crate::motion::State;

/// A launch with more intercepts than this is cut short like one that takes too much work, since each
/// must then be flown and judged.
const MOST_INTERCEPTS: usize = 1000;

/// A shot or a failure for each of the `roles`, and then the remaining intercepts if `others` are wanted.
pub(super) fn solve(problem: Problem<'_>, roles: &[Role], others: bool) -> Vec<(Role, Result<Aim, Failure>)> {
    let last = roles.last().copied().unwrap_or(Role::Optimal);
    let mut all = Vec::new();
    let Pair { optimal, lob } = pair(problem, last, if others { Some(&mut all) } else { None });
    let mut aims = Vec::with_capacity(roles.len() + all.len());
    for &role in roles {
        let aim = match role {
            Role::Lob if !problem.weapon.has_lob() => Err(Failure::NoLob),
            Role::Lob if optimal.is_some() => lob.ok_or(Failure::OnlyOneIntercept),
            _ => optimal.ok_or(Failure::NoIntercept),
        };
        aims.push((role, aim));
    }
    // The first of all the intercepts is the optimal.
    for aim in all.into_iter().skip(1) {
        let is_lob = lob.is_some_and(|lob| lob.flight_time == aim.flight_time);
        if !is_lob {
            aims.push((Role::Other, Ok(aim)));
        }
    }
    aims
}

/// The shot at a fixed point in place of the problem's target: on the low arc for the optimal, and on the
/// high arc for the lob.
pub(super) fn aim_at(problem: Problem<'_>, point: DVec3, role: Role) -> Option<Aim> {
    let Pair { optimal, lob } = arcs_at(problem, point, role);
    // At maximum range the two arcs are one.
    if role == Role::Lob { lob.or(optimal) } else { optimal }
}

/// The [`pair`] for a fixed point.
pub(super) fn arcs_at(problem: Problem<'_>, point: DVec3, last: Role) -> Pair {
    if !point.is_finite() {
        return Pair { optimal: None, lob: None };
    }
    let target = State::at_rest(point);
    let horizon = problem.weapon.horizon(point);
    pair(Problem { target: &target, horizon, ..problem }, last, None)
}

/// The two intercepts that have names.
pub(crate) struct Pair {
    /// The earliest.
    pub optimal: Option<Aim>,
    /// The first later one on the high arc, or else the second.
    pub lob: Option<Aim>,
}

/// The optimal, and the lob too if that is the `last` role wanted. The search ends once they are certain,
/// unless `all` intercepts are to be kept.
pub(super) fn pair(problem: Problem<'_>, last: Role, mut all: Option<&mut Vec<Aim>>) -> Pair {
    match problem.weapon.fixed {
        Fixed::FlightTime(time) => return Pair { optimal: timed_shot(problem, time), lob: None },
        Fixed::LeastSpeed => return Pair { optimal: slowest_shot(problem), lob: None },
        Fixed::Speed(_) | Fixed::Pitch(_) | Fixed::Arrival(_) | Fixed::Apex(_) => {}
    }
    let wants_lob = last == Role::Lob && problem.weapon.has_lob();
    let mut pair = Pair { optimal: None, lob: None };
    intercepts::each(problem, &mut |aim| {
        if pair.optimal.is_none() {
            pair.optimal = Some(aim);
        } else if wants_lob && pair.lob.is_none_or(|lob| aim.is_high && !lob.is_high) {
            pair.lob = Some(aim);
        }
        if let Some(all) = &mut all {
            if all.len() == MOST_INTERCEPTS {
                problem.budget.spend_all();
                return ControlFlow::Break(());
            }
            all.push(aim);
            return ControlFlow::Continue(());
        }
        let has_high_lob = pair.lob.is_some_and(|lob| lob.is_high);
        if wants_lob && !has_high_lob { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    pair
}

fn timed_shot(problem: Problem<'_>, time: f64) -> Option<Aim> {
    let shot = |problem: Problem<'_>| Gap::new(problem).at(time).aim(problem.weapon);
    shot(problem).or_else(|| shot(problem.facing_away()?))
}
