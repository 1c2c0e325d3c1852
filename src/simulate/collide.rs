//! When a shot first meets the ground or an obstacle, however thin.

use glam::DVec3;

use crate::geometry::Block;
use crate::motion::{Axes, Chord, Path};
use crate::scenario::World;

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Obstruction {
    Ground,
    Obstacle,
}

/// When a shot is stopped, and by what.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub time: f64,
    pub by: Obstruction,
}

/// The first collision before `until`. One at the aim point is never put
/// before `arrival`. `size` is about the length of the flight.
///
/// Each solid is judged alone, with a skin of its own. So a shot can pass along the seam between two that
/// touch.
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
    let points = [whole.start, shot.position(until / 2.0), whole.end];
    let mut solids = solids(world, skin);
    solids.retain(|solid| !solid.is_skimmed_by(&points));
    let mut candidates: Vec<&Solid> = solids.iter().collect();
    let Entry { chord, share, solid } =
        first_entry(shot, whole, &mut candidates, CHORD_TOLERANCE * skin, MOST_HALVINGS)?;

    // The skin decides whether the shot is stopped, and the surface decides where.
    let share_at_surface = match solid.surface.crossing(chord.start, chord.end - chord.start, 0.0) {
        Some([enters, _]) => enters.min(share),
        None => share,
    };
    let time_at = |share: f64| chord.from + share * chord.duration();
    let earliest = if time_at(share) < arrival * (1.0 - ARRIVED) { 0.0 } else { arrival };
    Some(Stop { time: time_at(share_at_surface).max(earliest), by: solid.kind })
}

/// Where a path gets under a solid's skin.
struct Entry<'a> {
    /// A piece of the path that is as good as straight.
    chord: Chord,
    /// The share of that piece that comes before the entry.
    share: f64,
    solid: &'a Solid,
}

/// The first entry of the path over `chord` into any of the `solids`, which are left in another order.
///
/// The path stays within its bend of the chord. So if it enters a solid, the chord enters that solid grown
/// by the bend, and any solid that the chord so misses is ruled out, however thin. Those that remain are
/// tried against each half, the earlier first. The bend shrinks with each halving, until it is within
/// `tolerance` and the chord can stand for the path.
fn first_entry<'a>(
    shot: &dyn Path,
    chord: Chord,
    solids: &mut [&'a Solid],
    tolerance: f64,
    halvings_left: u32,
) -> Option<Entry<'a>> {
    let margin = shot.bend(&chord).position_error;
    if !margin.is_finite() {
        return None;
    }
    if margin <= tolerance || halvings_left == 0 {
        let entry_into =
            |&solid: &&'a Solid| Some(Entry { chord, share: solid.entry(&chord, margin)?, solid });
        return solids.iter().filter_map(entry_into).min_by(|a, b| a.share.total_cmp(&b.share));
    }
    // The solids that remain are moved to the front, which spares each halving a list of its own.
    let mut remaining = 0;
    for index in 0..solids.len() {
        if solids[index].entry(&chord, margin).is_some() {
            solids.swap(remaining, index);
            remaining += 1;
        }
    }
    if remaining == 0 {
        return None;
    }
    let solids = &mut solids[..remaining];
    let [early, late] = chord.halves(shot);
    first_entry(shot, early, solids, tolerance, halvings_left - 1)
        .or_else(|| first_entry(shot, late, solids, tolerance, halvings_left - 1))
}

/// The ground, as a box with no other side, and then the obstacles.
fn solids(world: &World, skin: f64) -> Vec<Solid> {
    let mut solids = Vec::with_capacity(1 + world.obstacles.len());
    if let Some(height) = world.ground {
        let mut ground = Block { min: DVec3::MIN, max: DVec3::MAX };
        ground.max[world.axes.up_index()] = height;
        solids.push(Solid::new(Obstruction::Ground, ground, world.axes, skin));
    }
    for &obstacle in world.obstacles.iter() {
        solids.push(Solid::new(Obstruction::Obstacle, obstacle, world.axes, skin));
    }
    solids
}

struct Solid {
    kind: Obstruction,
    surface: Block,
    /// What lies under the skin. A solid that is thinner than two skins keeps its middle plane.
    core: Block,
}

impl Solid {
    fn new(kind: Obstruction, mut surface: Block, axes: Axes, skin: f64) -> Self {
        if axes == Axes::Plane {
            // A flat box lies in the plane of every shot, which would only skim it.
            surface.min.z = f64::MIN;
            surface.max.z = f64::MAX;
        }
        // Halving first keeps the size of an endless side from overflowing.
        let half_size = surface.max / 2.0 - surface.min / 2.0;
        let inset = half_size.min(DVec3::splat(skin));
        let core = Block { min: surface.min + inset, max: surface.max - inset };
        Self { kind, surface, core }
    }

    /// Whether a flight's start, middle and end all lie in the plane of one face. Such a flight only skims
    /// the solid, even if that face is all there is of it.
    fn is_skimmed_by(&self, points: &[DVec3; 3]) -> bool {
        let all_at = |axis: usize, face: f64| points.iter().all(|point| point[axis] == face);
        (0..3).any(|axis| all_at(axis, self.surface.min[axis]) || all_at(axis, self.surface.max[axis]))
    }

    /// The share of a chord that comes before it enters the core, once that is grown by `margin`.
    fn entry(&self, chord: &Chord, margin: f64) -> Option<f64> {
        let [enters, leaves] = self.core.crossing(chord.start, chord.end - chord.start, margin)?;
        if enters <= 1.0 && leaves >= 0.0 { Some(enters.max(0.0)) } else { None }
    }
}
