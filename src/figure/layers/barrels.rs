//! A barrel for each role, which turns from each launch's aim to the next.

use super::input::{LayerInput, PlayedShot};
use super::layer::Layer;
use super::names::BARRELS;
use crate::figure::marks::{Depth, Mark, Pointing, Series, Shape, Timed, Timing};
use crate::solver::{Choice, Role};

pub(super) const LAYER: Layer = Layer { name: Some(BARRELS), is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let mut marks = Vec::new();
    for role in [Role::Lob, Role::Optimal, Role::Given] {
        marks.extend(barrel(input, input.shots.iter().filter(|played| played.shot.role == role).collect()));
    }
    for other in input.labelled_others() {
        marks.extend(barrel(input, vec![other]));
    }
    // Clear shots of every role come from one barrel.
    if input.setup.solver.choice == Choice::Clear && marks.len() > 1 {
        let only = barrel(input, input.shots.iter().collect());
        marks = Vec::from_iter(only.map(|only| Mark { series: Series::Foreground, ..only }));
    }
    // Colour tells a picture's arms apart, so a lone one is simply a part of it.
    if let [only] = &mut marks[..]
        && only.picture.is_some()
        && !input.context.is_overlay()
    {
        only.series = Series::Foreground;
    }
    marks
}

fn barrel(input: &LayerInput<'_>, shots: Vec<&PlayedShot<'_>>) -> Option<Mark> {
    let aim = |played: &&PlayedShot<'_>| {
        Timed::new(played.fired, Pointing::of(&played.shot.aim, &input.setup.weapon))
    };
    let barrel = Shape::Pointer { along: input.weapon.clone(), directions: shots.iter().map(aim).collect() };
    // While a search goes on, it would give the answer away.
    Some(
        Mark::new(barrel, shots.first()?.series, Depth::Front)
            .timed(Timing::since(input.context.clock.delay))
            .pictured(input.weapon_picture()),
    )
}
