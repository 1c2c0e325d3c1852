//! The prediction for each launch, from the truth, a predictor or a command.

use std::ops::Range;
use std::sync::Arc;

use super::errors::{predictor_failed, target_has_no_value};
use crate::diagnostic::Error;
use crate::motion::{Motion, Spline};
use crate::predict::{Belief, Knowledge, Session};
use crate::recording::StateError;
use crate::scenario::{Setup, Target};
use crate::solver::{Method, Role, Solver};

/// A command's answers are held for at most this many launches at a time.
pub(super) const LARGEST_BATCH: usize = 2048;

/// A prediction, and what lobshot itself may have got wrong in it.
#[derive(Clone)]
pub(crate) struct Forecast {
    pub motion: Motion,
    /// The error of the state that the predictor was given.
    pub(super) state_error: StateError,
    /// The motion again, if it joins the positions in a command's answer.
    joined: Option<Arc<Spline>>,
}

impl Forecast {
    /// How far the joining of a command's positions may put it off, `ahead` seconds after the launch.
    pub fn joining_error(&self, ahead: f64) -> f64 {
        self.joined.as_ref().map_or(0.0, |spline| spline.joining_error(ahead))
    }
}

/// The forecasts for some `launches` alone, which are in order. No shot is aimed.
pub(crate) fn forecasts(setup: &Setup, launches: &[usize]) -> Result<Vec<Forecast>, Error> {
    let mut forecaster = Forecaster::start(setup)?;
    let mut forecasts = Vec::new();
    let end = launches.last().map_or(0, |last| last + 1);
    for first in (0..end).step_by(LARGEST_BATCH) {
        let range = first..end.min(first + LARGEST_BATCH);
        let batch = forecaster.prepare(range.clone())?;
        for &index in launches.iter().filter(|index| range.contains(index)) {
            forecasts.push(batch.forecast(index)?);
        }
    }
    forecaster.finish()?;
    Ok(forecasts)
}

/// Makes the forecasts of one run.
pub(super) struct Forecaster<'a> {
    setup: &'a Setup,
    session: Option<Session>,
}

impl<'a> Forecaster<'a> {
    pub fn start(setup: &'a Setup) -> Result<Self, Error> {
        let mut session = None;
        if let Belief::Command(command) = &setup.predictor.belief {
            session = Some(command.start().map_err(|error| error.placed(setup.predictor.place.as_ref()))?);
        }
        Ok(Self { setup, session })
    }

    /// Readies the next launches. A command may keep state, so it is asked about every one, in order.
    pub fn prepare(&mut self, launches: Range<usize>) -> Result<Batch<'a>, Error> {
        let mut batch = Batch { setup: self.setup, first: launches.start, answers: Vec::new() };
        let Some(session) = &mut self.session else { return Ok(batch) };
        for index in launches {
            let knowledge = knowledge(self.setup, index)?;
            let answer = session.predict(&knowledge, &arrivals(self.setup, &knowledge));
            let spline = Arc::new(answer.map_err(|error| predictor_failed(self.setup, index, error))?);
            let motion = Motion::shared(spline.clone());
            batch.answers.push(Forecast { motion, state_error: knowledge.state_error, joined: Some(spline) });
        }
        Ok(batch)
    }

    pub fn finish(self) -> Result<(), Error> {
        let Some(session) = self.session else { return Ok(()) };
        session.finish().map_err(|error| error.placed(self.setup.predictor.place.as_ref()))
    }
}

/// Launches whose forecasts can be had on any thread.
pub(super) struct Batch<'a> {
    setup: &'a Setup,
    /// The index of the first.
    first: usize,
    /// A command's answer for each.
    answers: Vec<Forecast>,
}

impl Batch<'_> {
    pub fn forecast(&self, index: usize) -> Result<Forecast, Error> {
        let setup = self.setup;
        match &setup.predictor.belief {
            Belief::Perfect => {
                let motion = target(setup)?.motion().starting(setup.fire.time(index));
                Ok(Forecast { motion, state_error: StateError::default(), joined: None })
            }
            Belief::Predictor(predictor) => {
                let knowledge = knowledge(setup, index)?;
                let motion =
                    predictor.predict(&knowledge).map_err(|error| predictor_failed(setup, index, error))?;
                Ok(Forecast { motion, state_error: knowledge.state_error, joined: None })
            }
            Belief::Command(_) => Ok(self.answers[index - self.first].clone()),
        }
    }
}

fn target(setup: &Setup) -> Result<&Target, Error> {
    setup.target.as_ref().ok_or_else(|| Error::new("there is no [target] to predict"))
}

/// What the shooter knows at a launch.
pub(crate) fn knowledge(setup: &Setup, index: usize) -> Result<Knowledge, Error> {
    let now = setup.fire.time(index);
    let horizon = |last_seen| {
        let usual = setup.assumed_weapon_at(now).horizon(last_seen);
        let chosen = setup.solver.max_time.unwrap_or(usual);
        // Stepping's `max_time` bounds its guesses, and not its shots.
        if setup.solver.method == Method::Exact { chosen } else { chosen.max(usual) }
    };
    let derivatives = setup.predictor.derivatives;
    Knowledge::gather(
        &target(setup)?.subject,
        setup.sensor.as_ref(),
        setup.world.axes,
        now,
        derivatives,
        horizon,
    )
    .ok_or_else(|| target_has_no_value(setup, now - setup.sensor.map_or(0.0, |sensor| sensor.latency)))
}

/// How long the wanted shots take if the target stays where it was last seen, and if it keeps its course.
fn arrivals(setup: &Setup, knowledge: &Knowledge) -> Vec<f64> {
    let weapon = setup.assumed_weapon_at(knowledge.now());
    let last_seen = knowledge.latest().position;
    // A target that is out of range may come within it, at about the time of a straight shot.
    let straight = weapon.typical_time(last_seen.into());
    let mut arrivals = Vec::new();
    for guess in [Motion::stationary(last_seen), Motion::new(knowledge.steady_course())] {
        let solver = Solver::new(weapon, guess.path(), setup.solver.max_time);
        let shots = solver.solve(&setup.solver).into_iter().filter(|(role, _)| *role != Role::Other);
        arrivals.extend(shots.map(|(_, aim)| aim.map_or(straight, |aim| aim.flight_time)));
    }
    arrivals
}
