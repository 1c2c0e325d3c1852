//! The intercepts of both families of shots, in one order of time.

use std::ops::ControlFlow;

use super::aim::Aim;
use super::gap::Gap;
use super::problem::Problem;
use super::search;

/// Shows `found` each intercept up to the horizon, until it breaks or the budget is spent.
#[inline(always)]
pub(super) fn each(problem: Problem<'_>, found: &mut dyn FnMut(Aim) -> ControlFlow<()>) {
    match problem.facing_away() {
        None => search::intercepts(&mut Gap::new(problem), 0.0, found),
        Some(away) => merged(problem, away, found),
    }
}

/// Shots that face away rarely hit, so their search only ever catches up with the other.
fn merged(toward: Problem<'_>, away: Problem<'_>, found: &mut dyn FnMut(Aim) -> ControlFlow<()>) {
    let mut since = 0.0;
    let mut flow = ControlFlow::Continue(());
    search::intercepts(&mut Gap::new(toward), 0.0, &mut |aim| {
        flow = after(since, Problem { horizon: aim.flight_time, ..away }, found);
        since = aim.flight_time;
        if flow.is_continue() {
            flow = found(aim);
        }
        flow
    });
    if flow.is_continue() {
        let _ = after(since, away, found);
    }
}

/// Shows `found` one family's intercepts that are later than `since`.
fn after(since: f64, problem: Problem<'_>, found: &mut dyn FnMut(Aim) -> ControlFlow<()>) -> ControlFlow<()> {
    let mut flow = ControlFlow::Continue(());
    search::intercepts(&mut Gap::new(problem), since, &mut |aim| {
        if aim.flight_time > since {
            flow = found(aim);
        }
        flow
    });
    flow
}
