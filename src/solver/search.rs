//! Every root of the gap, in order of time.
//!
//! Time is cut into cells that hold at most one root, and the roots are read off the signs at their
//! ends. The cuts are the turning points of a [`Quartic`] if there is one, and otherwise come from halving.
//! They do not depend on the horizon, so a search that looks further repeats a shorter one and goes on.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::aim::Aim;
use super::cell::has_at_most_one_root;
use super::clearance::is_clear;
use super::doubt;
use super::gap::Gap;
use super::problem::Problem;
use super::quartic::Quartic;
use super::sample::Sample;
use super::weapon::Fixed;

/// The first cell's length, in typical times, so that it most often holds the direct shot.
const FIRST_CELL: f64 = 1.5;
/// From this many typical times on, a cell is worth testing for clearance. A usual search has ended by then.
const LATE: f64 = 6.0;
/// A path that has no value at either end of a cell may still have some between. Such a cell is
/// halved until it is this many times shorter than the time so far or the typical time, whichever is
/// longer. A briefer spell can be missed.
const UNDEFINED_CELLS: f64 = 64.0;
/// A cell that is this share of its own time holds only a few numbers, and is not halved.
const SHORTEST_CELL: f64 = 4.0 * f64::EPSILON;
/// Numbers get ever denser toward time 0, so cells are never shorter than they can be at this share of
/// the typical time.
const EARLIEST_SCALE: f64 = 1e-9;

/// A change of sign is a root, and no jump, if refining it leaves a gap within this many times the noise,
/// plus [`ROOT_SHARE`] of the radius. Both allow for a gap so steep that no time lands within the noise,
/// and were chosen by trial.
const ROOT_NOISES: f64 = 1e3;
const ROOT_SHARE: f64 = 1e-9;

/// A smooth root is refined in fewer rounds than this. After them every other round halves, which bounds
/// the rounds at a jump, where secants crawl.
const SECANT_ROUNDS: usize = 12;
/// That allows over 90 halvings, which is more than a number has bits.
const MOST_ROUNDS: usize = 200;

/// Shows `found` each intercept up to the horizon, until it breaks or the budget is spent. The caller may
/// know that there is none before the time `earliest`, which spares that part of the search.
pub(super) fn intercepts(gap: &mut Gap<'_>, earliest: f64, found: &mut dyn FnMut(Aim) -> ControlFlow<()>) {
    let typical_time = gap.problem.typical_time();
    let quartic = Quartic::new(gap.problem, typical_time);
    if let Some(quartic) = &quartic
        && let Some(aims) = confirmed_roots(gap, quartic)
    {
        for aim in &aims {
            if found(*aim).is_break() {
                break;
            }
        }
        return;
    }
    let start = gap.at(0.0);
    let mut search = Search { gap, found, zero_since: None, typical_time, earliest, nearest: start };
    let _ = search.run(start, quartic.as_ref());
}

/// The shots at a quartic's simple roots, if the gap is zero at every one.
#[inline]
fn confirmed_roots(gap: &mut Gap<'_>, quartic: &Quartic) -> Option<ArrayVec<Aim, 4>> {
    let mut aims = ArrayVec::new();
    for root in quartic.simple_roots()? {
        let sample = gap.at(root);
        if !sample.is_zero() {
            return None;
        }
        aims.push(sample.aim(gap.problem.weapon)?);
    }
    Some(aims)
}

/// A walk through the cells in order of time. Its methods break when no more intercepts are wanted, or
/// the budget is spent, or the horizon is passed.
struct Search<'a, 's> {
    gap: &'s mut Gap<'a>,
    found: &'s mut dyn FnMut(Aim) -> ControlFlow<()>,
    /// If the latest sample is zero, the time of the first in that run of zeros.
    zero_since: Option<f64>,
    typical_time: f64,
    earliest: f64,
    /// The sample with the least gap among those that have ended a cell.
    nearest: Sample,
}

impl Search<'_, '_> {
    fn run(&mut self, start: Sample, quartic: Option<&Quartic>) -> ControlFlow<()> {
        let mut last = start;
        if last.is_zero() {
            self.zero_since = Some(0.0);
        }
        if let Some(quartic) = quartic {
            for &t in quartic.cuts() {
                let next = self.gap.at(t);
                self.read_cell(&last, &next)?;
                last = next;
            }
        } else {
            // Doubling keeps early cells short, and spares late ones once the wanted shots are found.
            let Problem { weapon, target, horizon, .. } = self.gap.problem;
            let mut t = FIRST_CELL * weapon.typical_time(target.position(0.0));
            while last.t < horizon {
                let next = self.gap.at(t.min(f64::MAX));
                self.divide(&last, &next, None)?;
                last = next;
                t *= 2.0;
            }
        }
        self.end_zeros(&last)
    }

    /// Halves a cell until each part can be read. `curvature` is what was measured in the cell of which
    /// this is half.
    fn divide(&mut self, a: &Sample, b: &Sample, curvature: Option<f64>) -> ControlFlow<()> {
        if self.gap.problem.budget.is_spent() {
            return ControlFlow::Break(());
        }
        if a.t > self.gap.problem.horizon {
            self.end_zeros(a)?;
            return ControlFlow::Break(());
        }
        let shortest = SHORTEST_CELL * b.t.max(EARLIEST_SCALE * self.typical_time);
        if b.t < self.earliest || self.is_readable(a, b, curvature) || b.t - a.t <= shortest {
            return self.read_cell(a, b);
        }
        let middle = self.gap.at(a.t.midpoint(b.t));
        let curvature = self.gap.curvature(a, &middle, b);
        self.divide(a, &middle, curvature)?;
        self.divide(&middle, b, curvature)
    }

