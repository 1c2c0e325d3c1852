//! One predictor's runs with better sensors, its rivals' with the same, and a perfect one's with fewer handicaps.
//! Each is made once, when it is first asked for.

use super::doubt::{Excuse, Inquest};
use super::fix::{Fix, fixed};
use super::handicap::Handicap;
use super::trial::{Bench, Trial};
use crate::diagnostic::Error;
use crate::predict::{Belief, Sensor};
use crate::scenario::{NamedBelief, Setup};
use crate::simulate::{Effort, in_parallel, of_variant};
use crate::solver::Role;
use crate::spec::{self, PredictorKind};

/// The built-in predictors that can show what a sensor's samples allow, the simplest first.
const RIVALS: [PredictorKind; 4] =
    [PredictorKind::Linear, PredictorKind::Quadratic, PredictorKind::Turn, PredictorKind::Kalman];

/// How a built-in predictor does with the same sensor.
#[derive(Clone, Copy)]
pub(super) struct Rival {
    pub name: &'static str,
    pub hit_rate: f64,
}

pub(super) struct Reruns<'a> {
    pub setup: &'a Setup,
    /// The run with the sensor as it is.
    first: &'a Trial,
    pub perfect: &'a Trial,
    bench: Bench<'a>,
    done: Vec<Rerun>,
    /// One for each sensor whose misses have been looked into.
    inquests: Vec<Inquest>,
    unburdened: Vec<Unburdened>,
    /// Empty, or a run for each of [`RIVALS`], which is `None` if it failed.
    rivals: Vec<Option<Trial>>,
    /// A warning about the first run that failed. The predictor works as it was set up, so that is no error.
    pub failure: Option<String>,
}

struct Rerun {
    sensor: Option<Sensor>,
    /// `None` if it failed.
    trial: Option<Trial>,
}

/// A perfect predictor's run without some handicaps.
struct Unburdened {
    removed: Vec<Handicap>,
    /// `None` if it failed.
    trial: Option<Trial>,
}

impl<'a> Reruns<'a> {
    pub fn new(setup: &'a Setup, first: &'a Trial, perfect: &'a Trial, bench: Bench<'a>) -> Self {
        Self {
            setup,
            first,
            perfect,
            bench,
            done: Vec::new(),
            inquests: Vec::new(),
            unburdened: Vec::new(),
            rivals: Vec::new(),
            failure: None,
        }
    }

    /// Those of these fixes that change what the predictor sees.
    pub fn that_apply(&self, fixes: &[Fix]) -> Vec<Fix> {
        let uses_sensor = !matches!(self.setup.predictor.belief, Belief::Perfect);
        fixes.iter().copied().filter(|&fix| uses_sensor && self.sensor(&[fix]) != self.setup.sensor).collect()
    }

    /// Makes the runs with each of these lists of fixes, side by side, but for those that have been made.
    pub fn make(&mut self, lists: &[&[Fix]]) {
        let mut sensors: Vec<Option<Sensor>> = Vec::new();
        for sensor in lists.iter().map(|fixes| self.sensor(&self.that_apply(fixes))) {
            let is_made = sensor == self.setup.sensor || self.done.iter().any(|rerun| rerun.sensor == sensor);
            if !is_made && !sensors.contains(&sensor) {
                self.bench.plan(self.setup);
                sensors.push(sensor);
            }
        }
        let Self { setup, bench, .. } = *self;
        let run =
            |&sensor: &Option<Sensor>| bench.trial(&Setup { sensor, ..setup.clone() }, &Effort::default());
        let trials = in_parallel(&sensors, &run);
        for (sensor, trial) in sensors.into_iter().zip(trials) {
            let trial = self.unless_failed(trial);
            self.done.push(Rerun { sensor, trial });
        }
    }

    /// `None` if the run fails.
    pub fn hit_rate(&mut self, fixes: &[Fix], role: Role) -> Option<f64> {
        self.make(&[fixes]);
        Some(self.trial(self.sensor(&self.that_apply(fixes)))?.hit_rate(role))
    }

    /// A perfect predictor's hit rate without some handicaps. `None` if the run fails.
    pub fn hit_rate_without(&mut self, handicaps: &[Handicap], role: Role) -> Option<f64> {
        if self.unburdened.iter().all(|run| run.removed != handicaps) {
            let mut setup = self.setup.clone();
            setup.predictor.belief = Belief::Perfect;
            handicaps.iter().for_each(|handicap| handicap.remove(&mut setup));
            let trial = self.unless_failed(self.bench.another_trial(&setup));
            self.unburdened.push(Unburdened { removed: handicaps.into(), trial });
        }
        let run = self.unburdened.iter().find(|run| run.removed == handicaps)?;
        Some(run.trial.as_ref()?.hit_rate(role))
    }

    /// The rival that hits most often, and of equals the simplest. `None` if every run fails.
    pub fn best_rival(&mut self, role: Role) -> Option<Rival> {
        if self.rivals.is_empty() {
            let Self { setup, bench, .. } = *self;
            let run = |&kind: &PredictorKind| {
                bench.another_trial(&Setup { predictor: NamedBelief::of_kind(kind)?, ..setup.clone() })
            };
            self.rivals = in_parallel(&RIVALS, &run).into_iter().map(|run| self.unless_failed(run)).collect();
        }
        let rivals = RIVALS.iter().zip(&self.rivals).filter_map(|(&kind, trial)| {
            Some(Rival { name: spec::name_of(kind), hit_rate: trial.as_ref()?.hit_rate(role) })
        });
        rivals.reduce(|best, rival| if rival.hit_rate > best.hit_rate { rival } else { best })
    }

    /// The excuses for the misses of a run that has been made. Once they account for the share of launches that is
    /// `enough`, no more are sought. `None` if a run fails.
    #[inline(never)]
    pub fn excuses(&mut self, fixes: &[Fix], role: Role, enough: f64) -> Option<Vec<Excuse>> {
        let sensor = self.sensor(fixes);
        let known = self.inquests.iter().position(|inquest| inquest.setup.sensor == sensor);
        let mut inquest = match known {
            Some(index) => self.inquests.swap_remove(index),
            None => Inquest::new(Setup { sensor, ..self.setup.clone() }, self.trial(sensor)?, self.perfect),
        };
        let excuses = inquest.excuses(role, enough);
        self.inquests.push(inquest);
        self.unless_failed(excuses)
    }

    fn sensor(&self, fixes: &[Fix]) -> Option<Sensor> {
        fixed(self.setup.sensor, fixes, self.setup.fire.count)
    }

    fn trial(&self, sensor: Option<Sensor>) -> Option<&Trial> {
        if sensor == self.setup.sensor {
            return Some(self.first);
        }
        self.done.iter().find(|rerun| rerun.sensor == sensor)?.trial.as_ref()
    }

    fn unless_failed<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        let warning = |error: &Error| {
            let predictor = format!("`{}`{}", self.setup.predictor.name, of_variant(self.setup));
            format!("a run with other settings, to find why {predictor} misses, failed: {}", error.summary())
        };
        if self.failure.is_none() {
            self.failure = result.as_ref().err().map(warning);
        }
        result.ok()
    }
}
