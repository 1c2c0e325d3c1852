//! Every root of the gap, in order of time.
//!
//! Time is cut into cells that provably hold at most one root, and [`Search::pass`] reads the
//! roots off the signs at their ends.

use std::ops::ControlFlow;

use super::gap::{Gap, Sample};
use super::quartic::Quartic;
use super::{Aim, Weapon};
use crate::motion::Bend;

/// Shows `found` each intercept up to `horizon`, until it breaks or the budget is spent.
pub(super) fn intercepts(
    weapon: &Weapon,
    gap: &mut Gap<'_>,
    horizon: f64,
    found: &mut dyn FnMut(Aim) -> ControlFlow<()>,
) {
    let typical_time = weapon.typical_time(gap.target.position(0.0)).min(horizon);
    let quartic = Quartic::new(weapon, gap.target, horizon, typical_time);
    if let Some(aims) = quartic.as_ref().and_then(|quartic| confirmed(gap, quartic)) {
        let _ = aims.iter().flatten().try_for_each(|aim| found(*aim));
    } else {
        let _ = Search { gap, found, touching: None, typical_time }.run(quartic.as_ref(), horizon);
    }
}

/// The shots at a quartic's simple roots, if the gap is zero at every one.
fn confirmed(gap: &mut Gap<'_>, quartic: &Quartic) -> Option<[Option<Aim>; 4]> {
    let mut aims = [None; 4];
    for (aim, root) in aims.iter_mut().zip(quartic.simple_roots()?.into_iter().flatten()) {
        let sample = gap.at(root);
        *aim = Some(gap.aim(&sample).filter(|_| is_zero(&sample))?);
    }
    Some(aims)
}

struct Search<'a, 's> {
    gap: &'s mut Gap<'a>,
    found: &'s mut dyn FnMut(Aim) -> ControlFlow<()>,
    /// Since when the gap has been zero.
    touching: Option<f64>,
    typical_time: f64,
}

impl Search<'_, '_> {
    fn run(&mut self, quartic: Option<&Quartic>, horizon: f64) -> ControlFlow<()> {
        let mut last = self.gap.at(0.0);
        self.touching = is_zero(&last).then_some(0.0);
        if let Some(quartic) = quartic {
            for &t in quartic.cuts() {
                let next = self.gap.at(t);
                self.pass(&last, &next)?;
                last = next;
            }
        } else {
            // Doubling keeps early cells short, and spares late ones once the wanted shots are found.
            let mut t = 1.5 * self.typical_time;
            while last.t < horizon {
                let next = self.gap.at(t.min(horizon));
                self.divide(&last, &next, None)?;
                (last, t) = (next, 2.0 * t);
            }
        }
        self.release(&last)
    }

    fn divide(&mut self, a: &Sample, b: &Sample, curvature: Option<f64>) -> ControlFlow<()> {
        if self.gap.budget.is_spent() {
            return ControlFlow::Break(());
        }
        let duration = b.t - a.t;
        let settled = match (a.gap.is_finite(), b.gap.is_finite()) {
            (true, true) => {
                self.gap.bend(a, b, curvature).is_some_and(|bend| has_at_most_one_root(a, b, bend))
            }
            // A formula with no value at either end may still have some between.
            (false, false) => duration < b.t.max(self.typical_time) / 64.0,
            _ => false,
        };
        if settled || duration <= 4.0 * f64::EPSILON * b.t.max(1e-9 * self.typical_time) {
            return self.pass(a, b);
        }
        let middle = self.gap.at(a.t.midpoint(b.t));
        let curvature = self.gap.curvature([a, &middle, b]);
        self.divide(a, &middle, curvature)?;
        self.divide(&middle, b, curvature)
    }

