//! A barrel for each role, which turns from each launch's aim to the next.

use glam::DVec3;

use super::input::LayerInput;
use super::layer::Layer;
use super::names::ANGLES;
use crate::figure::context::series_of;
use crate::figure::marks::{Depth, Mark, Shape, Timed};

pub(super) const LAYER: Layer = Layer { name: Some("barrels"), is_default, marks };

fn is_default(input: &LayerInput<'_>) -> bool {
    // A moving weapon's shot does not leave along its barrel, whose angle is the one that is labelled.
    let is_askew = input.context.options.shows(ANGLES, false) && input.setup.weapon.velocity != DVec3::ZERO;
    input.is_volley() || is_askew
}

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let mut marks = Vec::new();
    for &role in &input.setup.solver.roles {
        let shots = input.shots.iter().filter(|played| played.shot.role == role);
        let directions: Vec<_> = shots
            .map(|played| Timed::new(played.fired, played.shot.aim.barrel.normalize_or_zero()))
            .collect();
        if !directions.is_empty() {
            let barrel = Shape::Pointer { along: input.weapon.clone(), directions };
            marks.push(Mark::new(barrel, series_of(role), Depth::Front));
        }
    }
    marks
}
