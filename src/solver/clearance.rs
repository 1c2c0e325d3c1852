//! Proves that a target stays out of reach throughout a long cell, however often it turns within it.
//!
//! Without gravity a search covers a thousand straight flights, in which a target may circle or weave many
//! thousands of times. Its bend is then the width of the whole pattern, and once the shots come that near,
//! halving would follow every turn. But if a moving plane has the target on one side and every shot on the
//! other, there is no intercept. Along that plane's normal, the target has a floor and the shots have a
//! ceiling. Both are linear in time, so it is enough to compare them at the cell's ends.

use glam::DVec3;

use super::gap::Gap;
use super::launch::Detail;
use super::sample::Sample;
use crate::motion::Ramp;

/// Whether a plane across `direction` parts the target from the shots, between two samples.
pub(super) fn is_clear(gap: &Gap<'_>, a: &Sample, b: &Sample, direction: DVec3) -> bool {
    let Some(normal) = direction.try_normalize() else { return false };
    let Some(ceiling) = ceiling(gap, a, b, normal) else { return false };
    let problem = gap.problem;
    problem.budget.spend(problem.sample_cost());
    let floor = problem.target.floor(&a.chord_to(b), normal);
    (floor - ceiling - Ramp::level(a.noise().max(b.noise()))).is_positive()
}

/// A bound on how far along `normal` any shot is. `None` if none is known.
fn ceiling(gap: &Gap<'_>, a: &Sample, b: &Sample, normal: DVec3) -> Option<Ramp> {
    let weapon = gap.problem.weapon;
    let speed = weapon.speed()?;
    if let (Detail::ClosedForm(early), Detail::ClosedForm(late)) = (&a.launch.detail, &b.launch.detail) {
        // The shots lie on a sphere, whose centre and radius stay within the flight's bend of their chords.
        let front = |sample: &Sample| normal.dot(sample.point - sample.offset) + sample.radius;
        let bend = gap.closed_form_bend(early, late, b.t - a.t);
        return Some(Ramp { start: front(a), end: front(b) } + Ramp::level(bend.position_error));
    }
    // No shot leaves faster through the air than this, and none is farther from that air than at the end.
    let wind = weapon.flight.wind;
    let farthest = weapon.flight.straight_reach(speed + weapon.velocity.distance(wind), b.t)?;
    let front = |sample: &Sample| normal.dot(weapon.position + wind * sample.t) + farthest;
    Some(Ramp { start: front(a), end: front(b) })
}