    /// Moves over a cell with at most one root. A run of zeros is one root, which is how a target
    /// at exactly maximum range gets exactly one shot.
    fn pass(&mut self, a: &Sample, b: &Sample) -> ControlFlow<()> {
        if is_zero(b) {
            self.touching.get_or_insert(b.t);
            ControlFlow::Continue(())
        } else if self.touching.is_some() {
            self.release(a)
        } else if a.gap.signum() * b.gap.signum() < 0.0 && a.gap.is_finite() && b.gap.is_finite() {
            let root = self.refine(a, b);
            // The sign also changes where the target jumps past the shot, which is no intercept.
            if root.gap.abs() <= 1e3 * root.noise + 1e-9 * root.radius.abs() {
                self.report(&root)?;
            }
            ControlFlow::Continue(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Ends a run of zeros at `last`. One that began at the launch is a target at the muzzle.
    fn release(&mut self, last: &Sample) -> ControlFlow<()> {
        match self.touching.take() {
            Some(first) if first > 0.0 => {
                let root = self.gap.at(first.midpoint(last.t));
                self.report(&root)
            }
            _ => ControlFlow::Continue(()),
        }
    }

    fn report(&mut self, root: &Sample) -> ControlFlow<()> {
        self.gap.aim(root).map_or(ControlFlow::Continue(()), &mut self.found)
    }

    /// The Anderson–Björck form of false position. It needs about half the samples of kurbo's ITP
    /// here, and under drag each sample is a whole flight.
    fn refine(&mut self, a: &Sample, b: &Sample) -> Sample {
        let ((mut kept, mut weight), mut newest) = ((a.t, a.gap), *b);
        for round in 0..200 {
            let secant = newest.t - newest.gap * (newest.t - kept) / (newest.gap - weight);
            let inside = (secant - kept) * (secant - newest.t) < 0.0;
            // Halving now and then bounds the rounds at a jump, where secants crawl.
            let t = if inside && (round < 12 || round % 2 == 0) { secant } else { kept.midpoint(newest.t) };
            if t == kept || t == newest.t {
                break;
            }
            let next = self.gap.at(t);
            if is_zero(&next) || next.gap.is_nan() {
                return next;
            }
            if (next.gap < 0.0) == (newest.gap < 0.0) {
                let shrink = 1.0 - next.gap / newest.gap;
                weight *= if shrink > 0.0 { shrink } else { 0.5 };
            } else {
                (kept, weight) = (newest.t, newest.gap);
            }
            newest = next;
        }
        newest
    }
}

fn is_zero(sample: &Sample) -> bool {
    sample.gap.abs() <= sample.noise && sample.gap.is_finite()
}

/// Judges a cell by its chords, along which the gap is convex, and by how far the truth can be from them.
fn has_at_most_one_root(a: &Sample, b: &Sample, bend: Bend) -> bool {
    if a.gap.max(b.gap) < -bend.position_error || is_monotone(a, b, bend) {
        return true;
    }
    let (noise, lower_end) = (a.noise.max(b.noise), a.gap.min(b.gap));
    if lower_end < -noise {
        return bend.position_error <= noise;
    }
    let least = least_along_chord(a, b);
    least > bend.position_error + noise || (bend.position_error <= noise && lower_end - least <= noise)
}

/// Whether the gap only rises or only falls, or else |offset|² − radius², which has all its roots.
fn is_monotone(a: &Sample, b: &Sample, bend: Bend) -> bool {
    let (shift, growth) = (b.offset - a.offset, b.radius - a.radius);
    if growth.abs() - shift.length() > bend.velocity_error * (b.t - a.t) {
        return true;
    }
    let slope = |sample: &Sample| sample.offset.dot(shift) - sample.radius * growth;
    let size = |sample: &Sample| (sample.gap + sample.radius).max(sample.radius.abs());
    let doubt = bend.position_error * shift.length().max(growth.abs())
        + bend.velocity_error * (b.t - a.t) * (size(a).max(size(b)) + bend.position_error);
    slope(a).min(slope(b)) > doubt || slope(a).max(slope(b)) < -doubt
}

fn least_along_chord(a: &Sample, b: &Sample) -> f64 {
    let (shift, growth) = (b.offset - a.offset, b.radius - a.radius);
    let excess = shift.length_squared() - growth * growth;
    if excess <= 0.0 {
        return a.gap.min(b.gap);
    }
    let turn = growth * a.offset.cross(shift).length() / excess.sqrt();
    let share = ((turn - a.offset.dot(shift)) / shift.length_squared()).clamp(0.0, 1.0);
    (a.offset + shift * share).length() - (a.radius + growth * share)
}
