//! Why a launch has no shot, in words, and the speed that would give it one.

use super::{Launch, blame_predictor, name_launch, no_value, solver};
use crate::diagnostic::Error;
use crate::motion::Motion;
use crate::predict::Belief;
use crate::scenario::Setup;
use crate::solver::{Failure, Fixed, Method, Role, Solver};
use crate::text::{at_least, degrees, seconds, trimmed};

#[derive(Clone)]
pub(crate) struct Reason {
    pub role: Role,
    pub text: String,
    pub speed_needed: Option<f64>,
}

impl Launch {
    /// One for each role that has no shot. This can cost more than the launch did, so scores skip it.
    pub fn reasons(&self, setup: &Setup) -> Result<Vec<Reason>, Error> {
        let mut reasons: Vec<Reason> = Vec::new();
        for (at, &(role, failure)) in self.failures.iter().enumerate() {
            let (text, speed_needed) = match reasons.last() {
                Some(last) if self.failures[at - 1].1 == failure => (last.text.clone(), last.speed_needed),
                _ => self.explain(setup, failure)?,
            };
            reasons.push(Reason { role, text, speed_needed });
        }
        Ok(reasons)
    }

    fn explain(&self, setup: &Setup, failure: Failure) -> Result<(String, Option<f64>), Error> {
        let solver = solver(setup, self.time, &self.prediction);
        let within = seconds(solver.horizon);
        let undefined = (1..=256).map(|step| solver.horizon * (f64::from(step) / 256.0).powi(2));
        let undefined = undefined.into_iter().find(|&t| self.prediction.path().position(t).is_nan());
        let text = match (failure, undefined) {
            (Failure::NoLob, _) => "this weapon has no lob".into(),
            _ if self.gave_up => "the search reached its limit on work, so intercepts may be missing".into(),
            (Failure::NoIntercept, Some(t)) if matches!(setup.predictor.belief, Belief::Perfect) => {
                return Err(no_value(setup, self.time + t));
            }
            (Failure::NoIntercept, Some(t)) => {
                let error = Error::new(format!("the prediction has no value at t = {}", trimmed(t)));
                return Err(blame_predictor(setup, error.during(&name_launch(setup, self.index))));
            }
            (_, Some(t)) => format!("the predicted path has no value at {}", seconds(t)),
            (Failure::OnlyOneIntercept, _) => format!("there is only one intercept within {within}"),
            (Failure::NeverSooner, _) => format!("no guess up to {within} was later than the shot's arrival"),
            (Failure::OutOfRange { guess }, _) if self.prediction.path().position(guess) == self.origin => {
                "the aim point is at the weapon".into()
            }
            (Failure::OutOfRange { guess }, _) => {
                let point = Motion::stationary(self.prediction.position(guess));
                // A faster shot would make other guesses, so only the first one's need is known.
                let speed =
                    (guess == 0.0).then(|| self.least_speed(&Solver::new(solver.weapon, point.path(), None)));
                let text = match setup.solver.method {
                    Method::Exact => "with this `lead`, the aim point is out of range".into(),
                    _ if guess == 0.0 => {
                        "the method gives up: the target is out of range at the launch".into()
                    }
                    _ => format!("the method gives up: its guess at {} is out of range", seconds(guess)),
                };
                return Ok((text, speed.flatten()));
            }
            (Failure::NoIntercept, _) => return Ok(self.out_of_reach(setup, &solver)),
        };
        Ok((text, None))
    }

    fn least_speed(&self, solver: &Solver<'_>) -> Option<f64> {
        let speed = solver.least_speed();
        self.effort.add(solver.work(), 0, false);
        speed
    }

    fn out_of_reach(&self, setup: &Setup, solver: &Solver<'_>) -> (String, Option<f64>) {
        let (within, needed) = (seconds(solver.horizon), self.least_speed(solver));
        let start = self.prediction.path().position(0.0);
        // The true target may be in range all along, and then the predictor is what needs mending.
        let believed = if matches!(setup.predictor.belief, Belief::Perfect) { "" } else { " as predicted" };
        let text = match (solver.weapon.fixed, needed) {
            (Fixed::Pitch(pitch), _) => format!(
                "no speed reaches the target at a pitch of {} within {within}",
                degrees(pitch.to_degrees(), 1)
            ),
            (Fixed::FlightTime(time), _) => format!("no speed overcomes the drag in {}", seconds(time)),
            _ if start == self.origin => "the target is at the weapon".into(),
            (Fixed::Speed(speed), Some(needed)) => {
                let limit =
                    if setup.solver.max_time.is_some() { format!(" within {within}") } else { String::new() };
                let (needed, unit) = (at_least(needed), &setup.world.unit);
                format!(
                    "out of range{limit}{believed}: it needs a speed of {needed} {unit}/s, not {}",
                    trimmed(speed)
                )
            }
            (Fixed::Speed(_), None) if solver.gave_up() => {
                format!(
                    "out of range{believed}; the search for the speed that it needs reached its limit on work"
                )
            }
            (Fixed::Speed(_), None) => {
                format!("out of range{believed}: no shot meets the target within {within}")
            }
        };
        (text, needed)
    }
}
