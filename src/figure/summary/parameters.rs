//! The default title, and the line of parameters under it.

use glam::DVec3;

use crate::figure::context::Context;
use crate::flight::{Flight, Spin, Thrust};
use crate::geometry::Interval;
use crate::scenario::{GivenAim, NamedBelief, Setup};
use crate::solver::{Choice, Fixed, Method, Weapon};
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
        Fixed::Apex(height) => list.add(Phrase::Apex, "apex", setup.world.axes.coordinate(height)),
        Fixed::LeastSpeed | Fixed::Arrival(_) => list.items.push(words.say(Phrase::LeastSpeed)),
    }
    match &setup.given {
        Some(GivenAim::Fixed(direction)) => {
            list.add(Phrase::Pitch, "pitch", setup.world.axes.pitch(*direction))
        }
        Some(GivenAim::Command { .. }) => list.items.push(words.say(Phrase::AimedByCommand)),
        Some(GivenAim::Log(_)) => list.items.push(words.say(Phrase::AimedByLog)),
        None => {}
    }
    list.add_range(Phrase::PitchRange, setup.weapon.limits.pitch);
    list.add_range(Phrase::ArrivalRange, setup.weapon.limits.arrival);
    list.add_flight(&setup.weapon.flight);
    list.add_velocity(setup.mount.steady_velocity());
    if let Some(turret) = setup.mount.turret {
        list.add(Phrase::TurnRate, "rate", turret.rate);
    }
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
        Method::Exact | Method::Given => {}
        Method::Stepping { step } => list.add(Phrase::SteppingBy, "time", step),
        Method::Iterate { iterations } => {
            list.items.push(words.counted(iterations, Phrase::OneIteration, Phrase::Iterations));
        }
        Method::Heading => list.items.push(words.say(Phrase::HeadingMethod)),
    }
    if setup.solver.lead != 1.0 {
        list.add(Phrase::LeadFactor, "lead", setup.solver.lead);
    }
    if setup.solver.choice == Choice::Clear {
        list.items.push(words.say(Phrase::FirstClearShot));
    }
    list.items.extend(assumption(words, setup));
    list.items
}

/// What the aim assumes besides the textbook's weapon or, if all of that is true, what it leaves out.
fn assumption(words: &Words, setup: &Setup) -> Option<String> {
    let assumption = setup.assumption?;
    let described = |weapon: &Weapon, velocity: Option<DVec3>| {
        let mut list = ParameterList { words, unit: &setup.world.unit, items: Vec::new() };
        if let Some(speed) = weapon.speed() {
            list.add(Phrase::Speed, "speed", speed);
        }
        list.add_flight(&weapon.flight);
        list.add_velocity(velocity.or(setup.mount.steady_velocity()));
        list.items
    };
    let lacking = |mut all: Vec<String>, known: &[String]| {
        all.retain(|parameter| !known.contains(parameter));
        all
    };
    let weapon = setup.weapon;
    let in_vacuum = Weapon { flight: Flight::in_vacuum(weapon.flight.up, weapon.flight.gravity), ..weapon };
    let real = described(&weapon, None);
    let assumed = described(&assumption.of(weapon), assumption.velocity);
    let besides = lacking(assumed.clone(), &described(&in_vacuum, Some(DVec3::ZERO)));
    if besides.is_empty() {
        return Some(words.say(Phrase::AssumingTextbook));
    }
    let is_all_true = besides.iter().all(|parameter| real.contains(parameter));
    let ignored = lacking(real, &assumed);
    let listing = |phrase, items: &[String]| {
        words.fill(phrase, &[("parameters", &items.join(&words.say(Phrase::Comma)))])
    };
    Some(if is_all_true && !ignored.is_empty() {
        listing(Phrase::Ignoring, &ignored)
    } else {
        listing(Phrase::Assuming, &besides)
    })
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

    /// The same, unless the number is 0 or infinite, which is how a flight says that it has none.
    fn add_any(&mut self, phrase: Phrase, field: &str, value: f64) {
        if value.is_normal() {
            self.add(phrase, field, value);
        }
    }

    fn add_range(&mut self, phrase: Phrase, range: Option<Interval>) {
        let Some(Interval { low, high }) = range else { return };
        self.items.push(
            self.words.fill(phrase, &[("low", &self.words.signed(low)), ("high", &self.words.signed(high))]),
        );
    }

    /// Adds the length of a velocity, unless it is zero. A length is rarely round, so it is rounded first.
    fn add_speed(&mut self, phrase: Phrase, speed: f64) {
        if speed > 0.0 {
            self.add(phrase, "speed", rounded(speed).parse().unwrap_or(speed));
        }
    }

    /// The weapon's own, which is `None` if it changes.
    fn add_velocity(&mut self, velocity: Option<DVec3>) {
        match velocity {
            Some(velocity) => self.add_speed(Phrase::WeaponSpeed, velocity.length()),
            None => self.items.push(self.words.say(Phrase::MovingWeapon)),
        }
    }

    fn add_thrust(&mut self, thrust: Thrust) {
        let Some(time) = thrust.burnout() else {
            return self.add_any(Phrase::Thrust, "thrust", thrust.acceleration);
        };
        let [thrust, time] = [thrust.acceleration, time].map(|number| self.words.trimmed(number));
        self.items.push(
            self.words
                .fill(Phrase::TimedThrust, &[("thrust", &thrust), ("time", &time), ("unit", self.unit)]),
        );
    }

    fn add_flight(&mut self, flight: &Flight) {
        let words = self.words;
        if flight.is_faked() {
            self.items.push(words.say(Phrase::FakedParabola));
        } else if flight.has_gravity() {
            self.add(Phrase::Gravity, "gravity", flight.gravity);
        } else {
            self.items.push(words.say(Phrase::NoGravity));
        }
        self.add_any(Phrase::LinearDrag, "drag", flight.drag.linear());
        self.add_any(Phrase::QuadraticDrag, "drag", flight.drag.quadratic());
        let Spin { back, side } = flight.spin;
        self.add_any(if back > 0.0 { Phrase::BackLift } else { Phrase::TopLift }, "lift", back.abs());
        self.add_any(Phrase::SideLift, "lift", side);
        self.add_thrust(flight.thrust);
        self.add_any(Phrase::MaxSpeed, "speed", flight.max_speed);
        self.add_any(Phrase::Barrel, "barrel", flight.barrel);
        if let Some(tick) = flight.tick {
            let phrase = if tick.keep < 1.0 { Phrase::TicksKeeping } else { Phrase::Ticks };
            let ticks = words
                .fill(phrase, &[("rate", &words.trimmed(tick.rate)), ("keep", &words.trimmed(tick.keep))]);
            let named = tick
                .engine
                .map(|engine| words.fill(Phrase::EngineTicks, &[("engine", engine), ("ticks", &ticks)]));
            self.items.push(named.unwrap_or(ticks));
        }
        if flight.feels_air() {
            self.add_speed(Phrase::WindSpeed, flight.wind.length());
        }
    }
}
