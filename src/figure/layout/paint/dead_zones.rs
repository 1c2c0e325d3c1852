//! Joins the stretches of neighbouring rays that a weapon may not fire at into areas.

use kurbo::{BezPath, Point};

use super::spokes::{Spoke, Stretch};
use crate::figure::layout::trace::Trace;

/// A dead zone is drawn if it is deeper than this many pixels, and named where it is deeper than the other.
const LEAST_DEPTH: f64 = 1.0;
const LEAST_NAMED_DEPTH: f64 = 24.0;

/// One stretch of each of some neighbouring rays.
pub(super) struct DeadZone(Vec<Stretch>);

/// Stretches are joined where they overlap. An area that forks is several zones, which meet on a ray.
pub(super) fn dead_zones(spokes: &[Spoke]) -> Vec<DeadZone> {
    let mut closed = Vec::new();
    let mut open: Vec<DeadZone> = Vec::new();
    for (early, late) in spokes.iter().zip(spokes.iter().skip(1)) {
        let mut extended = Vec::new();
        for &from in &early.dead {
            for &to in late.dead.iter().filter(|to| to.shares.overlap(from.shares).length() >= 0.0) {
                let ending_there = open.iter().position(|zone| zone.ends_with(from));
                let mut zone = ending_there.map_or_else(|| DeadZone(vec![from]), |index| open.remove(index));
                zone.0.push(to);
                extended.push(zone);
            }
        }
        closed.append(&mut open);
        open = extended;
    }
    closed.append(&mut open);
    closed.retain(|zone| zone.0.iter().any(|stretch| stretch.line.length() > LEAST_DEPTH));
    closed
}

impl DeadZone {
    pub fn outline(&self) -> BezPath {
        let outer = self.0.iter().map(|stretch| stretch.line.p1);
        let inner = self.0.iter().rev().map(|stretch| stretch.line.p0);
        Trace::through(outer.chain(inner)).path().clone()
    }

    /// A point well inside it, if it is deep enough for a name.
    pub fn middle(&self) -> Option<Point> {
        let weight = |stretch: &Stretch| stretch.line.length().powi(2);
        let half = self.0.iter().map(weight).sum::<f64>() / 2.0;
        let mut passed = 0.0;
        let halfway = self.0.iter().find(|stretch| {
            passed += weight(stretch);
            passed >= half
        })?;
        (halfway.line.length() > LEAST_NAMED_DEPTH).then(|| halfway.line.midpoint())
    }

    fn ends_with(&self, stretch: Stretch) -> bool {
        self.0.last().is_some_and(|last| last.shares == stretch.shares)
    }
}
