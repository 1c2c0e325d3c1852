//! When a shot first meets the ground or an obstacle, however thin.

use glam::DVec3;

use crate::motion::{Axes, Chord, Path};
use crate::scenario::{Block, World};

/// A shot must get this share of its size into a surface. Leaving it, skimming it or landing on it
/// within the solver's error is then no collision.
const SKIN: f64 = 2e-8;
/// A shot that starts on a wall with no thickness has left it after this share of its time.
const CLEAR: f64 = 1e-7;
/// What is met within this share of the flight time is met at the aim point.
const ARRIVED: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Obstruction {
    Ground,
    Obstacle,
}

struct Solid {
    what: Obstruction,
    surface: Block,
    /// What lies under the skin.
    core: Block,
}

/// The first collision before `until`. One at the aim point is never put before `arrival`.
/// `size` is about the length of the flight.
pub(super) fn first_stop(
    shot: &dyn Path,
    world: &World,
    [arrival, until]: [f64; 2],
    size: f64,
) -> Option<(f64, Obstruction)> {
    if world.ground.is_none() && world.obstacles.is_empty() {
        return None;
    }
    let ground = world.ground.map(|height| {
        let mut max = DVec3::MAX;
        max[world.axes.up_index()] = height;
        (Block { min: DVec3::MIN, max }, Obstruction::Ground)
    });
    let skin = SKIN * size + 8.0 * f64::EPSILON * shot.position(0.0).length();
    let solid = |(mut surface, what): (Block, Obstruction)| {
        if world.axes == Axes::Plane {
            (surface.min.z, surface.max.z) = (f64::MIN, f64::MAX);
        }
        let inset = (surface.max / 2.0 - surface.min / 2.0).min(DVec3::splat(skin));
        Solid { what, surface, core: Block { min: surface.min + inset, max: surface.max - inset } }
    };
    let obstacles = world.obstacles.iter().map(|block| (*block, Obstruction::Obstacle));
    let whole = Chord::of(shot, CLEAR * until, until);
    // A flight that lies in the plane of a face only skims it, even if that face is all there is.
    let points = [whole.start, shot.position(until / 2.0), whole.end];
    let lies_in = |corner: DVec3| (0..3).any(|axis| points.iter().all(|point| point[axis] == corner[axis]));
    let solids = ground.into_iter().chain(obstacles).map(solid);
    let solids: Vec<Solid> =
        solids.filter(|solid| !lies_in(solid.surface.min) && !lies_in(solid.surface.max)).collect();
    let (chord, share, solid) = entry(shot, whole, &mut solids.iter().collect::<Vec<_>>(), 1e-4 * skin, 60)?;
    let time = |share: f64| chord.from + share * chord.duration();
    // The skin decides whether the shot is stopped, and the surface where.
    let touched = solid
        .surface
        .crossing(chord.start, chord.end - chord.start, 0.0)
        .map_or(share, |[enters, _]| enters.min(share));
    let earliest = if time(share) < arrival * (1.0 - ARRIVED) { 0.0 } else { arrival };
    Some((time(touched).max(earliest), solid.what))
}

/// The first short piece of the path that enters a solid, and the share of it that passes before.
fn entry<'a>(
    shot: &dyn Path,
    chord: Chord,
    solids: &mut [&'a Solid],
    tolerance: f64,
    halvings: u32,
) -> Option<(Chord, f64, &'a Solid)> {
    let position_error =
        Some(shot.bend(&chord).position_error).filter(|position_error| position_error.is_finite())?;
    let share = |solid: &Solid| {
        let [enters, leaves] = solid.core.crossing(chord.start, chord.end - chord.start, position_error)?;
        (enters <= 1.0 && leaves >= 0.0).then_some(enters.max(0.0))
    };
    if position_error <= tolerance || halvings == 0 {
        let met = solids.iter().filter_map(|&solid| Some((chord, share(solid)?, solid)));
        return met.min_by(|a, b| a.1.total_cmp(&b.1));
    }
    // Only those within reach of this chord go on to its halves.
    let mut near = 0;
    for index in 0..solids.len() {
        if share(solids[index]).is_some() {
            solids.swap(near, index);
            near += 1;
        }
    }
    let halves = (near > 0).then(|| chord.halves(shot))?;
    halves.into_iter().find_map(|half| entry(shot, half, &mut solids[..near], tolerance, halvings - 1))
}
