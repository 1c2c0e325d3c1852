//! Flies a shot tick by tick, as an engine does.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::forces::Forces;
use crate::flight::tick::{Tick, TickStage};
use crate::motion::State;

/// A path keeps a point for each tick, so this holds one to some tens of megabytes.
pub(crate) const MOST_TICKS: u32 = 500_000;
/// Four substeps have this many stages.
const MOST_STAGES: usize = 9;

/// Thrust and lift are added with gravity, as an engine adds any force. It visits the end of each tick, up to the
/// first that is past `duration`. Once the rest of them would change the velocity by less than the share
/// `tolerance`, they are taken as one.
pub(super) fn fly(
    forces: &Forces,
    tick: Tick,
    mut velocity: DVec3,
    duration: f64,
    tolerance: f64,
    mut visit: impl FnMut(f64, State),
) -> Option<State> {
    let stages: ArrayVec<TickStage, MOST_STAGES> = tick.stages().take(MOST_STAGES).collect();
    let dt = 1.0 / tick.rate;
    let part = tick.substep_share();
    let ticks = (duration * tick.rate).floor() + 1.0;
    let mut now = State::default();
    visit(0.0, now);
    for done in (0..MOST_TICKS).map(f64::from) {
        // The tick in which the burn ends has its share of the thrust.
        let throttle = (forces.burn * tick.rate - done).clamp(0.0, 1.0);
        let before = velocity;
        now.velocity = DVec3::ZERO;
        for stage in &stages {
            match stage {
                TickStage::Gravity => velocity += forces.push(velocity, throttle) * (part * dt),
                TickStage::Drag => {
                    let keep = (tick.keep - forces.slowing(velocity) * dt).max(0.0);
                    velocity = forces.wind + (velocity - forces.wind) * keep;
                }
                TickStage::Move => {
                    velocity = velocity.clamp_length_max(forces.max_speed);
                    now.velocity += velocity * part;
                }
            }
        }
        let left = ticks - done;
        let is_unchanging = throttle == 0.0 || forces.burn >= ticks * dt;
        let is_steady = is_unchanging
            && velocity.distance_squared(before) * left * left
                <= tolerance * tolerance * velocity.length_squared();
        if is_steady || left <= 1.0 {
            visit(ticks * dt, State { position: now.position + now.velocity * (left * dt), ..now });
            return Some(State { position: now.position + now.velocity * (duration - done * dt), ..now });
        }
        now.position += now.velocity * dt;
        visit((done + 1.0) * dt, now);
    }
    None
}
