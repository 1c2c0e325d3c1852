//! What can end a run, pointed at the part of the scenario that is to blame.

use crate::diagnostic::{Diagnostic, Error};
use crate::flight::MOST_TICKS;
use crate::scenario::Setup;
use crate::text::{grouped, seconds, trimmed};

/// The error for a target whose formula fails at a time that is needed.
pub(crate) fn target_has_no_value(setup: &Setup, t: f64) -> Error {
    has_no_value("target", setup, t).placed(setup.target.as_ref().map(|target| &target.place))
}

/// The same for the weapon's.
pub(crate) fn weapon_has_no_value(setup: &Setup, t: f64) -> Error {
    has_no_value("weapon", setup, t).placed(setup.mount.place.as_ref())
}

fn has_no_value(mover: &str, setup: &Setup, t: f64) -> Error {
    let point = setup.point.as_ref().map_or_else(String::new, |point| format!("at {point}: "));
    let error = Diagnostic::new(format!("{point}the {mover}'s motion has no value at t = {}", trimmed(t)));
    error
        .hint("look for a division by zero, an overflow, or the root or logarithm of a negative number")
        .into()
}

/// The error for a shot that cannot be followed for as long as it must be.
pub(super) fn flight_is_too_long(setup: &Setup, duration: f64) -> Error {
    let (limit, hint) = match setup.weapon.flight.tick {
        Some(_) => {
            (format!("{} ticks", grouped(MOST_TICKS.into())), "lower `tick.rate` or `solver.max_time`")
        }
        None => ("steps".into(), "lower `lift` or `solver.max_time`"),
    };
    let flight = format!("a flight{} of {}", of_variant(setup), seconds(duration));
    Diagnostic::new(format!("{flight} is over the limit of {limit}")).hint(hint).into()
}

/// The error for a prediction that has no value `t` seconds after a launch.
pub(super) fn prediction_has_no_value(setup: &Setup, launch: usize, t: f64) -> Error {
    predictor_failed(setup, launch, Error::new(format!("the prediction has no value at t = {}", trimmed(t))))
}

/// Points a predictor's error at the predictor, and names the launch that met it.
pub(super) fn predictor_failed(setup: &Setup, launch: usize, error: Error) -> Error {
    error.during(&launch_context(setup, launch)).placed(setup.predictor.place.as_ref())
}

/// What a message calls a launch.
pub(super) fn launch_context(setup: &Setup, launch: usize) -> String {
    format!("launch {}{} (t = {} s)", launch + 1, of_variant(setup), trimmed(setup.fire.time(launch)))
}

/// The message for some `launches` whose search was cut short. Past a few, the warning becomes an error.
pub(crate) fn work_limit_reached(setup: &Setup, launches: &str) -> String {
    format!(
        "the search reached its limit on work in {launches}{}, so intercepts may be missing; \
         a lower `solver.max_time` or a calmer target needs less",
        of_variant(setup),
    )
}

/// The words that name a setup's variant and its point of a sweep in a message, where it has them.
pub(crate) fn of_variant(setup: &Setup) -> String {
    let variant = setup.variant.iter().map(|name| format!(" of \"{name}\""));
    variant.chain(setup.point.iter().map(|point| format!(" at {point}"))).collect()
}
