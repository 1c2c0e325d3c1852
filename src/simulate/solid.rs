//! The ground and the obstacles as one body, and where a straight line first gets into it.
//!
//! A shot is judged as a tiny cube, whose corners are a skin from it on each axis. It is stopped when every
//! corner is in some solid. So it can leave a surface or skim it, but cannot follow the seam between two
//! solids that touch. It is also stopped when the corners that are free are cut off from each other, since
//! it is then squeezing between two solids that share only an edge.

use glam::{BVec3, DVec3};

use crate::geometry::Block;
use crate::ground::Ground;
use crate::motion::Chord;
use crate::order::Order;
use crate::scenario::World;

/// A set of the cube's corners. Bits 0, 1 and 2 of a corner's number say whether it is at the high end of
/// x, y and z, and the set has a bit for each number.
type Corners = u8;
const CORNERS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Obstruction {
    Ground,
    Obstacle,
}

pub(super) struct Solid {
    pub kind: Obstruction,
    pub surface: Block,
    /// Where a shot is when any of its corners is inside.
    outer: Block,
    /// Where it is when all of them are. A solid that is thinner than two skins keeps its middle plane.
    core: Block,
}

/// What is under all of the ground, as a box with no other side, and then the obstacles. `is_flat` says on which axes the
/// flight never moves.
pub(super) fn solids(world: &World, skin: f64, is_flat: BVec3) -> Vec<Solid> {
    let mut solids = Vec::with_capacity(1 + world.obstacles.len());
    if let Some(height) = world.ground.as_ref().map(Ground::lowest) {
        let mut ground = Block { min: DVec3::MIN, max: DVec3::MAX };
        let top = if world.axes.is_y_down() { &mut ground.min } else { &mut ground.max };
        *top = world.axes.at_height(*top, height);
        solids.push(Solid::new(Obstruction::Ground, ground, skin));
    }
    for &obstacle in &world.obstacles {
        let mut block = obstacle;
        // A flight in the plane of a box with no thickness only skims it, and is taken to be on its high side.
        let is_skimmed = is_flat & block.min.cmpeq(block.max);
        block.min = DVec3::select(is_skimmed, block.min - 2.0 * skin, block.min);
        if world.axes.is_plane() {
            // A flat box lies in the plane of every shot, and has to stop them all the same.
            block.min.z = f64::MIN;
            block.max.z = f64::MAX;
        }
        solids.push(Solid::new(Obstruction::Obstacle, block, skin));
    }
    solids
}

impl Solid {
    fn new(kind: Obstruction, surface: Block, skin: f64) -> Self {
        // Halving first keeps the size of an endless side from overflowing.
        let half_size = surface.max / 2.0 - surface.min / 2.0;
        let inset = half_size.min(DVec3::splat(skin));
        let lowest = surface.min + inset;
        let core = Block { min: lowest, max: (surface.max - inset).max(lowest) };
        let outer = Block { min: surface.min - skin, max: surface.max + skin };
        Self { kind, surface, outer, core }
    }

    /// Whether a shot within `margin` of a chord may have a corner inside.
    pub fn is_near(&self, chord: &Chord, margin: DVec3) -> bool {
        shares_within(&self.outer, chord, margin).is_some()
    }

    /// Whether a shot within `margin` of a chord may have every corner inside.
    pub fn stops(&self, chord: &Chord, margin: DVec3) -> bool {
        shares_within(&self.core, chord, margin).is_some()
    }

    /// Where a shot is when this corner of it is inside.
    fn holding(&self, corner: usize) -> Block {
        let is_high = BVec3::new(corner & 1 > 0, corner & 2 > 0, corner & 4 > 0);
        Block {
            min: DVec3::select(is_high, self.outer.min, self.core.min),
            max: DVec3::select(is_high, self.core.max, self.outer.max),
        }
    }
}

/// The shares of a chord between which it is in a block that is grown by `margin`.
fn shares_within(block: &Block, chord: &Chord, margin: DVec3) -> Option<[f64; 2]> {
    let [enters, leaves] = block.crossing(chord.start, chord.end - chord.start, margin)?;
    if enters <= 1.0 && leaves >= 0.0 { Some([enters.max(0.0), leaves]) } else { None }
}

/// One corner going into a solid, or out of it.
pub(super) struct Crossing<'a> {
    /// The share of the chord that comes before it.
    pub share: f64,
    pub solid: &'a Solid,
    pub is_leaving: bool,
    corner: usize,
}

/// The crossing at which a shot along `chord` is first stopped, once the `solids` are grown by `margin`.
pub(super) fn first_stopping<'a>(solids: &[&'a Solid], chord: &Chord, margin: DVec3) -> Option<Crossing<'a>> {
    let mut crossings = Vec::new();
    for &solid in solids {
        for corner in 0..CORNERS {
            let Some([enters, leaves]) = shares_within(&solid.holding(corner), chord, margin) else {
                continue;
            };
            crossings.push(Crossing { share: enters, solid, is_leaving: false, corner });
            if leaves < 1.0 {
                crossings.push(Crossing { share: leaves, solid, is_leaving: true, corner });
            }
        }
    }
    // A solid includes its surface, so at one share corners go in before any come out.
    crossings.order_by(|a, b| a.share.total_cmp(&b.share).then(a.is_leaving.cmp(&b.is_leaving)));

    // How many solids hold each corner.
    let mut holders = [0; CORNERS];
    let mut crossings = crossings.into_iter().peekable();
    while let Some(crossing) = crossings.next() {
        holders[crossing.corner] += if crossing.is_leaving { -1 } else { 1 };
        let is_with_next = crossings
            .peek()
            .is_some_and(|next| next.share == crossing.share && next.is_leaving == crossing.is_leaving);
        if !is_with_next && is_trapped(holders) {
            return Some(crossing);
        }
    }
    None
}

/// Whether no corner is free, or the free ones are not all joined by the cube's edges.
fn is_trapped(holders: [i32; CORNERS]) -> bool {
    let is_free = |corner: usize| holders[corner] == 0;
    let Some(first) = (0..CORNERS).find(|&corner| is_free(corner)) else { return true };
    let mut joined: Corners = 1 << first;
    loop {
        let has = |corner: usize| joined >> corner & 1 == 1;
        let mut apart = (0..CORNERS).filter(|&corner| is_free(corner) && !has(corner));
        match apart.clone().find(|&corner| has(corner ^ 1) || has(corner ^ 2) || has(corner ^ 4)) {
            Some(neighbour) => joined |= 1 << neighbour,
            None => return apart.next().is_some(),
        }
    }
}