    /// Whether a cell's ends tell all that will be learned of it.
    #[inline]
    fn is_readable(&self, a: &Sample, b: &Sample, curvature: Option<f64>) -> bool {
        if a.gap.is_finite() && b.gap.is_finite() {
            return self.gap.bend(a, b, curvature).is_some_and(|bend| has_at_most_one_root(a, b, bend))
                || self.is_out_of_reach(a, b)
                || doubt::is_past_halving(self.gap.problem, a, b);
        }
        if a.gap.is_finite() || b.gap.is_finite() {
            // The path's values end within this cell, and there may be a root just before they do.
            return false;
        }
        b.t - a.t < b.t.max(self.typical_time) / UNDEFINED_CELLS
    }

    /// A parting plane most likely faces the point where the target comes nearest. That is toward the nearest
    /// sample so far if the target repeats itself, and toward the cell's own nearer end if it drifts.
    fn is_out_of_reach(&self, a: &Sample, b: &Sample) -> bool {
        let nearer = if a.gap < b.gap { a } else { b };
        a.t >= LATE * self.typical_time
            && nearer.gap > 0.0
            && [&self.nearest, nearer].into_iter().any(|facing| is_clear(self.gap, a, b, facing.offset))
    }

    /// Reports the root, if any, of a cell that has at most one. A run of zeros is one root, which is how
    /// a target at exactly maximum range gets exactly one shot.
    fn read_cell(&mut self, a: &Sample, b: &Sample) -> ControlFlow<()> {
        if b.gap < self.nearest.gap {
            self.nearest = *b;
        }
        if b.is_zero() {
            self.zero_since.get_or_insert(b.t);
            return ControlFlow::Continue(());
        }
        if self.zero_since.is_some() {
            return self.end_zeros(a);
        }
        let changes_sign = a.gap.signum() * b.gap.signum() < 0.0 && a.gap.is_finite() && b.gap.is_finite();
        if changes_sign {
            let root = self.refine(a, b);
            // The sign also changes where the target jumps past the shot, which is no intercept.
            if root.gap.abs() <= ROOT_NOISES * root.noise() + ROOT_SHARE * root.radius.abs() {
                return self.report(&root);
            }
            // The angle of arrival jumps at each tick, and a limit on it may fall within a jump.
            if matches!(self.gap.problem.weapon.fixed, Fixed::Arrival(_)) {
                for side in [1.0 - ROOT_SHARE, 1.0 + ROOT_SHARE] {
                    let beside = self.gap.at(side * root.t);
                    self.report(&beside)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Ends any run of zeros at `last`, and reports its middle. A run that began at time 0 is a target at
    /// the muzzle, which is no intercept.
    fn end_zeros(&mut self, last: &Sample) -> ControlFlow<()> {
        if let Some(first) = self.zero_since.take()
            && first > 0.0
        {
            let root = self.gap.at(first.midpoint(last.t));
            return self.report(&root);
        }
        ControlFlow::Continue(())
    }

    fn report(&mut self, root: &Sample) -> ControlFlow<()> {
        if root.t > self.gap.problem.latest_time() {
            return ControlFlow::Break(());
        }
        if root.launch.is_loose() {
            doubt::note(self.gap.problem, root);
            return ControlFlow::Continue(());
        }
        match root.aim(self.gap.problem.weapon) {
            Some(aim) => (self.found)(aim),
            None => ControlFlow::Continue(()),
        }
    }

    /// Closes in on the change of sign between two samples, by the Anderson–Björck form of false position.
    ///
    /// The sign changes between the newest sample and an older time that is kept. Plain false position
    /// can keep the same time for ever, and converge slowly. So each time that it is kept, its gap is
    /// scaled by the share of the newest gap that the round removed, or by a half if it removed none. This
    /// needs about half the samples of kurbo's ITP here, and under drag each sample is a whole flight.
    fn refine(&mut self, a: &Sample, b: &Sample) -> Sample {
        let mut kept_time = a.t;
        let mut kept_gap = a.gap;
        let mut newest = *b;
        for round in 0..MOST_ROUNDS {
            let secant = newest.t - newest.gap * (newest.t - kept_time) / (newest.gap - kept_gap);
            let is_between = (secant - kept_time) * (secant - newest.t) < 0.0;
            let must_halve = round >= SECANT_ROUNDS && round % 2 == 1;
            let t = if is_between && !must_halve { secant } else { kept_time.midpoint(newest.t) };
            if t == kept_time || t == newest.t {
                break;
            }
            let next = self.gap.at(t);
            if next.is_zero() || next.gap.is_nan() {
                return next;
            }
            if (next.gap < 0.0) == (newest.gap < 0.0) {
                let progress = 1.0 - next.gap / newest.gap;
                kept_gap *= if progress > 0.0 { progress } else { 0.5 };
            } else {
                kept_time = newest.t;
                kept_gap = newest.gap;
            }
            newest = next;
        }
        newest
    }
}
