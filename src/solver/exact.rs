//! Names the intercepts: which is the optimal shot, and which the lob.

use std::ops::ControlFlow;

use glam::DVec3;

use super::gap::Gap;
use super::{Aim, Failure, Fixed, Role, Solver, search};
use crate::motion::{Path, State};

/// A launch with more intercepts than this is cut short like one that takes too much work.
const MOST_INTERCEPTS: usize = 1000;
/// Under drag, how far above the weapon's speed the needed speed is followed. Beyond that, only
/// the gap's sign matters.
pub(super) const OVERSPEED: f64 = 4.0;
/// The same for a weapon that chooses its speed.
pub(super) const ANY_SPEED: f64 = 1e8;

impl Solver<'_> {
    pub(super) fn exact(&self, roles: &[Role], others: bool) -> Vec<(Role, Result<Aim, Failure>)> {
        let mut all = Vec::new();
        let last = roles.last().copied().unwrap_or(Role::Optimal);
        let [optimal, lob] = self.pair(self.prediction, self.horizon, last, others.then_some(&mut all));
        let named = roles.iter().map(|&role| {
            let aim = match role {
                Role::Lob if !self.weapon.has_lob() => Err(Failure::NoLob),
                Role::Lob if optimal.is_some() => lob.ok_or(Failure::OnlyOneIntercept),
                _ => optimal.ok_or(Failure::NoIntercept),
            };
            (role, aim)
        });
        let unnamed =
            all.iter().skip(1).filter(|aim| lob.is_none_or(|lob| lob.flight_time != aim.flight_time));
        named.chain(unnamed.map(|aim| (Role::Other, Ok(*aim)))).collect()
    }

    /// The shot at a fixed point: on the low arc for the optimal, and on the high arc for the lob.
    pub fn aim_at(&self, point: DVec3, role: Role) -> Option<Aim> {
        if !point.is_finite() {
            return None;
        }
        let [low, high] = self.pair(&State::at_rest(point), self.weapon.horizon(point), role, None);
        // At maximum range the two arcs are one.
        if role == Role::Lob { high.or(low) } else { low }
    }

    /// The optimal and the lob. The search ends at the `last` wanted, unless `all` are to be kept.
    pub fn pair(
        &self,
        target: &dyn Path,
        horizon: f64,
        last: Role,
        mut all: Option<&mut Vec<Aim>>,
    ) -> [Option<Aim>; 2] {
        let weapon = &self.weapon;
        let overspeed = if weapon.speed().is_some() { OVERSPEED } else { ANY_SPEED };
        let mut gap = Gap::new(weapon, target, &self.budget, overspeed);
        if let Fixed::FlightTime(time) = weapon.fixed {
            let sample = gap.at(time);
            return [gap.aim(&sample), None];
        }
        let wants_lob = last == Role::Lob && weapon.has_lob();
        let (mut optimal, mut lob): (Option<Aim>, Option<Aim>) = (None, None);
        search::intercepts(weapon, &mut gap, horizon, &mut |aim| {
            if optimal.is_none() {
                optimal = Some(aim);
            } else if wants_lob && lob.is_none_or(|lob| aim.high && !lob.high) {
                lob = Some(aim);
            }
            let more = match &mut all {
                Some(all) if all.len() == MOST_INTERCEPTS => {
                    self.budget.spend(usize::MAX);
                    false
                }
                Some(all) => {
                    all.push(aim);
                    true
                }
                None => wants_lob && !lob.is_some_and(|lob| lob.high),
            };
            if more { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        [optimal, lob]
    }
}
