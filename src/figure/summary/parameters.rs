//! The default title, and the line of parameters under it.

use crate::figure::context::Context;
use crate::flight::Flight;
use crate::scenario::{NamedBelief, Setup};
use crate::solver::{Fixed, Method};
use crate::text::rounded;
use crate::words::{Phrase, SEPARATOR, Words};

pub(crate) fn default_title(context: Context<'_>) -> String {
    let Some(target) = &context.replays[0].setup().target else {
        return context.words.say(Phrase::UntargetedTitle);
    };
    let is_still = target.motion().path().as_parabola().is_some_and(|state| state == state.truncated(0));
    context.words.say(if is_still { Phrase::StationaryTitle } else { Phrase::MovingTitle })
}

/// The parameters that all variants share.
pub(crate) fn parameters(context: Context<'_>) -> String {
    let mut shared = of_setup(context.words, context.replays[0].setup());
    for replay in &context.replays[1..] {
        let own = of_setup(context.words, replay.setup());
        shared.retain(|parameter| own.contains(parameter));
    }
    // An overlay's labels give only the values.
    if let [key] = context.keys
        && key.is_to_scale
        && context.is_overlay()
    {
        shared.push(key.extent(context.words));
    }
    // Among other world views it has a heading, and alone it could be taken for the side view.
    if context.options.shows_no_height() {
        shared.push(context.words.say(Phrase::SeenFromAbove));
    }
    shared.join(SEPARATOR)
}

/// The weapon's parameters, and then those of the rest that are not at their defaults.
fn of_setup(words: &Words, setup: &Setup) -> Vec<String> {
    let mut list = ParameterList { words, unit: &setup.world.unit, items: Vec::new() };
    match setup.weapon.fixed {
        Fixed::Speed(speed) => list.add(Phrase::Speed, "speed", speed),
        Fixed::Pitch(pitch) => list.add(Phrase::Pitch, "pitch", pitch.to_degrees()),
        Fixed::FlightTime(time) => list.add(Phrase::FlightTime, "time", time),
    }
    if let Method::Given(direction) = setup.solver.method {
        list.add(Phrase::Pitch, "pitch", setup.world.axes.pitch(direction));
    }
    list.add_flight(&setup.weapon.flight);
    list.add_speed(Phrase::WeaponSpeed, setup.weapon.velocity.length());
    if setup.mount.spread > 0.0 {
        list.add(Phrase::Spread, "spread", setup.mount.spread);
    }
    if setup.predictor.name != NamedBelief::PERFECT {
        list.items.push(words.fill(Phrase::NamedPredictor, &[("name", words.term(&setup.predictor.name))]));
    }
    if let Some(sensor) = setup.sensor {
        if sensor.noise > 0.0 {
            let noise = words.with_unit(&words.trimmed(sensor.noise), list.unit);
            list.items.push(words.fill(Phrase::Noise, &[("length", &noise)]));
        }
        if sensor.latency > 0.0 {
            list.add(Phrase::Latency, "time", sensor.latency);
        }
    }
    match setup.solver.method {
        Method::Exact | Method::Given(_) => {}
        Method::Stepping { step } => list.add(Phrase::SteppingBy, "time", step),
        Method::Iterate { iterations } => {
            list.items.push(words.counted(iterations, Phrase::OneIteration, Phrase::Iterations));
        }
        Method::Heading => list.items.push(words.say(Phrase::HeadingMethod)),
    }
    if setup.solver.lead != 1.0 {
        list.add(Phrase::LeadFactor, "lead", setup.solver.lead);
    }
    list.items
}

struct ParameterList<'a> {
    words: &'a Words,
    unit: &'a str,
    items: Vec<String>,
}

impl ParameterList<'_> {
    /// Adds a phrase whose one `field` is a number that the author chose. It may also have a `{unit}`.
    fn add(&mut self, phrase: Phrase, field: &str, value: f64) {
        self.items.push(self.words.fill(phrase, &[(field, &self.words.trimmed(value)), ("unit", self.unit)]));
    }

    /// Adds the length of a velocity, unless it is zero. A length is rarely round, so it is rounded first.
    fn add_speed(&mut self, phrase: Phrase, speed: f64) {
        if speed > 0.0 {
            self.add(phrase, "speed", rounded(speed).parse().unwrap_or(speed));
        }
    }

    fn add_flight(&mut self, flight: &Flight) {
        let words = self.words;
        if flight.is_faked() {
            self.items.push(words.say(Phrase::FakedParabola));
        } else if flight.has_gravity() {
            self.add(Phrase::Gravity, "gravity", flight.gravity.length());
        } else {
            self.items.push(words.say(Phrase::NoGravity));
        }
        if let Some(drag) = flight.linear_drag() {
            self.add(Phrase::LinearDrag, "drag", drag);
        }
        if let Some(drag) = flight.quadratic_drag() {
            self.add(Phrase::QuadraticDrag, "drag", drag);
        }
        if let Some(tick) = flight.tick() {
            let phrase = if tick.keep < 1.0 { Phrase::TicksKeeping } else { Phrase::Ticks };
            self.items.push(
                words.fill(
                    phrase,
                    &[("rate", &words.trimmed(tick.rate)), ("keep", &words.trimmed(tick.keep))],
                ),
            );
        }
        if flight.feels_air() {
            self.add_speed(Phrase::WindSpeed, flight.wind.length());
        }
    }
}
