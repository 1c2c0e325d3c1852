//! Where a close-up of each shot would look. The layout shows it if the whole scene is too small to.

use glam::DVec3;

use super::input::{LayerInput, PlayedShot};
use super::layer::Layer;
use super::names::{OBSERVATIONS, PREDICTION};
use super::{observations, prediction};
use crate::figure::marks::{Closeup, Depth, Mark, Series, Shape, Viewpoint};
use crate::motion::Motion;
use crate::scenario::{SIDE_VIEW, THREE_D_VIEW, TOP_VIEW, WORLD_VIEWS};
use crate::simulate::Outcome;
use crate::solver::Role;

const NAME: &str = "closeup";

/// An overlay of more runs than this could need more close-ups than a row holds.
const MOST_OVERLAID: usize = 4;

/// A volley's shots are all over the scene, and a close-up would show only its last.
pub(super) const LAYER: Layer = Layer {
    name: Some(NAME),
    is_default: |input| {
        !input.is_volley() && (!input.context.is_overlay() || input.context.replays.len() <= MOST_OVERLAID)
    },
    marks,
};

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    if !is_first_world_view(input) || input.target.is_none() {
        return Vec::new();
    }
    let has_one =
        |played: &&PlayedShot<'_>| played.shot.role != Role::Other && played.shot.outcome != Outcome::Blocked;
    let mark = |played| Mark::new(Shape::Closeup(closeup(input, played)), Series::Scenery, Depth::Front);
    input.featured_shots().filter(has_one).map(mark).collect()
}

fn is_first_world_view(input: &LayerInput<'_>) -> bool {
    let own = match input.viewpoint {
        Viewpoint::Side => SIDE_VIEW,
        Viewpoint::Top => TOP_VIEW,
        Viewpoint::ThreeD(_) => THREE_D_VIEW,
    };
    input.context.options.views.iter().find(|view| WORLD_VIEWS.contains(view)) == Some(&own)
}

fn closeup(input: &LayerInput<'_>, played: &PlayedShot<'_>) -> Closeup {
    let PlayedShot { launch, shot, .. } = *played;
    let outline = |motion: &Motion, duration: f64| input.curve(motion.clone(), duration).outline().to_vec();
    let mut paths = outline(&launch.truth, shot.approach.time);
    let is_predicted =
        !input.context.hides(PREDICTION) && prediction::is_worth_drawing(launch, shot.aim.flight_time);
    if is_predicted {
        paths.extend(outline(&launch.prediction, shot.aim.flight_time));
    }
    let seen: Vec<DVec3> =
        if input.context.hides(OBSERVATIONS) { Vec::new() } else { observations::seen(input, launch) };
    let is_noisy = !seen.is_empty() && input.setup.sensor.is_some_and(|sensor| sensor.noise > 0.0);
    // The newest observations are those that the prediction rests on most.
    let newest = seen[..seen.len().div_ceil(3)].to_vec();
    Closeup {
        shot: played.position(shot.approach.time),
        target: launch.true_position(shot.approach.time),
        radius: launch.radius,
        is_miss: shot.outcome == Outcome::Miss,
        has_belief: is_predicted || is_noisy,
        surroundings: vec![vec![shot.aim.point], paths, newest, seen],
        is_demanded: input.context.options.shows(NAME, false),
    }
}
