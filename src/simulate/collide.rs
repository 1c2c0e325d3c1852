//! When a shot first meets the ground or an obstacle, however thin.

use glam::{BVec3, DVec3};

use super::slopes::{Descent, Slopes};
use super::solid::{Crossing, Obstruction, Solid, first_stopping, solids};
use crate::motion::{Chord, Path};
use crate::scenario::World;
use crate::solver::Aim;

/// A shot must get this share of its flight's size into a surface. Leaving it, skimming it or landing on it
/// within the solver's error is then no collision.
const SKIN: f64 = 2e-8;
/// Far from the origin, the skin also has to cover this share of the coordinates: a few roundings.
const ROUNDING: f64 = 8.0 * f64::EPSILON;
/// A chord stands for the path once it is within this share of the skin, so that its error hardly matters.
const CHORD_TOLERANCE: f64 = 1e-4;
/// After this many halvings a chord is shorter than the rounding of the flight time.
const MOST_HALVINGS: u32 = 60;
/// A shot that starts on a wall with no thickness has left it after this share of its time.
const CLEAR: f64 = 1e-7;
/// What is met within this share of the flight time, which is the solver's accuracy, is met at the aim point.
const ARRIVED: f64 = 1e-6;
/// What is met within this share of the time that is searched is met at the launch, but for rounding.
const AT_ONCE: f64 = 1e-10;

/// When a shot is stopped, and by what.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub time: f64,
    pub by: Obstruction,
}

/// About the length of a flight from `origin`. A steep lob's is in its middle, and not in where it ends.
pub(super) fn size_of_flight(shot: &dyn Path, origin: DVec3, aim: &Aim) -> f64 {
    origin.distance(aim.point).max(origin.distance(shot.position(aim.flight_time / 2.0)))
}

/// The first collision before `until`. One at the aim point is never put
/// before `arrival`. `size` is about the length of the flight.
pub(super) fn first_stop(
    shot: &dyn Path,
    world: &World,
    arrival: f64,
    until: f64,
    size: f64,
) -> Option<Stop> {
    if world.ground.is_none() && world.obstacles.is_empty() {
        return None;
    }
    let skin = SKIN * size + ROUNDING * shot.position(0.0).length();
    let whole = Chord::of(shot, CLEAR * until, until);
    let is_flat = whole.start.cmpeq(whole.end) & whole.start.cmpeq(shot.position(until / 2.0));
    let solids = solids(world, skin, is_flat);
    let mut candidates: Vec<&Solid> = solids.iter().collect();
    let tolerance = CHORD_TOLERANCE * skin;
    let stop = |Descent { chord, share, share_at_surface }: Descent, by: Obstruction| {
        // The skin decides whether the shot is stopped, and the surface decides where.
        let time_at = |share: f64| chord.from + share * chord.duration();
        let earliest = if time_at(share) < arrival * (1.0 - ARRIVED) { 0.0 } else { arrival };
        let time = time_at(share_at_surface).max(earliest);
        Stop { time: if time < AT_ONCE * until { 0.0 } else { time }, by }
    };
    let entry = Search { shot, is_flat, tolerance }.first_entry(whole, &mut candidates, MOST_HALVINGS);
    let by_solids = entry.map(|entry| stop(entry.descent(), entry.crossing.solid.kind));
    let by_slopes = world.ground.as_ref().filter(|ground| ground.as_level().is_none()).and_then(|ground| {
        let bends = DVec3::select(is_flat, DVec3::ZERO, DVec3::ONE);
        let slopes = Slopes { shot, ground, axes: world.axes, bends, skin, tolerance };
        Some(stop(slopes.first_descent(whole, MOST_HALVINGS)?, Obstruction::Ground))
    });
    by_solids.into_iter().chain(by_slopes).min_by(|a, b| a.time.total_cmp(&b.time))
}

/// Where a path gets under the skin of the solids.
struct Entry<'a> {
    /// A piece of the path that is as good as straight.
    chord: Chord,
    crossing: Crossing<'a>,
}

impl Entry<'_> {
    fn descent(&self) -> Descent {
        let Self { chord, crossing } = self;
        let share_at_surface =
            match crossing.solid.surface.crossing(chord.start, chord.end - chord.start, DVec3::ZERO) {
                Some([enters, _]) if enters.is_finite() && !crossing.is_leaving => enters.min(crossing.share),
                _ => crossing.share,
            };
        Descent { chord: *chord, share: crossing.share, share_at_surface }
    }
}

struct Search<'s> {
    shot: &'s dyn Path,
    /// The axes on which the flight never moves, so that it does not bend along them either.
    is_flat: BVec3,
    tolerance: f64,
}

impl Search<'_> {
    /// The first entry of the path over `chord` into the `solids`, which are left in another order.
    ///
    /// The path stays within its bend of the chord. So if the solids stop it, they stop the chord once they
    /// are grown by the bend, and any that the chord so misses is ruled out, however thin. Those that remain
    /// are tried against each half, the earlier first. The bend shrinks with each halving, until it is within
    /// the tolerance and the chord can stand for the path.
    fn first_entry<'a>(
        &self,
        chord: Chord,
        solids: &mut [&'a Solid],
        halvings_left: u32,
    ) -> Option<Entry<'a>> {
        let bend = self.shot.bend(&chord).position_error;
        if !bend.is_finite() {
            return None;
        }
        let margin = DVec3::select(self.is_flat, DVec3::ZERO, DVec3::splat(bend));
        // The solids that remain are moved to the front, which spares each halving a list of its own.
        let mut remaining = 0;
        for index in 0..solids.len() {
            if solids[index].is_near(&chord, margin) {
                solids.swap(remaining, index);
                remaining += 1;
            }
        }
        let solids = &mut solids[..remaining];
        if bend <= self.tolerance || halvings_left == 0 {
            return Some(Entry { chord, crossing: first_stopping(solids, &chord, margin)? });
        }
        // One solid that stops it alone is the usual case, and much cheaper to find.
        if !solids.iter().any(|solid| solid.stops(&chord, margin)) {
            first_stopping(solids, &chord, margin)?;
        }
        let [early, late] = chord.halves(self.shot);
        self.first_entry(early, solids, halvings_left - 1)
            .or_else(|| self.first_entry(late, solids, halvings_left - 1))
    }
}
