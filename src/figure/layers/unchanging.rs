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
    let has_same_marks = |layer: Layer| {
        let own = layer.shown_marks(sparest);
        let is_same =
            |other: Vec<Mark>| other.len() == own.len() && own.iter().zip(&other).all(|(a, b)| a.is_like(b));
        inputs.iter().all(|input| is_same(layer.shown_marks(input)))
    };
    let weapon = |input: &LayerInput<'_>| {
        (input.setup.weapon_at(input.replay.start), input.setup.world.ground.clone())
    };
    let wind = |input: &LayerInput<'_>| input.setup.weapon.flight.wind.normalize_or_zero();
    let layers = [
        (observations::LAYER, has_same_marks(observations::LAYER)),
        (props::LAYER, true),
        (route::LAYER, has_same_marks(route::LAYER)),
        (wind::LAYER, inputs.iter().all(|input| wind(input) == wind(sparest))),
        (reach::LAYER, inputs.iter().all(|input| weapon(input) == weapon(sparest))),
    ];
    // A handle needs a place that holds at every value.
    let mut marks = handles::LAYER.shown_marks(sparest);
    for others in inputs.iter().map(|input| handles::LAYER.shown_marks(input)) {
        marks.retain(|mark| others.iter().any(|other| mark.is_like(other)));
    }
    for (layer, is_unchanged) in layers {
        let own = layer.shown_marks(sparest);
        // A wavefront is how far a shot has flown by the scenario's clock, which does not run.
        if is_unchanged && !own.iter().any(|mark| matches!(mark.shape, Shape::Wavefront(_))) {
            marks.extend(own.into_iter().map(always_seen));
        } else if let Some(name) =
            layer.name.filter(|&name| name != LABELS && sparest.context.options.shows(name, false))
        {
            warnings.push(Warning::LayerChanges(name));
        }
    }
    marks
}

fn always_seen(mut mark: Mark) -> Mark {
    mark.label = mark.label.map(|label| label.timed(Timing::Always));
    mark.timed(Timing::Always)
}
