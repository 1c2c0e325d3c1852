//! What becomes of the layers that cannot follow an animated sweep.

use super::input::LayerInput;
use super::layer::Layer;
use super::names::LABELS;
use super::{
    angles, burnout, closeup, dots, exact, handles, lead, observations, planes, props, reach, route,
    velocity, wind,
};
use crate::figure::marks::{Mark, Shape, Timing};
use crate::figure::warning::Warning;

/// A layer that is drawn if it is the same at every value.
struct Unchanging {
    layer: Layer,
    /// Whether it is the same for all of these.
    holds: fn(&[LayerInput<'_>]) -> bool,
}

const UNCHANGING: [Unchanging; 5] = [
    Unchanging { layer: observations::LAYER, holds: |inputs| has_same_marks(&observations::LAYER, inputs) },
    Unchanging { layer: props::LAYER, holds: |_| true },
    Unchanging { layer: route::LAYER, holds: |inputs| has_same_marks(&route::LAYER, inputs) },
    Unchanging { layer: wind::LAYER, holds: has_same_wind },
    Unchanging { layer: reach::LAYER, holds: has_same_reach },
];

/// The names of the layers that are of one shot's flight, and so are never drawn there.
pub(crate) fn unanimated() -> Vec<&'static str> {
    let layers = [
        planes::LAYER,
        dots::LAYER,
        velocity::LAYER,
        angles::LAYER,
        lead::LAYER,
        closeup::LAYER,
        burnout::LAYER,
        exact::LAYER,
    ];
    layers.iter().filter_map(|layer| layer.name).collect()
}

/// The marks of the layers that are drawn if they are the same at every value. `inputs` are of values throughout.
pub(crate) fn unchanging_marks(inputs: &[LayerInput<'_>], warnings: &mut Vec<Warning>) -> Vec<Mark> {
    // The reach is shown by default where there is no shot.
    let Some(sparest) = inputs.iter().min_by_key(|input| input.shots.len()) else { return Vec::new() };
    let mut marks = handles_throughout(sparest, inputs);
    for Unchanging { layer, holds } in &UNCHANGING {
        let mut own = holds(inputs).then(|| layer.shown_marks(sparest));
        // A wavefront is how far a shot has flown by the scenario's clock, which does not run.
        own.take_if(|own| own.iter().any(|mark| matches!(mark.shape, Shape::Wavefront(_))));
        if let Some(own) = own {
            marks.extend(own.into_iter().map(always_seen));
        } else if let Some(name) = layer.name
            && name != LABELS
            && sparest.context.options.shows(name, false)
        {
            warnings.push(Warning::LayerChanges(name));
        }
    }
    marks
}

/// A handle needs a place that holds at every value.
fn handles_throughout(first: &LayerInput<'_>, inputs: &[LayerInput<'_>]) -> Vec<Mark> {
    let mut marks = handles::LAYER.shown_marks(first);
    for others in inputs.iter().map(|input| handles::LAYER.shown_marks(input)) {
        marks.retain(|mark| others.iter().any(|other| mark.is_like(other)));
    }
    marks
}

fn has_same_marks(layer: &Layer, inputs: &[LayerInput<'_>]) -> bool {
    let mut all = inputs.iter().map(|input| layer.shown_marks(input));
    let first = all.next().unwrap_or_default();
    all.all(|other| other.len() == first.len() && first.iter().zip(&other).all(|(a, b)| a.is_like(b)))
}

fn has_same_wind(inputs: &[LayerInput<'_>]) -> bool {
    let direction = |input: &LayerInput<'_>| input.setup.weapon.flight.wind.normalize_or_zero();
    inputs.windows(2).all(|pair| direction(&pair[0]) == direction(&pair[1]))
}

fn has_same_reach(inputs: &[LayerInput<'_>]) -> bool {
    let weapon = |input: &LayerInput<'_>| input.setup.weapon_at(input.replay.start);
    inputs.windows(2).all(|pair| {
        weapon(&pair[0]) == weapon(&pair[1]) && pair[0].setup.world.ground == pair[1].setup.world.ground
    })
}

fn always_seen(mut mark: Mark) -> Mark {
    mark.label = mark.label.map(|label| label.timed(Timing::Always));
    mark.timed(Timing::Always)
}
